#include "learn/list/draft.hpp"

#include <numeric>

#include "learn/search/condition_search.hpp"
#include "model/answer/class_tree.hpp"

namespace id3 {
namespace {

// With one condition for each column, at the place of the column's first.
RuleList::Premise premise_of(const DraftRule& rule) {
    RuleList::Premise premise;
    for (const Clause& clause : rule.clauses) {
        const auto same = std::ranges::find(premise, clause.condition.column, &Condition::column);
        if (same == premise.end()) {
            premise.push_back(clause.condition);
            continue;
        }
        *same = both(*same, clause.condition);
        if (same->test == Test::one_of && same->values.size() == 1) same->test = Test::equals;
    }
    return premise;
}

}  // namespace

RowSet DraftRule::fitting(RowSet among, std::optional<std::size_t> skipped) const {
    for (std::size_t i = 0; i < clauses.size(); ++i) {
        if (i != skipped) among &= *clauses[i].passing;
    }
    return among;
}

double DraftRule::length() const {
    double length = 0.5;
    for (const Clause& clause : clauses) length += length_of(clause.condition);
    return length;
}

std::optional<DraftRule> joined(const DraftRule& first, const DraftRule& second, const Dataset& data) {
    if (first.clauses.size() != second.clauses.size()) return std::nullopt;
    // The place of the one condition that the other rule lacks, if that lists values to take in.
    const auto own_set = [](const DraftRule& rule, const DraftRule& other) -> std::optional<std::size_t> {
        const auto is_own = [&](const Clause& clause) {
            return std::ranges::count(other.clauses, clause.condition, &Clause::condition) == 0;
        };
        if (std::ranges::count_if(rule.clauses, is_own) != 1) return std::nullopt;
        const auto own = std::ranges::find_if(rule.clauses, is_own);
        if (own->condition.test != Test::equals && own->condition.test != Test::one_of) return std::nullopt;
        return own - rule.clauses.begin();
    };
    const auto in_first = own_set(first, second);
    const auto in_second = own_set(second, first);
    if (!in_first || !in_second) return std::nullopt;
    const Condition& one = first.clauses[*in_first].condition;
    const Condition& other = second.clauses[*in_second].condition;
    if (one.column != other.column) return std::nullopt;

    Condition either{
        .column = one.column, .test = Test::one_of, .or_missing = one.or_missing || other.or_missing};
    std::ranges::set_union(one.values, other.values, std::back_inserter(either.values));
    const bool has_gap = either.values.back() - either.values.front() >= either.values.size();
    if (has_gap && data.schema.columns[one.column].is_ordered) return std::nullopt;
    if (either.values.size() == 1) either.test = Test::equals;
    DraftRule rule = first;
    rule.clauses[*in_first] = Clause(std::move(either), data.cells);
    return rule;
}

DraftList::DraftList(const Selection& rows, RowLoss otherwise)
    : all_(rows.cells(), rows.rows()), entries_{{{}, all_, all_}}, losses_(rows.cells().rows) {
    set_answer(0, std::move(otherwise));
}

RowSet DraftList::reaching(std::size_t place) const {
    RowSet rows = all_;
    for (const Entry& earlier : std::span(entries_).first(place)) rows -= earlier.taken;
    return rows;
}

double DraftList::loss() const {
    return std::accumulate(losses_.begin(), losses_.end(), 0.0);
}

double DraftList::length() const {
    double length = 0;
    for (const Entry& entry : entries_) length += entry.rule.length();
    return length;
}

double DraftList::saving(const RowSet& rows, const RowLoss& answer) const {
    double saved = 0;
    rows.for_each([&](RowId row) { saved += losses_[row] - answer(row); });
    return saved;
}

void DraftList::insert(std::size_t place, DraftRule rule) {
    RowSet fitting = rule.fitting(all_);
    RowSet taken = reaching(place) & fitting;
    for (Entry& later : std::span(entries_).subspan(place)) later.taken -= taken;
    charge(taken, rule.loss);
    entries_.insert(entries_.begin() + static_cast<std::ptrdiff_t>(place),
                    {std::move(rule), std::move(fitting), std::move(taken)});
}

DraftRule DraftList::take_out(std::size_t place) {
    Entry gone = std::move(entries_[place]);
    entries_.erase(entries_.begin() + static_cast<std::ptrdiff_t>(place));
    for (Entry& later : std::span(entries_).subspan(place)) {
        gone.taken.for_each_also_in(later.fitting, [&](RowId row) {
            losses_[row] = later.rule.loss(row);
            later.taken.insert(row);
        });
        gone.taken -= later.fitting;
    }
    return std::move(gone.rule);
}

void DraftList::set_answer(std::size_t place, RowLoss answer) {
    charge(entries_[place].taken, answer);
    entries_[place].rule.loss = std::move(answer);
}

std::size_t DraftList::best_place_for(const DraftRule& rule) const {
    const RowSet fitting = rule.fitting(all_);
    std::size_t best = size();
    double beyond_best = 0;  // what it would save at this place, more than there
    for (std::size_t place = size(); place-- > 0;) {
        double saved = 0;
        fitting.for_each_also_in(taken_at(place), [&](RowId row) { saved += losses_[row] - rule.loss(row); });
        beyond_best += saved;
        if (!is_fewer(0, beyond_best)) continue;
        best = place;
        beyond_best = 0;
    }
    return best;
}

RuleList DraftList::as_list() const {
    std::vector<RuleList::Premise> premises(size());
    for (std::size_t place = 0; place < size(); ++place) premises[place] = premise_of(entries_[place].rule);
    return RuleList(std::move(premises));
}

ClassList DraftList::with_answers(const Selection& rows, const Aim& aim) const {
    ClassAnswers answers(aim);
    answers.add_decided(count_classes(rows, rows.rows()), std::nullopt);
    for (const Entry& entry : entries_)
        answers.add_decided(count_classes(rows, entry.taken.rows()), overall_answer);
    return {as_list(), std::move(answers)};
}

void DraftList::charge(const RowSet& rows, const RowLoss& answer) {
    rows.for_each([&](RowId row) { losses_[row] = answer(row); });
}

}  // namespace id3

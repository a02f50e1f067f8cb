#include "learn/list/working_list.hpp"

#include <array>
#include <numeric>
#include <utility>

#include "learn/search/condition_search.hpp"
#include "model/answers.hpp"

namespace id3 {

RowSet::RowSet(const Cells& cells, Rows rows) : words_((cells.rows + word_bits - 1) / word_bits) {
    for (const RowId row : rows) insert(row);
}

// Writes a byte for each row first, which the compiler can vectorise. One multiplication then packs eight.
template <typename IsIn>
void RowSet::fill(std::size_t rows, const IsIn& is_in) {
    std::array<std::uint8_t, word_bits> bytes{};
    for (std::size_t first = 0; first < rows; first += word_bits) {
        const std::size_t count = std::min(word_bits, rows - first);
        if (count < word_bits) bytes.fill(0);
#pragma GCC unroll 8
        for (std::size_t i = 0; i < count; ++i) bytes[i] = is_in(first + i);
        Word bits = 0;
        for (unsigned shift = 0; const Word eight : std::bit_cast<std::array<Word, 8>>(bytes))
            bits |= (eight * 0x0102040810204080 >> 56) << std::exchange(shift, shift + 8);
        words_[first / word_bits] = bits;
    }
}

RowSet RowSet::passing(const Condition& condition, const Cells& cells) {
    RowSet set(cells, {});
    const Column& column = cells.columns[condition.column];
    const double* const numbers = column.numbers.data();
    if (column.numbers.empty()) {
        // A lookup table by code. Its first entry is for a missing cell, and its last for every code above
        // those listed.
        std::vector<std::uint8_t> by_code(1, passes(condition, missing_code) ? 1 : 0);
        for (Code code = 0; code <= (condition.values.empty() ? 0 : condition.values.back() + 1); ++code)
            by_code.push_back(passes(condition, code) ? 1 : 0);
        column.codes.with_reader([&](auto code_at) {
            set.fill(cells.rows,
                     [code_at, table = by_code.data(), last = static_cast<Code>(by_code.size() - 1)](
                         std::size_t row) { return table[std::min(code_at(row) + 1, last)]; });
        });
    } else if (condition.test == Test::range && condition.above.has_value() != condition.up_to.has_value()) {
        // A missing number fails both comparisons, so for "or is missing" this finds the other side and
        // complements it.
        const double bound = condition.above.value_or(condition.up_to.value_or(0));
        condition.above.has_value() != condition.or_missing
            ? set.fill(cells.rows, [=](std::size_t row) { return numbers[row] > bound; })
            : set.fill(cells.rows, [=](std::size_t row) { return numbers[row] <= bound; });
        if (condition.or_missing) set.complement(cells.rows);
    } else {
        set.fill(cells.rows, [&](std::size_t row) { return passes(condition, numbers[row]); });
    }
    return set;
}

void RowSet::complement(std::size_t rows) {
    for (Word& word : words_) word = ~word;
    if (rows % word_bits != 0) words_.back() &= (Word{1} << rows % word_bits) - 1;
}

bool RowSet::is_empty() const {
    return std::ranges::all_of(words_, [](Word word) { return word == 0; });
}

std::size_t RowSet::size() const {
    std::size_t rows = 0;
    for (const Word word : words_) rows += word == 0 ? 0 : static_cast<std::size_t>(std::popcount(word));
    return rows;
}

Buffer<RowId> RowSet::rows() const {
    Buffer<RowId> rows(size());
    RowId* next = rows.data();
    for_each([&](RowId row) { *next++ = row; });
    return rows;
}

namespace {

// Merges the rule's conditions on each column into one, at the place of the column's first.
Premise premise_of(const WorkingRule& rule) {
    Premise premise;
    for (const Clause& clause : rule.clauses) {
        const auto same = std::ranges::find(premise, clause.condition.column, &Condition::column);
        if (same == premise.end()) {
            premise.push_back(clause.condition);
            continue;
        }
        *same = intersection(*same, clause.condition);
        if (same->test == Test::one_of && same->values.size() == 1) same->test = Test::equals;
    }
    return premise;
}

}  // namespace

RowSet WorkingRule::fitting(RowSet among, std::optional<std::size_t> skipped) const {
    for (std::size_t i = 0; i < clauses.size(); ++i) {
        if (i != skipped) among &= *clauses[i].passing;
    }
    return among;
}

double WorkingRule::length() const {
    double length = 0.5;
    for (const Clause& clause : clauses) length += length_of(clause.condition);
    return length;
}

std::optional<WorkingRule> joined(const WorkingRule& first, const WorkingRule& second, const Dataset& data) {
    if (first.clauses.size() != second.clauses.size()) return std::nullopt;
    // The index of the only condition that the other rule lacks, if that is `=` or `IN`.
    const auto own_set = [](const WorkingRule& rule, const WorkingRule& other) -> std::optional<std::size_t> {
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
    WorkingRule rule = first;
    rule.clauses[*in_first] = Clause(std::move(either), data.cells);
    return rule;
}

WorkingList::WorkingList(const Selection& rows, RowLoss otherwise)
    : all_(rows.cells(), rows.rows()), entries_{{{}, all_, all_}}, losses_(rows.cells().rows) {
    set_answer(0, std::move(otherwise));
}

// It starts from the nearer end of the list.
RowSet WorkingList::reaching(std::size_t place) const {
    const bool is_early = 2 * place <= size();
    RowSet rows = is_early ? all_ : taken_at(place);
    if (is_early) {
        for (const Entry& earlier : std::span(entries_).first(place)) rows -= earlier.taken;
    } else {
        for (const Entry& later : std::span(entries_).subspan(place + 1)) rows |= later.taken;
    }
    return rows;
}

double WorkingList::loss() const {
    return std::accumulate(losses_.begin(), losses_.end(), 0.0);
}

double WorkingList::length() const {
    double length = 0;
    for (const Entry& entry : entries_) length += entry.rule.length();
    return length;
}

double WorkingList::saving(const RowSet& rows, const RowLoss& answer) const {
    double saved = 0;
    rows.for_each([&](RowId row) { saved += losses_[row] - answer(row); });
    return saved;
}

void WorkingList::insert(std::size_t place, WorkingRule rule) {
    RowSet fitting = rule.fitting(all_);
    RowSet taken = reaching(place) & fitting;
    for (Entry& later : std::span(entries_).subspan(place)) later.taken -= taken;
    set_losses(taken, rule.loss);
    entries_.insert(entries_.begin() + static_cast<std::ptrdiff_t>(place),
                    {std::move(rule), std::move(fitting), std::move(taken)});
}

WorkingRule WorkingList::take_out(std::size_t place) {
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

void WorkingList::set_answer(std::size_t place, RowLoss answer) {
    set_losses(entries_[place].taken, answer);
    entries_[place].rule.loss = std::move(answer);
}

std::size_t WorkingList::best_place_for(const WorkingRule& rule) const {
    const RowSet fitting = rule.fitting(all_);
    std::size_t best = size();
    double beyond_best = 0;  // how much more it would save here than at `best`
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

std::vector<AnswerId> WorkingList::route(const Selection& rows) const {
    Buffer<AnswerId> by_row(rows.cells().rows);
    RowSet left(rows.cells(), rows.rows());
    for (AnswerId answer = 1; const Entry& entry : entries_) {
        const RowSet taken = entry.rule.fitting(left);
        taken.for_each([&](RowId row) { by_row[row] = answer; });
        left -= taken;
        ++answer;
    }
    std::vector<AnswerId> given(rows.rows().size());
    std::ranges::transform(rows.rows(), given.begin(), [&](RowId row) { return by_row[row]; });
    return given;
}

RuleList WorkingList::as_list() const {
    std::vector<Premise> premises(size());
    for (std::size_t place = 0; place < size(); ++place) premises[place] = premise_of(entries_[place].rule);
    return RuleList(std::move(premises));
}

FittedList WorkingList::with_answers(const Selection& rows, const Objective& objective) const {
    Answers answers(objective);
    answers.add_decided(count_classes(rows, rows.rows()), std::nullopt);
    for (const Entry& entry : entries_)
        answers.add_decided(count_classes(rows, entry.taken.rows()), overall_answer);
    return {as_list(), std::move(answers)};
}

void WorkingList::set_losses(const RowSet& rows, const RowLoss& answer) {
    rows.for_each([&](RowId row) { losses_[row] = answer(row); });
}

}  // namespace id3

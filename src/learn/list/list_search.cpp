#include "learn/list/list_search.hpp"

#include <set>
#include <utility>

namespace id3 {
namespace {

// A range as its two bounds, so that each can be refitted by itself.
std::vector<Condition> parts_of(const Condition& condition) {
    if (!condition.above || !condition.up_to) return {condition};
    std::vector<Condition> parts{condition, condition};
    parts.front().up_to.reset();
    parts.back().above.reset();
    return parts;
}

}  // namespace

ListSearch::ListSearch(const Features& features, const Selection& rows, const Aim& aim, const Loss& loss,
                       ListLimits limits, const RuleList& start)
    : data_(features.data()),
      referee_(referee_for(loss, aim, features, rows)),
      limits_(limits),
      rules_(features, *referee_, limits),
      overall_(referee_->answer(rows.rows()).of_row),
      list_(rows, overall_) {
    std::vector<Buffer<RowId>> by_class(features.classes());
    for (const RowId row : rows.rows()) by_class[features.labels()[row]].push_back(row);
    std::ranges::stable_sort(by_class, std::greater{}, &Buffer<RowId>::size);
    constexpr std::size_t most_targets = 200;
    for (const Rows own : by_class) {
        if (!own.empty() && targets_.size() < most_targets)
            targets_.push_back({referee_->answer(own).of_row, own.front(), rows.scaled_weight(own.front())});
    }

    for (AnswerId number = 1; number < start.last_rule(); ++number) {
        DraftRule rule{.loss = overall_};
        for (const Condition& condition : start.premise(number)) {
            for (Condition& part : parts_of(condition))
                rule.clauses.emplace_back(std::move(part), rows.cells());
        }
        list_.insert(list_.size(), std::move(rule));
    }
    answer_anew();
}

// The algorithm.
void ListSearch::improve(double price) {
    price_ = price;
    settle();
    // The class that is hardest to describe may be the one to leave until last, however few rows it has. The
    // one that is last now may do without its exceptions.
    std::vector<double> lengths = lengths_by_target();
    const std::size_t last = aim_of(list_[list_.size()]);
    if (std::exchange(lengths[last], 0) > 0) try_leaving_to_last(last);
    const auto hardest = static_cast<std::size_t>(std::ranges::max_element(lengths) - lengths.begin());
    if (lengths[hardest] > 0) try_leaving_to_last(hardest);
}

void ListSearch::tidy(double price) {
    constexpr int most_rounds = 3;
    constexpr std::size_t most_work = 500'000'000;  // later rounds gain little, and on a large table are slow
    price_ = price;
    for (int round = 0; round < most_rounds; ++round) {
        const double before = total();
        revise(Revision::refit);
        if (!is_fewer(total(), before) || rules_.work() > most_work) return;
    }
}

void ListSearch::settle() {
    constexpr int most_rounds = 10;
    for (int round = 0; round < most_rounds && !is_spent(); ++round) {
        add_rules();
        const double before = total();
        revise(round == 0 ? Revision::also_regrow : Revision::refit);
        if (!is_fewer(total(), before)) return;
    }
}

// Each class proposes a rule. Those that save most for their length go in first.
void ListSearch::add_rules() {
    while (!is_spent()) {
        std::vector<ValuedRule> proposals;
        for (std::size_t target = 0; target < targets_.size(); ++target) {
            if (target == left_to_last_) continue;
            if (auto proposal = propose(targets_[target].answer)) proposals.push_back(std::move(*proposal));
        }
        std::ranges::stable_sort(proposals, std::greater{}, [](const ValuedRule& proposal) {
            return std::round(0x1p20 * proposal.worth / proposal.rule.length());
        });
        const double before = total();
        for (const ValuedRule& proposal : proposals) add(proposal.rule);
        answer_anew();
        if (!is_fewer(total(), before)) return;
    }
}

// Grown as an exception to all the rules, or for the rows that they leave over.
std::optional<ValuedRule> ListSearch::propose(const RowLoss& aim) {
    ValuedRule best;
    for (const std::size_t place : std::set<std::size_t>{0, list_.size()}) {
        ValuedRule grown = rules_.grow(aim, {list_, place, price_});
        if (std::isinf(grown.worth)) continue;
        const Opening opening(list_, list_.best_place_for(grown.rule), price_);
        grown = rules_.valued(std::move(grown.rule), opening);
        if (grown.beats(best.worth)) best = std::move(grown);
    }
    return best.beats(0) ? std::optional(std::move(best)) : std::nullopt;
}

// If it still pays. In a full list it must pay more than the rule that makes way for it.
void ListSearch::add(const DraftRule& rule) {
    const std::size_t place = list_.best_place_for(rule);
    ValuedRule placed = rules_.valued(rule, {list_, place, price_});
    if (!placed.beats(0)) return;
    list_.insert(place, std::move(placed.rule));
    if (list_.size() >= limits_.max_rules) drop_weakest();
}

void ListSearch::drop_weakest() {
    std::size_t weakest = 0;
    ValuedRule least{.worth = HUGE_VAL};
    for (std::size_t place = 0; place < list_.size(); ++place) {
        const DraftRule rule = list_.take_out(place);
        const double worth =
            list_.saving(rule.fitting(list_.reaching(place)), rule.loss) - price_ * rule.length();
        list_.insert(place, rule);
        if (place > 0 && !is_fewer(worth, least.worth)) continue;
        least.worth = worth;
        weakest = place;
    }
    list_.take_out(weakest);
}

// Each rule is taken out, made the best that it can be in the place that suits it, and put back if it pays.
void ListSearch::revise(Revision revision) {
    join_rules();
    for (std::size_t next = 0; next < list_.size();) {
        DraftRule rule = list_.take_out(next);
        const std::size_t place = list_.best_place_for(rule);
        const Opening opening(list_, place, price_);
        const RowLoss& aim = targets_[aim_of(rule)].answer;
        ValuedRule best = rules_.refit(rules_.valued(std::move(rule), opening), opening);
        if (revision == Revision::also_regrow && !is_spent()) {
            if (ValuedRule fresh = rules_.grow(aim, opening); fresh.beats(best.worth))
                best = std::move(fresh);
        }
        if (!best.beats(0)) continue;
        list_.insert(place, std::move(best.rule));
        ++next;
    }
    answer_anew();
}

// Neither of two such rules gains from taking over the other's values while the other still stands.
void ListSearch::join_rules() {
    for (std::size_t first = 0; first < list_.size(); ++first) {
        for (std::size_t second = first + 1; second < list_.size();)
            second += try_joining(first, second) ? 0 : 1;
    }
}

bool ListSearch::try_joining(std::size_t first, std::size_t second) {
    const std::optional<DraftRule> both = joined(list_[first], list_[second], data_);
    if (!both || aim_of(list_[first]) != aim_of(list_[second])) return false;
    const double to_beat = total();
    DraftList kept = list_;
    list_.take_out(second);
    list_.take_out(first);
    add(*both);
    if (is_fewer(total(), to_beat)) return true;
    list_ = std::move(kept);
    return false;
}

std::vector<double> ListSearch::lengths_by_target() const {
    std::vector<double> lengths(targets_.size());
    for (std::size_t place = 0; place < list_.size(); ++place)
        lengths[aim_of(list_[place])] += list_[place].length();
    return lengths;
}

void ListSearch::try_leaving_to_last(std::size_t target) {
    if (is_spent()) return;
    const double to_beat = total();
    DraftList kept = list_;
    for (std::size_t place = list_.size(); place-- > 0;) {
        if (aim_of(list_[place]) == target) list_.take_out(place);
    }
    list_.set_answer(list_.size(), targets_[target].answer);
    left_to_last_ = target;
    revise(Revision::refit);
    add_rules();
    left_to_last_.reset();
    revise(Revision::refit);
    if (!is_fewer(total(), to_beat)) list_ = std::move(kept);
}

// Gives each rule the best answer for the rows that it now takes, and drops any that takes too few.
void ListSearch::answer_anew() {
    for (std::size_t place = 0; place < list_.size();) {
        const Buffer<RowId> taken = list_.taken_at(place).rows();
        Verdict verdict = taken.empty() ? Verdict{} : referee_->answer(taken);
        if (verdict.rows < limits_.min_rows) {
            list_.take_out(place);
        } else {
            list_.set_answer(place++, std::move(verdict.of_row));
        }
    }
    if (left_to_last_) return;
    if (list_.taken_at(list_.size()).is_empty()) list_.take_out(list_.size() - 1);
    list_.set_answer(list_.size(), referee_->answer(list_.taken_at(list_.size()).rows()).of_row);
}

// The class that gains most from its answer, as against the overall one; of equals, the one that loses least.
std::size_t ListSearch::aim_of(const DraftRule& rule) const {
    const auto standing = [&](const Target& target) {
        const auto coarse = [&](double loss) { return std::round(0x1p20 * loss / target.example_weight); };
        const double own = rule.loss(target.example);
        return std::pair(coarse(own - overall_(target.example)), coarse(own));
    };
    return static_cast<std::size_t>(std::ranges::min_element(targets_, {}, standing) - targets_.begin());
}

bool ListSearch::is_spent() const {
    constexpr std::size_t most_work = 2'000'000'000;
    return rules_.work() > most_work;
}

}  // namespace id3

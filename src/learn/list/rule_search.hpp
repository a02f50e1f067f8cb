// The best one rule for a place in a list. A rule is worth what it saves over the answers that its rows get
// from the list without it, less the price of its length.
#pragma once

#include "learn/list/draft.hpp"
#include "learn/search/condition_search.hpp"
#include "table/limits.hpp"

namespace id3 {

struct ListLimits {
    std::size_t max_rules = limits::list_rules;  // with the last
    std::size_t max_conditions = limits::rule_conditions;
    std::size_t min_rows = 1;
};

// A place in a list that does not hold the rule.
struct Opening {
    Opening(const DraftList& draft, std::size_t place, double price_of_length)
        : list(draft), reaching(draft.reaching(place)), price(price_of_length) {}

    // What each of the rows would gain from that answer, where that is not nothing.
    [[nodiscard]] std::vector<Stake> stakes(const RowSet& rows, const RowLoss& answer) const;

    const DraftList& list;
    RowSet reaching;
    double price;
};

struct ValuedRule {
    DraftRule rule{};
    double worth = -HUGE_VAL;  // so low if it breaks a limit

    [[nodiscard]] bool beats(double other) const {
        return !std::isinf(worth) && (std::isinf(other) || is_fewer(other, worth));
    }
};

class RuleSearch {
public:
    // It refers to the first two.
    RuleSearch(const Features& features, Referee& referee, ListLimits limits)
        : cells_(features.data().cells), referee_(referee), limits_(limits), conditions_(features) {}

    // The rule, with the best answer for the rows that it would take.
    ValuedRule valued(DraftRule rule, const Opening& opening);

    // Adds conditions that close in on the rows which would gain from `aim`, keeps the best of the rules on
    // the way, and refits it.
    ValuedRule grow(const RowLoss& aim, const Opening& opening);

    // Drops, replaces and adds conditions, one at a time, while that pays.
    ValuedRule refit(ValuedRule best, const Opening& opening);

    [[nodiscard]] std::size_t work() const { return conditions_.work(); }

private:
    std::optional<DraftRule> with_best_clause(const DraftRule& rule, std::size_t index,
                                              const Opening& opening);

    const Cells& cells_;
    Referee& referee_;
    ListLimits limits_;
    ConditionSearch conditions_;
};

}  // namespace id3

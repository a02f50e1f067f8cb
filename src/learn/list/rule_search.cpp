#include "learn/list/rule_search.hpp"

#include <utility>

namespace id3 {

std::vector<Stake> Opening::stakes(const RowSet& rows, const RowLoss& answer) const {
    // Without a branch instruction, which would be mispredicted for every other row.
    std::vector<Stake> stakes(rows.size());
    std::size_t count = 0;
    rows.for_each([&](RowId row) {
        const double gain = list.loss_on(row) - answer(row);
        stakes[count] = {row, gain};
        count += is_fewer(0, std::abs(gain)) ? 1 : 0;
    });
    stakes.resize(count);
    return stakes;
}

ValuedRule RuleSearch::valued(DraftRule rule, const Opening& opening) {
    const Buffer<RowId> taken = rule.fitting(opening.reaching).rows();
    Verdict verdict = taken.empty() ? Verdict{} : referee_.answer(taken);
    if (verdict.rows < limits_.min_rows) return {std::move(rule)};
    double worth = -verdict.loss - opening.price * rule.length();
    for (const RowId row : taken) worth += opening.list.loss_on(row);
    rule.loss = std::move(verdict.of_row);
    return {std::move(rule), worth};
}

ValuedRule RuleSearch::grow(const RowLoss& aim, const Opening& opening) {
    // FOIL's gain is in a smaller unit than a saving, and only has to tell a long list from a short one.
    const double price = opening.price / 5;
    std::vector<Stake> stakes = opening.stakes(opening.reaching, aim);
    // Where taking every row would pay, the best rule is one that tells nothing, and refitting leads there.
    // Harms then count for as much more as makes that rule worthless.
    const Balance all = balance_of(stakes);
    const double more_harm = all.harm > 0 && is_fewer(all.harm, all.gain) ? all.gain / all.harm - 1 : 0;

    ValuedRule best;
    double best_merit = -HUGE_VAL;
    for (DraftRule rule; rule.clauses.size() < limits_.max_conditions;) {
        const double most_merit = balance_of(stakes).gain - opening.price * (rule.length() + 1);
        if (!is_fewer(std::max(best_merit, 0.0), most_merit)) break;
        const auto found = conditions_.most_enriching(stakes, price);
        if (!found) break;
        const RowSet& passing = *rule.clauses.emplace_back(found->condition, cells_).passing;
        std::erase_if(stakes, [&](const Stake& stake) { return !passing.holds(stake.row); });
        ValuedRule longer = valued(rule, opening);
        const double for_caution = more_harm * balance_of(stakes).harm;
        if (!longer.beats(best_merit + for_caution)) continue;
        best_merit = longer.worth - for_caution;
        best = std::move(longer);
    }
    return more_harm > 0 ? best : refit(std::move(best), opening);
}

ValuedRule RuleSearch::refit(ValuedRule best, const Opening& opening) {
    constexpr int most_passes = 3;
    bool has_changed = !std::isinf(best.worth);
    for (int pass = 0; pass < most_passes && std::exchange(has_changed, false); ++pass) {
        for (std::size_t index = 0; index <= best.rule.clauses.size() && index < limits_.max_conditions;
             ++index) {
            std::optional<DraftRule> other = with_best_clause(best.rule, index, opening);
            ValuedRule changed = other ? valued(std::move(*other), opening) : ValuedRule{};
            if (!changed.beats(best.worth)) continue;
            best = std::move(changed);
            has_changed = true;
        }
    }
    return best;
}

// With a better clause than it has at that index, or with none there. One past the last is a new clause.
std::optional<DraftRule> RuleSearch::with_best_clause(const DraftRule& rule, std::size_t index,
                                                      const Opening& opening) {
    const std::vector<Stake> stakes = opening.stakes(rule.fitting(opening.reaching, index), rule.loss);
    const Balance all = balance_of(stakes);
    const double with_none = all.gain - all.harm;
    double as_it_is = with_none;
    if (index < rule.clauses.size()) {
        const Clause& clause = rule.clauses[index];
        as_it_is = -opening.price * length_of(clause.condition);
        for (const Stake& stake : stakes) as_it_is += clause.passing->holds(stake.row) ? stake.gain : 0;
    }
    const bool may_drop = rule.clauses.size() > 1 && is_fewer(as_it_is, with_none);
    const double to_beat = may_drop ? with_none : as_it_is;
    const auto found = is_fewer(to_beat, all.gain - opening.price)
                           ? conditions_.most_gainful(stakes, opening.price, to_beat)
                           : std::nullopt;
    if (!found && !may_drop) return std::nullopt;

    DraftRule changed = rule;
    auto place = changed.clauses.begin() + static_cast<std::ptrdiff_t>(index);
    if (index < rule.clauses.size()) place = changed.clauses.erase(place);
    if (found) changed.clauses.emplace(place, found->condition, cells_);
    return changed;
}

}  // namespace id3

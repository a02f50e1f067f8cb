#include "learn/search/refit.hpp"

namespace id3 {
namespace {

// Rows that pass go to the branch that is the plan's first.
void put_test(Plan& plan, const Condition& condition) {
    const bool passes_second =
        condition.above || condition.test == Test::none_of || condition.test == Test::none;
    Split split{.column = condition.column,
                .kind = condition.values.empty() ? SplitKind::presence : SplitKind::group,
                .values = condition.values,
                .missing_branch = condition.or_missing == passes_second ? 1 : 0};
    if (condition.test == Test::range) {
        split.kind = SplitKind::threshold;
        split.threshold = condition.above.value_or(condition.up_to.value_or(0));
    }
    plan.split = std::move(split);
    if (passes_second) std::swap(plan.branches[0], plan.branches[1]);
}

}  // namespace

bool Refitter::refit(Plan& plan, Rows rows) {
    if (!plan.split) return false;
    auto parts = divided(*plan.split, features_, rows);
    if (parts[0].empty() || parts[1].empty()) return false;
    for (const RowId row : rows) gains_[row] = 0;
    add_losses(plan.branches[0], parts[0], rows, -1);
    add_losses(plan.branches[1], parts[1], rows, 1);

    std::vector<Stake> stakes;
    for (const RowId row : rows) {
        if (is_fewer(0, std::abs(gains_[row]))) stakes.push_back({row, gains_[row]});
    }
    double gained = 0;
    for (const RowId row : parts[0]) gained += gains_[row];
    // A little for each value keeps a long list of them from winning by luck alone.
    constexpr double price = 0.25;
    const auto better = search_.most_gainful(stakes, price, gained - price);
    if (better) {
        put_test(plan, better->condition);
        parts = divided(*plan.split, features_, rows);
    }
    const bool first_changed = refit(plan.branches[0], parts[0]);
    const bool second_changed = refit(plan.branches[1], parts[1]);
    return better || first_changed || second_changed;
}

// What the `asked` rows would lose in a subtree whose answers are those for its `own` rows.
void Refitter::add_losses(const Plan& plan, Rows own, Rows asked, double sign) {
    if (!plan.split) {
        const RowLoss loss = referee_.answer(own).of_row;
        for (const RowId row : asked) gains_[row] += sign * loss(row);
        return;
    }
    const auto own_parts = divided(*plan.split, features_, own);
    const auto asked_parts = divided(*plan.split, features_, asked);
    for (const BranchId branch : {0, 1}) {
        // A branch that has lost all its rows has no answer, and the other stands in for it.
        const BranchId used = own_parts[branch].empty() ? 1 - branch : branch;
        add_losses(plan.branches[used], own_parts[used], asked_parts[branch], sign);
    }
}

}  // namespace id3

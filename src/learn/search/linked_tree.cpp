#include "learn/search/linked_tree.hpp"

#include <set>

#include "learn/search/missing_cells.hpp"
#include "learn/split/split_search.hpp"
#include "table/rounding.hpp"

namespace id3 {
namespace {

class TreeRebuilder {
public:
    TreeRebuilder(const Features& features, const Selection& selection, const GrowOptions& options)
        : features_(features), selection_(selection), options_(options) {}

    void add(const LinkedTree& tree, Rows rows) {
        if (!tree.split) return builder_.add(std::nullopt);
        auto parts = divided(*tree.split, features_, rows);
        const std::array sizes{size_of(parts[0]), size_of(parts[1])};
        const BranchId larger = sizes[1] > sizes[0] ? 1 : 0;
        if (sizes[1 - larger] < options_.min_rows) return add(tree.branches[larger], rows);

        auto [split, first] = restated(*tree.split, parts, rows);
        const BranchId host = tree.split->missing_branch.value_or(0);
        const bool separates = options_.separates_missing && split.missing_branch &&
                               hides_missing_cells(selection_, parts[host], split.column, options_.min_rows);
        Buffer<RowId> missing;
        if (separates) {
            const auto is_missing = [&](RowId row) {
                return selection_.cells().columns[tree.split->column].is_missing(row);
            };
            std::ranges::copy_if(parts[host], std::back_inserter(missing), is_missing);
            std::erase_if(parts[host], is_missing);
            split.missing_branch = split.filled_branches();
        }
        builder_.add(std::move(split));
        for (const BranchId branch : {first, 1 - first}) add(tree.branches[branch], parts[branch]);
        // The missing cells keep the tests that they had, and pruning drops those that do not pay.
        if (separates) add(tree.branches[host], missing);
    }

    Tree finish() && { return std::move(builder_).finish(); }

private:
    struct Restated {
        Split split;
        BranchId first;  // the branch of the linked tree that comes first
    };

    // The same division of the rows, stated as greedy growth would: a centred threshold, and only values that
    // occur.
    [[nodiscard]] Restated restated(Split split, const std::array<Buffer<RowId>, 2>& parts, Rows rows) const {
        const Column& column = selection_.cells().columns[split.column];
        const auto is_missing = [&](RowId row) { return column.is_missing(row); };
        const BranchId of_missing = split.missing_branch.value_or(0);
        if (std::ranges::all_of(parts[of_missing], is_missing))
            return {{.column = split.column, .kind = SplitKind::presence, .missing_branch = 1},
                    1 - of_missing};

        BranchId first = 0;
        if (split.kind == SplitKind::group) {
            const auto groups = groups_of(split, parts);
            const auto group = [&](BranchId side) {
                return GroupSize{groups.at(side).size(), size_of(parts.at(side)), *groups.at(side).begin()};
            };
            first = is_listed_before(group(0), group(1), features_.info(split.column), options_) ? 0 : 1;
            split.values.assign(groups.at(first).begin(), groups.at(first).end());
        } else {
            split.threshold =
                recentred_threshold(split.threshold, column.numbers, rows, features_[split.column].rounding);
        }
        split.missing_branch = std::ranges::any_of(parts[of_missing], is_missing)
                                   ? std::optional(of_missing ^ first)
                                   : std::nullopt;
        return {std::move(split), first};
    }

    // Each side's values: those that its rows have or, in an ordered column, all that lie on that side.
    [[nodiscard]] std::array<std::set<Code>, 2> groups_of(const Split& split,
                                                          const std::array<Buffer<RowId>, 2>& parts) const {
        std::array<std::set<Code>, 2> groups;
        const ColumnInfo& info = features_.info(split.column);
        for (Code code = 0; info.is_ordered && code < info.values.size(); ++code)
            groups.at(branch_of(split, code).value()).insert(code);
        for (const BranchId side : {0, 1}) {
            for (const RowId row : parts.at(side))
                groups.at(side).insert(selection_.cells().columns[split.column].codes[row]);
            groups.at(side).erase(missing_code);
        }
        return groups;
    }

    [[nodiscard]] std::size_t size_of(Rows rows) const {
        std::size_t size = 0;
        for (const RowId row : rows) size += selection_.copies_of(row);
        return size;
    }

    const Features& features_;
    const Selection& selection_;
    const GrowOptions& options_;
    TreeBuilder builder_;
};

}  // namespace

LinkedTree linked_tree_of(const Tree& tree, NodeId node) {
    if (tree.is_leaf(node)) return {};
    return {tree.split(node),
            {linked_tree_of(tree, tree.children(node)[0]), linked_tree_of(tree, tree.children(node)[1])}};
}

std::array<Buffer<RowId>, 2> divided(const Split& split, const Features& features, Rows rows) {
    std::array<Buffer<RowId>, 2> parts;
    std::size_t branch = 0;
    for_each_branch(split, features, rows,
                    [&](Rows part) { parts.at(branch++).assign(part.begin(), part.end()); });
    return parts;
}

Tree tree_of(const LinkedTree& tree, const Features& features, const Selection& rows,
             const GrowOptions& options) {
    TreeRebuilder fitter(features, rows, options);
    fitter.add(tree, rows.rows());
    return std::move(fitter).finish();
}

namespace {

// Replaces the root's test. Rows that pass the condition go to what was the first branch.
void put_test(LinkedTree& tree, const Condition& condition) {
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
    tree.split = std::move(split);
    if (passes_second) std::swap(tree.branches[0], tree.branches[1]);
}

}  // namespace

bool TaoOptimiser::refit(LinkedTree& tree, Rows rows) {
    if (!tree.split) return false;
    auto parts = divided(*tree.split, features_, rows);
    if (parts[0].empty() || parts[1].empty()) return false;
    for (const RowId row : rows) gains_[row] = 0;
    add_losses(tree.branches[0], parts[0], rows, -1);
    add_losses(tree.branches[1], parts[1], rows, 1);

    std::vector<RowGain> gains;
    for (const RowId row : rows) {
        if (is_fewer(0, std::abs(gains_[row]))) gains.push_back({row, gains_[row]});
    }
    double gained = 0;
    for (const RowId row : parts[0]) gained += gains_[row];
    // A small penalty for each listed value keeps a long list from winning by chance.
    constexpr double penalty = 0.25;
    const auto better = search_.best_by_net_gain(gains, penalty, gained - penalty);
    if (better) {
        put_test(tree, better->condition);
        parts = divided(*tree.split, features_, rows);
    }
    const bool first_changed = refit(tree.branches[0], parts[0]);
    const bool second_changed = refit(tree.branches[1], parts[1]);
    return better || first_changed || second_changed;
}

// Adds `sign` times the loss of each `asked` row in a subtree whose leaves are fitted to its `own` rows.
void TaoOptimiser::add_losses(const LinkedTree& tree, Rows own, Rows asked, double sign) {
    if (!tree.split) {
        const RowLoss loss = leaf_loss_.answer(own).of_row;
        for (const RowId row : asked) gains_[row] += sign * loss(row);
        return;
    }
    const auto own_parts = divided(*tree.split, features_, own);
    const auto asked_parts = divided(*tree.split, features_, asked);
    for (const BranchId branch : {0, 1}) {
        // A branch that has lost all its rows has no answer, so its sibling's is used.
        const BranchId used = own_parts[branch].empty() ? 1 - branch : branch;
        add_losses(tree.branches[used], own_parts[used], asked_parts[branch], sign);
    }
}

}  // namespace id3

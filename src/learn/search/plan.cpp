#include "learn/search/plan.hpp"

#include <set>

#include "learn/grow/partition.hpp"
#include "learn/split/grouping.hpp"
#include "learn/tally/rounding.hpp"

namespace id3 {
namespace {

class PlanFitter {
public:
    PlanFitter(const Features& features, const Selection& selection, const GrowOptions& options)
        : features_(features), selection_(selection), options_(options) {}

    void add(const Plan& plan, Rows rows) {
        if (!plan.split) return builder_.add(std::nullopt);
        const auto parts = divided(*plan.split, features_, rows);
        const std::array sizes{size_of(parts[0]), size_of(parts[1])};
        const BranchId larger = sizes[1] > sizes[0] ? 1 : 0;
        if (sizes[1 - larger] < options_.min_rows) return add(plan.branches[larger], rows);

        auto [split, first] = restated(*plan.split, parts, rows);
        builder_.add(std::move(split));
        for (const BranchId branch : {first, 1 - first}) add(plan.branches[branch], parts[branch]);
    }

    Tree finish() && { return std::move(builder_).finish(); }

private:
    struct Restated {
        Split split;
        BranchId first;  // the branch of the plan that is now the first
    };

    // It divides the rows as before, and says no more than they show.
    [[nodiscard]] Restated restated(Split split, const std::array<Buffer<RowId>, 2>& parts, Rows rows) const {
        const Column& column = selection_.cells().columns[split.column];
        const auto is_missing = [&](RowId row) {
            return column.numbers.empty() ? column.codes[row] == missing_code
                                          : std::isnan(column.numbers[row]);
        };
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
                centred(split.threshold, column.numbers, rows, features_[split.column].rounding);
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

Plan plan_of(const Tree& tree, NodeId node) {
    if (tree.is_leaf(node)) return {};
    return {tree.split(node), {plan_of(tree, tree.children(node)[0]), plan_of(tree, tree.children(node)[1])}};
}

std::array<Buffer<RowId>, 2> divided(const Split& split, const Features& features, Rows rows) {
    Buffer<RowId> first(rows.begin(), rows.end());
    Buffer<RowId> second(rows.size());
    const std::vector<RowSlice> parts = partition(split, features, {first, second});
    return {Buffer<RowId>(parts[0].rows.begin(), parts[0].rows.end()),
            Buffer<RowId>(parts[1].rows.begin(), parts[1].rows.end())};
}

Tree tree_of(const Plan& plan, const Features& features, const Selection& rows, const GrowOptions& options) {
    PlanFitter fitter(features, rows, options);
    fitter.add(plan, rows.rows());
    return std::move(fitter).finish();
}

}  // namespace id3

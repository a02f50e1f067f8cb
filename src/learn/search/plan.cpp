#include "learn/search/plan.hpp"

#include <set>

#include "learn/grow/partition.hpp"
#include "learn/split/threshold.hpp"

namespace id3 {
namespace {

class PlanFitter {
public:
    PlanFitter(const Features& features, const Selection& selection, std::size_t min_rows)
        : features_(features), selection_(selection), min_rows_(min_rows) {}

    void add(const Plan& plan, Rows rows) {
        if (!plan.split) return builder_.add(std::nullopt);
        const auto parts = divided(*plan.split, features_, rows);
        const std::array sizes{size_of(parts[0]), size_of(parts[1])};
        const BranchId larger = sizes[1] > sizes[0] ? 1 : 0;
        if (sizes[1 - larger] < min_rows_) return add(plan.branches[larger], rows);

        auto [split, first] = restated(*plan.split, parts, rows, larger);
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
    [[nodiscard]] Restated restated(Split split, const std::array<Buffer<RowId>, 2>& parts, Rows rows,
                                    BranchId larger) const {
        const Column& column = selection_.cells().columns[split.column];
        const auto is_missing = [&](RowId row) {
            return column.numbers.empty() ? column.codes[row] == missing_code
                                          : std::isnan(column.numbers[row]);
        };
        const BranchId of_missing = split.missing_branch.value_or(0);
        if (std::ranges::all_of(parts[of_missing], is_missing))
            return {{.column = split.column, .kind = SplitKind::presence, .missing_branch = 1},
                    1 - of_missing};

        // A group lists the smaller side, so that categories it has not seen join the larger.
        const BranchId first = split.kind == SplitKind::group ? 1 - larger : 0;
        if (split.kind == SplitKind::group) {
            std::set<Code> values;
            for (const RowId row : parts[first]) values.insert(column.codes[row]);
            values.erase(missing_code);
            split.values.assign(values.begin(), values.end());
        } else {
            split.threshold = centred(split.threshold, column.numbers, rows);
        }
        split.missing_branch = std::ranges::any_of(parts[of_missing], is_missing)
                                   ? std::optional(of_missing ^ first)
                                   : std::nullopt;
        return {std::move(split), first};
    }

    [[nodiscard]] std::size_t size_of(Rows rows) const {
        std::size_t size = 0;
        for (const RowId row : rows) size += selection_.copies_of(row);
        return size;
    }

    const Features& features_;
    const Selection& selection_;
    std::size_t min_rows_;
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

Tree tree_of(const Plan& plan, const Features& features, const Selection& rows, std::size_t min_rows) {
    PlanFitter fitter(features, rows, min_rows);
    fitter.add(plan, rows.rows());
    return std::move(fitter).finish();
}

}  // namespace id3

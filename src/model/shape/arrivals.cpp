#include "model/shape/arrivals.hpp"

#include <numeric>

namespace id3 {
namespace {

// Each row's branch, or the number of branches if none fits.
void find_branches(const Split& split, const Column& column, Rows rows, std::span<BranchId> into) {
    const auto route_by = [&, none = split.branches()](auto cell_at) {
        std::ranges::transform(rows, into.begin(),
                               [&](RowId row) { return branch_of(split, cell_at(row)).value_or(none); });
    };
    if (column.numbers.empty()) return column.codes.with_reader(route_by);
    route_by([numbers = column.numbers.data()](RowId row) { return numbers[row]; });
}

}  // namespace

void for_each_arrival(const Tree& tree, const Cells& cells, Rows rows, const VisitArrivals& visit) {
    Buffer<RowId> all(rows.begin(), rows.end());
    Buffer<RowId> sorted(rows.size());
    Buffer<BranchId> branches(rows.size());
    std::vector<std::size_t> starts;
    for (std::vector<std::pair<NodeId, std::span<RowId>>> pending{{Tree::root, all}}; !pending.empty();) {
        const auto [node, reaching] = pending.back();
        pending.pop_back();
        if (tree.is_leaf(node)) {
            visit(node, reaching, reaching);
            continue;
        }
        const Split& split = tree.split(node);
        find_branches(split, cells.columns[split.column], reaching, branches);
        starts.assign(split.branches() + 1, 0);
        for (std::size_t i = 0; i < reaching.size(); ++i) ++starts[branches[i]];
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        for (std::size_t i = reaching.size(); i-- > 0;) sorted[--starts[branches[i]]] = reaching[i];

        visit(node, reaching, Rows(sorted).first(reaching.size()).subspan(starts.back()));
        std::copy_n(sorted.begin(), reaching.size(), reaching.begin());
        for (BranchId branch = 0; branch < split.branches(); ++branch) {
            const std::size_t count = starts[branch + 1] - starts[branch];
            if (count > 0)
                pending.emplace_back(tree.children(node)[branch], reaching.subspan(starts[branch], count));
        }
    }
}

}  // namespace id3

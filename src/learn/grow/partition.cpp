#include "learn/grow/partition.hpp"

namespace id3 {
namespace {

// `route` calls its argument with each of the node's rows and its branch. There is no branch instruction
// here, since it would be mispredicted for every other row.
template <typename Route>
std::vector<RowSlice> partition_in_two(const Route& route, RowSlice node) {
    RowId* first = node.rows.data();
    RowId* second = node.spare.data();
    route([&](RowId row, std::size_t branch) {
        *first = *second = row;
        first += 1 - branch;
        second += branch;
    });
    const auto firsts = static_cast<std::size_t>(first - node.rows.data());
    const std::size_t seconds = node.rows.size() - firsts;
    // The second branch stays where it was written, and takes the rest of `rows` as its spare.
    return {{node.rows.first(firsts), node.spare.last(firsts)},
            {node.spare.first(seconds), node.rows.last(seconds)}};
}

template <typename Route>
[[gnu::flatten]] std::vector<RowSlice> partition_by(const Route& route, BranchId branches, RowSlice node) {
    if (branches == 2) return partition_in_two(route, node);
    std::vector<std::size_t> next(branches);
    route([&](RowId /*row*/, BranchId branch) { ++next[branch]; });
    std::vector<RowSlice> slices(branches);
    for (std::size_t branch = 0, start = 0; branch < branches; start += slices[branch++].rows.size()) {
        slices[branch] = {node.spare.subspan(start, next[branch]), node.rows.subspan(start, next[branch])};
        next[branch] = start;
    }
    route([&](RowId row, BranchId branch) { node.spare[next[branch]++] = row; });
    return slices;
}

// Stands in a table of branches for the bin that holds the threshold, whose rows go both ways.
constexpr BranchId divided = std::numeric_limits<BranchId>::max();

std::vector<BranchId> branches_by_code(const Split& split, const Feature& feature) {
    const bool is_numeric = feature.kind != Feature::Kind::categories;
    std::vector<BranchId> branches(feature.missing + 1, split.missing_branch.value_or(0));
    for (Code code = 0; code < feature.missing; ++code)
        branches[code] =
            (is_numeric ? branch_of(split, feature.floors[code]) : branch_of(split, code)).value_or(0);
    if (feature.kind == Feature::Kind::bins) {
        const auto bins_up_to =
            std::ranges::upper_bound(feature.floors, split.threshold) - feature.floors.begin();
        branches[static_cast<std::size_t>(bins_up_to - 1)] = divided;
    }
    return branches;
}

}  // namespace

std::vector<RowSlice> partition(const Split& split, const Features& features, RowSlice node) {
    const Feature& feature = features[split.column];
    const auto by_cell = [&](RowId row) { return branch_of(split, features.data().cells, row).value_or(0); };
    const auto route_cells = [&](const auto& take) {
        for (const RowId row : node.rows) take(row, by_cell(row));
    };
    if (node.rows.size() < feature.missing) return partition_by(route_cells, split.branches(), node);

    // Each code is routed once. The search has had the rows' codes in the cache, but not their cells.
    const std::vector<BranchId> branches = branches_by_code(split, feature);
    const auto route_codes = [&](const auto& take) {
        features.for_each_code(feature, node.rows, [&, table = branches.data()](RowId row, Code code) {
            take(row, table[code] == divided ? by_cell(row) : table[code]);
        });
    };
    return partition_by(route_codes, split.branches(), node);
}

}  // namespace id3

#include "learn/grow/partition.hpp"

namespace id3 {
namespace {

// Without a branch instruction, which would be mispredicted for every other row.
template <typename BranchAt>
std::vector<RowSlice> partition_in_two(const BranchAt& branch_at, const Features& features, RowSlice node) {
    RowId* first = node.rows.data();
    RowId* second = node.spare.data();
    features.for_each_row(node.rows, [&](RowId row) {
        const BranchId branch = branch_at(row);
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

template <typename BranchAt>
std::vector<RowSlice> partition_by(const BranchAt& branch_at, BranchId branches, const Features& features,
                                   RowSlice node) {
    if (branches == 2) return partition_in_two(branch_at, features, node);
    std::vector<std::size_t> next(branches);
    features.for_each_row(node.rows, [&](RowId row) { ++next[branch_at(row)]; });
    std::vector<RowSlice> slices(branches);
    for (std::size_t branch = 0, start = 0; branch < branches; start += slices[branch++].rows.size()) {
        slices[branch] = {node.spare.subspan(start, next[branch]), node.rows.subspan(start, next[branch])};
        next[branch] = start;
    }
    for (const RowId row : node.rows) node.spare[next[branch_at(row)]++] = row;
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
    if (node.rows.size() < feature.missing) return partition_by(by_cell, split.branches(), features, node);

    // Each code is routed once. The search has had the rows' codes in the cache, but not their cells.
    const std::vector<BranchId> branches = branches_by_code(split, feature);
    std::vector<RowSlice> slices;
    features.with_reader(feature, [&](auto code_at) {
        const auto by_code = [&by_cell, code_at, table = branches.data()](RowId row) {
            const BranchId branch = table[code_at(row)];
            return branch == divided ? by_cell(row) : branch;
        };
        slices = partition_by(by_code, split.branches(), features, node);
    });
    return slices;
}

}  // namespace id3

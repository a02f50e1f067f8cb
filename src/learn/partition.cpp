#include "learn/partition.hpp"

namespace id3 {
namespace {

// Without a branch instruction, which would be mispredicted for every other row.
template <typename BranchAt>
std::vector<RowSlice> partition_in_two(const BranchAt& branch_at, RowSlice node) {
    RowId* first = node.rows.data();
    RowId* second = node.spare.data();
    for (const RowId row : node.rows) {
        const BranchId branch = branch_at(row);
        *first = *second = row;
        first += 1 - branch;
        second += branch;
    }
    const auto firsts = static_cast<std::size_t>(first - node.rows.data());
    const std::size_t seconds = node.rows.size() - firsts;
    // The second branch stays where it was written, and takes the rest of `rows` as its spare.
    return {{node.rows.first(firsts), node.spare.last(firsts)},
            {node.spare.first(seconds), node.rows.last(seconds)}};
}

template <typename BranchAt>
std::vector<RowSlice> partition_by(const BranchAt& branch_at, BranchId branches, RowSlice node) {
    if (branches == 2) return partition_in_two(branch_at, node);
    std::vector<std::size_t> next(branches);
    for (const RowId row : node.rows) ++next[branch_at(row)];
    std::vector<RowSlice> slices(branches);
    for (std::size_t branch = 0, start = 0; branch < branches; start += slices[branch++].rows.size()) {
        slices[branch] = {node.spare.subspan(start, next[branch]), node.rows.subspan(start, next[branch])};
        next[branch] = start;
    }
    for (const RowId row : node.rows) node.spare[next[branch_at(row)]++] = row;
    return slices;
}

}  // namespace

std::vector<RowSlice> partition(const Split& split, const Dataset& data, RowSlice node) {
    const ColumnInfo& info = data.schema.columns[split.column];
    const Column& column = data.cells.columns[split.column];
    if (info.is_numeric()) {
        const Split test{split.column, split.kind, split.threshold, {}, split.missing_branch};
        const auto branch_at = [&test, numbers = column.numbers.data()](RowId row) {
            return branch_of(test, numbers[row]).value_or(0);
        };
        return partition_by(branch_at, split.branches(), node);
    }

    std::vector<RowSlice> slices;
    column.codes.with_reader([&](auto code_at) {
        if (node.rows.size() < info.values.size()) {
            slices = partition_by([&](RowId row) { return branch_of(split, code_at(row)).value_or(0); },
                                  split.branches(), node);
            return;
        }
        // Each code is routed once, the missing one first.
        std::vector<BranchId> branch_by_code(info.values.size() + 1);
        for (Code place = 0; place < branch_by_code.size(); ++place)
            branch_by_code[place] = branch_of(split, place - 1).value_or(0);
        const auto branch_at = [code_at, table = branch_by_code.data()](RowId row) {
            return table[code_at(row) + 1];
        };
        slices = partition_by(branch_at, split.branches(), node);
    });
    return slices;
}

}  // namespace id3

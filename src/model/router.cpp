#include "model/router.hpp"

#include <array>
#include <numeric>
#include <utility>

namespace id3 {
namespace {

constexpr std::size_t max_unused_entries = 32;
constexpr std::size_t block_rows = 256;  // whose cells stay in the nearest cache

// A block of one column as both choices and numbers, so that a step need not ask which kind it is.
struct ColumnBlock {
    const std::uint32_t* choices;
    const double* numbers;
};

using Choices = std::array<std::uint32_t, block_rows>;

ColumnBlock block_of(const Column& column, std::size_t first, std::span<std::uint32_t> choices) {
    static constexpr std::array<double, block_rows> zeros{};
    if (column.numbers.empty()) {
        column.codes.with_reader([&](auto code_at) {
            for (std::size_t i = 0; i < choices.size(); ++i) choices[i] = code_at(first + i) + 1;
        });
        return {choices.data(), zeros.data()};
    }
    const double* const numbers = column.numbers.data() + first;
    for (std::size_t i = 0; i < choices.size(); ++i) choices[i] = std::isnan(numbers[i]) ? 0 : 1;
    return {choices.data(), numbers};
}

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

Router::Router(const Tree& tree, const Schema& schema) {
    lay_out(tree, schema);
}

Router::Router(const Shape& shape, const Schema& schema) : row_by_row_(shape.is_tree() ? nullptr : &shape) {
    if (shape.is_tree()) lay_out(shape.tree(), schema);
}

void Router::lay_out(const Tree& tree, const Schema& schema) {
    tree_ = &tree;
    columns_ = tree.tested_columns();
    nodes_.reserve(tree_->size());
    for (NodeId node = 0; node < tree_->size(); ++node) add_node(node, schema);
}

void Router::add_node(NodeId node, const Schema& schema) {
    FlatNode& flat = nodes_.emplace_back();
    flat.table_start = static_cast<std::uint32_t>(next_nodes_.size());
    if (tree_->is_leaf(node)) return next_nodes_.push_back(node);

    const Split& split = tree_->split(node);
    const auto add_entry = [&](auto cell) {
        const auto branch = branch_of(split, cell);
        next_nodes_.push_back(branch ? tree_->children(node)[*branch] : node);
    };
    const Code first_unlisted = split.values.empty() ? 0 : split.values.back() + 1;
    flat.has_table = first_unlisted <= split.values.size() + max_unused_entries;
    if (!flat.has_table) return;
    if (schema.columns[split.column].is_numeric()) {
        flat.threshold = split.threshold;
        for (const double number : {missing_number, split.threshold, HUGE_VAL}) add_entry(number);
    } else {
        add_entry(missing_code);
        for (Code code = 0; code <= first_unlisted; ++code) add_entry(code);
    }
    flat.column =
        static_cast<std::uint32_t>(std::ranges::lower_bound(columns_, split.column) - columns_.begin());
    flat.last_choice = static_cast<std::uint32_t>(next_nodes_.size()) - flat.table_start - 1;
}

Buffer<AnswerId> Router::route(const Cells& cells) const {
    Buffer<NodeId> nodes(cells.rows, Tree::root);
    for (std::size_t row = 0; row_by_row_ != nullptr && row < cells.rows; ++row)
        nodes[row] = row_by_row_->route(cells, row);
    if (columns_.empty()) return nodes;
    Buffer<Choices> choices(columns_.size());
    std::vector<ColumnBlock> blocks(columns_.size());
    std::array<std::uint32_t, block_rows> moving{};
    for (std::size_t first = 0; first < cells.rows; first += block_rows) {
        std::size_t count = std::min(block_rows, cells.rows - first);
        for (std::size_t i = 0; i < blocks.size(); ++i)
            blocks[i] = block_of(cells.columns[columns_[i]], first, std::span(choices[i]).first(count));
        std::iota(moving.begin(), moving.end(), 0);
        while (count > 0) {
            for (const std::uint32_t row : std::span(moving).first(std::exchange(count, 0))) {
                const NodeId node = nodes[first + row];
                const FlatNode& flat = nodes_[node];
                const ColumnBlock block = blocks[flat.column];
                const std::uint32_t choice =
                    block.choices[row] + (block.numbers[row] > flat.threshold ? 1 : 0);
                const NodeId next = flat.has_table
                                        ? next_nodes_[flat.table_start + std::min(choice, flat.last_choice)]
                                        : tree_->step(node, cells, first + row).value_or(node);
                nodes[first + row] = next;
                moving[count] = row;
                count += next == node ? 0 : 1;
            }
        }
    }
    return nodes;
}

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

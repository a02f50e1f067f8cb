#include "model/shape/router.hpp"

#include <array>
#include <numeric>
#include <utility>

namespace id3 {
namespace {

constexpr std::size_t most_idle_exits = 32;
constexpr std::size_t block_rows = 256;  // whose cells stay in the nearest cache

// A block of one column as both choices and numbers, so that a step need not ask which kind it is.
struct Lane {
    const std::uint32_t* choices;
    const double* numbers;
};

using Choices = std::array<std::uint32_t, block_rows>;

Lane lane_of(const Column& column, std::size_t first, std::span<std::uint32_t> choices) {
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

}  // namespace

Router::Router(const Tree& tree, const Schema& schema) {
    lay_out(tree, schema);
}

Router::Router(const Shape& shape, const Schema& schema) : list_(shape.is_list() ? &shape.list() : nullptr) {
    if (list_ == nullptr) lay_out(shape.tree(), schema);
}

void Router::lay_out(const Tree& tree, const Schema& schema) {
    tree_ = &tree;
    columns_ = tree.tested_columns();
    junctions_.reserve(tree_->size());
    for (NodeId node = 0; node < tree_->size(); ++node) add_junction(node, schema);
}

void Router::add_junction(NodeId node, const Schema& schema) {
    Junction& junction = junctions_.emplace_back();
    junction.first_exit = static_cast<std::uint32_t>(exits_.size());
    if (tree_->is_leaf(node)) return exits_.push_back(node);

    const Split& split = tree_->split(node);
    const auto add_exit = [&](auto cell) {
        const auto branch = branch_of(split, cell);
        exits_.push_back(branch ? tree_->children(node)[*branch] : node);
    };
    const Code first_unlisted = split.values.empty() ? 0 : split.values.back() + 1;
    junction.has_table = first_unlisted <= split.values.size() + most_idle_exits;
    if (!junction.has_table) return;
    if (schema.columns[split.column].is_numeric()) {
        junction.threshold = split.threshold;
        for (const double number : {missing_number, split.threshold, HUGE_VAL}) add_exit(number);
    } else {
        add_exit(missing_code);
        for (Code code = 0; code <= first_unlisted; ++code) add_exit(code);
    }
    junction.lane =
        static_cast<std::uint32_t>(std::ranges::lower_bound(columns_, split.column) - columns_.begin());
    junction.last_choice = static_cast<std::uint32_t>(exits_.size()) - junction.first_exit - 1;
}

Buffer<AnswerId> Router::route(const Cells& cells) const {
    Buffer<NodeId> nodes(cells.rows, Tree::root);
    for (std::size_t row = 0; list_ != nullptr && row < cells.rows; ++row)
        nodes[row] = list_->route(cells, row);
    if (columns_.empty()) return nodes;
    Buffer<Choices> choices(columns_.size());
    std::vector<Lane> lanes(columns_.size());
    std::array<std::uint32_t, block_rows> moving{};
    for (std::size_t first = 0; first < cells.rows; first += block_rows) {
        std::size_t count = std::min(block_rows, cells.rows - first);
        for (std::size_t i = 0; i < lanes.size(); ++i)
            lanes[i] = lane_of(cells.columns[columns_[i]], first, std::span(choices[i]).first(count));
        std::iota(moving.begin(), moving.end(), 0);
        while (count > 0) {
            for (const std::uint32_t row : std::span(moving).first(std::exchange(count, 0))) {
                const NodeId node = nodes[first + row];
                const Junction& junction = junctions_[node];
                const Lane lane = lanes[junction.lane];
                const std::uint32_t choice =
                    lane.choices[row] + (lane.numbers[row] > junction.threshold ? 1 : 0);
                const NodeId next = junction.has_table
                                        ? exits_[junction.first_exit + std::min(choice, junction.last_choice)]
                                        : tree_->step(node, cells, first + row).value_or(node);
                nodes[first + row] = next;
                moving[count] = row;
                count += next == node ? 0 : 1;
            }
        }
    }
    return nodes;
}

}  // namespace id3

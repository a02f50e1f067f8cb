// Tree::route for many rows at once, which is far quicker than a row at a time.
#pragma once

#include <functional>

#include "model/shape.hpp"
#include "model/tree.hpp"

namespace id3 {

// All rows take one step at a time, through tables that hold what branch_of answers. So no row waits for a
// mispredicted branch.
class Router {
public:
    // It refers to the shape. Any but a tree takes its rows one by one.
    Router(const Tree& tree, const Schema& schema);
    Router(const Shape& shape, const Schema& schema);

    // The answer for each row. Safe on several threads at once.
    [[nodiscard]] Buffer<AnswerId> route(const Cells& cells) const;

private:
    // A cell picks an entry of the node's jump table: the first if it is missing, and else a later one by its
    // code or by its side of the threshold. An entry that leads back to the node ends the route.
    struct FlatNode {
        double threshold = 0;
        std::uint32_t column = 0;  // its place among those tested
        std::uint32_t table_start = 0;
        std::uint32_t last_choice = 0;  // which all higher codes share
        bool has_table = true;          // it would be too long for a few values with high codes
    };

    void lay_out(const Tree& tree, const Schema& schema);
    void add_node(NodeId node, const Schema& schema);

    const Tree* tree_ = nullptr;  // one of these two is set
    const Shape* row_by_row_ = nullptr;
    std::vector<ColumnId> columns_;
    std::vector<FlatNode> nodes_;
    std::vector<NodeId> next_nodes_;
};

// The rows that reach a node, and those of them whose route ends there. Both keep their order.
using VisitArrivals = std::function<void(NodeId node, Rows reaching, Rows ending)>;

// Sends the rows down a node at a time, and passes over the nodes that no row reaches.
void for_each_arrival(const Tree& tree, const Cells& cells, Rows rows, const VisitArrivals& visit);

}  // namespace id3

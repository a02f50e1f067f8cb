// Tree::route for many rows at once. They all take one step at a time, through tables that hold the
// routing rule's answers, so that no row waits for a mispredicted branch.
#pragma once

#include "model/shape/shape.hpp"

namespace id3 {

class Router {
public:
    // It refers to the shape. A list takes its rows one by one.
    Router(const Tree& tree, const Schema& schema);
    Router(const Shape& shape, const Schema& schema);

    // The answer for each row. Safe on several threads at once.
    [[nodiscard]] Buffer<AnswerId> route(const Cells& cells) const;

private:
    // A cell picks one of the node's exits: the first if it is missing, and else a later one by its code
    // or by its side of the threshold. An exit that leads back to the node ends the route.
    struct Junction {
        double threshold = 0;
        std::uint32_t lane = 0;  // the column's place among those tested
        std::uint32_t first_exit = 0;
        std::uint32_t last_choice = 0;  // which all higher codes share
        bool has_table = true;          // it would be too long for a few values with high codes
    };

    void lay_out(const Tree& tree, const Schema& schema);
    void add_junction(NodeId node, const Schema& schema);

    const Tree* tree_ = nullptr;  // one of these two is set
    const RuleList* list_ = nullptr;
    std::vector<ColumnId> columns_;
    std::vector<Junction> junctions_;  // by node
    std::vector<NodeId> exits_;
};

}  // namespace id3

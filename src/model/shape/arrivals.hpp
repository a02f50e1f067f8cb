// Sends rows down a tree a node at a time. In a large tree, that is far quicker than a row at a time.
#pragma once

#include <functional>

#include "model/shape/tree.hpp"

namespace id3 {

// The rows that reach a node, and those of them whose route ends there. Both keep their order.
using VisitArrivals = std::function<void(NodeId node, Rows reaching, Rows ending)>;

// It passes over the nodes that no row reaches.
void for_each_arrival(const Tree& tree, const Cells& cells, Rows rows, const VisitArrivals& visit);

}  // namespace id3

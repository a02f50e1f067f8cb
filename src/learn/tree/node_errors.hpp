// What each node of a tree would get wrong, by three estimates. Pruning minimises their sum.
#pragma once

#include "model/answer/class_tree.hpp"

namespace id3 {

struct NodeErrors {
    std::vector<double> as_leaf;      // by node: its errors if it answered for every row that reaches it
    std::vector<double> as_fallback;  // by node: its errors on the rows that none of its branches takes
};

// By more than rounding could explain.
inline bool is_fewer(double errors, double than) {
    return errors < than - 1e-9 - 1e-12 * than;
}

NodeErrors training_errors(const ClassTree& tree);

// C4.5's estimate: the rows, times the upper end of a one-sided 75% interval for their error rate.
double pessimistic_errors(RowCount errors, RowCount rows);
NodeErrors pessimistic_errors(const ClassTree& tree);

NodeErrors held_out_errors(const ClassTree& tree, const Cells& cells, Rows rows);

}  // namespace id3

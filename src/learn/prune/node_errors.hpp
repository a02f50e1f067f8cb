// What each node of a tree would lose. Pruning minimises the sum, whatever the loss is.
#pragma once

#include <cmath>
#include <vector>

namespace id3 {

struct NodeErrors {
    std::vector<double> as_leaf;      // by node: its errors if it answered for every row that reaches it
    std::vector<double> as_fallback;  // by node: its errors on the rows that none of its branches takes
};

inline NodeErrors no_errors(std::size_t nodes) {
    return {std::vector<double>(nodes), std::vector<double>(nodes)};
}

// By more than rounding could explain.
inline bool is_fewer(double errors, double than) {
    return errors < than - 1e-9 - 1e-12 * std::abs(than);
}

}  // namespace id3

// A tree of splits in two, in a form that is easy to rearrange.
#pragma once

#include <array>

#include "learn/split/grow_options.hpp"
#include "learn/tally/features.hpp"
#include "model/shape/tree.hpp"
#include "table/selection.hpp"

namespace id3 {

struct Plan {
    std::optional<Split> split{};
    std::vector<Plan> branches{};  // two, or none for a leaf
};

// The tree's splits must be in two.
Plan plan_of(const Tree& tree, NodeId node = Tree::root);

// The rows of each branch. Missing cells that have no branch take the first.
std::array<Buffer<RowId>, 2> divided(const Split& split, const Features& features, Rows rows);

// The plan as a tree of these rows, which need not be those that it was made for. A split that leaves a
// branch too few rows is dropped, and the others are put as growth would put them.
Tree tree_of(const Plan& plan, const Features& features, const Selection& rows, const GrowOptions& options);

}  // namespace id3

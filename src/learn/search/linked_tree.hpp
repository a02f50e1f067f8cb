// A binary tree in a form that is easy to rearrange, and TAO, which improves one.
#pragma once

#include <array>

#include "learn/grow_options.hpp"
#include "learn/search/condition_search.hpp"
#include "learn/search/leaf_loss.hpp"
#include "learn/split/features.hpp"
#include "model/tree.hpp"
#include "table/selection.hpp"

namespace id3 {

struct LinkedTree {
    std::optional<Split> split{};
    std::vector<LinkedTree> branches{};  // two, or none for a leaf
};

// The tree's splits must be binary.
LinkedTree linked_tree_of(const Tree& tree, NodeId node = Tree::root);

// The rows of each branch. Missing cells that have no branch take the first.
std::array<Buffer<RowId>, 2> divided(const Split& split, const Features& features, Rows rows);

// The linked tree as a Tree of these rows, which need not be those that it was found on. A split that leaves
// a branch too few rows is dropped, and the others are stated as greedy growth would state them.
Tree tree_of(const LinkedTree& tree, const Features& features, const Selection& rows,
             const GrowOptions& options);

// Tree alternating optimisation (TAO; Carreira-Perpiñán and Tavallali, 2018) improves a tree one test at a
// time. With both subtrees fixed, each row has a lower loss in one of them, and the best test is the one that
// saves most by sending rows there.
class TaoOptimiser {
public:
    // The features and the leaf loss must outlive it. Wide columns are left to the greedy splits, which
    // cross-fit.
    TaoOptimiser(const Features& features, LeafLoss& leaf_loss)
        : features_(features),
          leaf_loss_(leaf_loss),
          search_(features, max_narrow_values),
          gains_(features.data().cells.rows) {}

    // One pass from the top down. Returns whether any test changed, in which case the loss has fallen.
    bool refit(LinkedTree& tree, Rows rows);

    [[nodiscard]] std::size_t work() const { return search_.work(); }

private:
    void add_losses(const LinkedTree& tree, Rows own, Rows asked, double sign);

    const Features& features_;
    LeafLoss& leaf_loss_;
    ConditionSearch search_;
    std::vector<double> gains_;  // by row: how much less it loses in the first branch
};

}  // namespace id3

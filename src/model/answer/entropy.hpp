// Entropy and information gain as the textbook writes them. The search uses their exact form, in
// impurity.hpp.
#pragma once

#include "model/shape/tree.hpp"

namespace id3 {

// In bits; 0 for a pure node.
double entropy(ClassCounts counts);

// The chance that two rows, drawn with replacement, differ in class.
double gini(ClassCounts counts);

struct Importance {
    ColumnId column = 0;
    double share = 0;  // of the information that all of the tree's splits gain, weighted by their rows
};

// Largest first. Empty if the tree gains nothing.
std::vector<Importance> importances(const Tree& tree);

}  // namespace id3

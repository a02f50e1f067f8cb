// How much each column contributes to a tree.
#pragma once

#include "model/answer/class_answers.hpp"
#include "model/shape/tree.hpp"

namespace id3 {

struct Importance {
    ColumnId column = 0;
    double share = 0;  // of the information that all of the tree's splits gain, weighted by their rows
};

// Largest first. Empty if the tree gains nothing.
std::vector<Importance> importances(const Tree& tree, const ClassAnswers& answers);

}  // namespace id3

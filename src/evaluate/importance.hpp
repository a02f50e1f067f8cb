// How much each column contributes to a tree or a list.
#pragma once

#include "model/answer/class_answers.hpp"
#include "model/answer/number_answers.hpp"
#include "model/shape/shape.hpp"

namespace id3 {

struct Importance {
    ColumnId column = 0;
    double share = 0;  // of what all of the tests gain: information, or a fall in squared error
};

// Largest first. Empty if the model gains nothing.
std::vector<Importance> importances(const Shape& shape, const ClassAnswers& answers);
std::vector<Importance> importances(const Tree& tree, const NumberAnswers& answers);

}  // namespace id3

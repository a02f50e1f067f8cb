#include "model/file/trained_model.hpp"

#include <algorithm>
#include <iterator>

namespace id3 {

std::vector<ColumnId> Regressor::used_columns() const {
    std::vector<ColumnId> columns;
    std::ranges::set_union(shape.tested_columns(), answers.used_columns(), std::back_inserter(columns));
    return columns;
}

TrainedModel tree_model(Schema schema, ClassTree tree) {
    return {std::move(schema), std::move(tree.shape), std::move(tree.answers)};
}

TrainedModel linear_model(Schema schema, Equation equation) {
    NumberAnswers answers;
    answers.add(std::move(equation));
    return {std::move(schema), Tree::one_leaf(), std::move(answers)};
}

}  // namespace id3

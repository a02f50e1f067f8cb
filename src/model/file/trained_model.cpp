#include "model/file/trained_model.hpp"

#include <set>

#include "model/shape/case.hpp"

namespace id3 {

std::vector<ColumnId> RegressionTree::used_columns() const {
    std::set<ColumnId> columns;
    for (NodeId node = 0; node < shape.size(); ++node) {
        if (!shape.is_leaf(node)) columns.insert(shape.split(node).column);
        if (!can_answer(shape, node)) continue;
        for (const Summand& summand : answers[node].formula.summands) columns.insert(summand.term.column);
    }
    return {columns.begin(), columns.end()};
}

std::size_t TrainedModel::training_rows() const {
    if (const auto* classes = std::get_if<ClassAnswers>(&answers)) return classes->rows(overall_answer);
    if (const auto* numbers = std::get_if<NumberAnswers>(&answers)) return numbers->rows(overall_answer);
    return linear().equation.rows;
}

std::vector<ColumnId> TrainedModel::used_columns() const {
    return visit([](const auto& kind) { return kind.used_columns(); });
}

TrainedModel tree_model(Schema schema, FittedTree tree) {
    return std::move(tree).hand_to([&](auto kind) {
        return TrainedModel{std::move(schema), std::move(kind.shape), std::move(kind.answers)};
    });
}

TrainedModel list_model(Schema schema, ClassList list) {
    return {std::move(schema), std::move(list.shape), std::move(list.answers)};
}

TrainedModel linear_model(Schema schema, Equation equation) {
    return {std::move(schema), Tree::one_leaf(), LinearAnswer(std::move(equation))};
}

}  // namespace id3

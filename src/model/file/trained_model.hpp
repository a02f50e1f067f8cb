// A whole model: the columns that it reads, where it sends a row, and what it answers there.
#pragma once

#include <variant>

#include "model/answer/class_list.hpp"
#include "model/answer/fitted_tree.hpp"
#include "model/answer/linear_answer.hpp"
#include "model/shape/shape.hpp"

namespace id3 {

// A TrainedModel seen with its kind of answers known. Like the next two, it only refers to the model.
struct Classifier {
    const Schema& schema;
    const Shape& shape;
    const ClassAnswers& answers;

    [[nodiscard]] const std::string& class_name(AnswerId answer) const {
        return schema.target.values[answers.label(answer)];
    }

    // Ascending, without repeats.
    [[nodiscard]] std::vector<ColumnId> used_columns() const { return shape.tested_columns(); }
};

struct RegressionTree {
    const Schema& schema;
    const Tree& shape;
    const NumberAnswers& answers;

    [[nodiscard]] double training_mean() const { return answers[overall_answer].mean; }
    [[nodiscard]] double estimate(AnswerId answer, const Cells& cells, std::size_t row) const {
        return answers[answer].formula.estimate(cells, row);
    }

    // In a test, or in a formula that some row could reach.
    [[nodiscard]] std::vector<ColumnId> used_columns() const;
};

struct LinearModel {
    const Schema& schema;
    const Tree& shape;  // one leaf
    const Equation& equation;
    const Predictor& predictor;

    [[nodiscard]] double training_mean() const { return equation.target_mean; }
    [[nodiscard]] std::vector<ColumnId> used_columns() const { return equation.design.used_columns(); }
};

struct TrainedModel {
    Schema schema{};
    Shape shape{};  // a list only with classes
    std::variant<ClassAnswers, NumberAnswers, LinearAnswer> answers{};

    [[nodiscard]] Classifier classifier() const { return view(std::get<ClassAnswers>(answers)); }
    [[nodiscard]] RegressionTree regression_tree() const { return view(std::get<NumberAnswers>(answers)); }
    [[nodiscard]] LinearModel linear() const { return view(std::get<LinearAnswer>(answers)); }

    [[nodiscard]] std::size_t training_rows() const;
    [[nodiscard]] std::vector<ColumnId> used_columns() const;

    // Calls `use` with whichever of the three this is.
    template <typename Use>
    decltype(auto) visit(const Use& use) const {  // NOLINT(modernize-use-nodiscard): `use` may return nothing
        return std::visit([&](const auto& kind) { return use(view(kind)); }, answers);
    }

    [[nodiscard]] Classifier view(const ClassAnswers& own) const { return {schema, shape, own}; }
    [[nodiscard]] RegressionTree view(const NumberAnswers& own) const { return {schema, shape.tree(), own}; }
    [[nodiscard]] LinearModel view(const LinearAnswer& own) const {
        return {schema, shape.tree(), own.equation, own.predictor};
    }
};

TrainedModel tree_model(Schema schema, FittedTree tree);
TrainedModel list_model(Schema schema, ClassList list);
TrainedModel linear_model(Schema schema, Equation equation);

}  // namespace id3

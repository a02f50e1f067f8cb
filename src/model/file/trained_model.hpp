// A whole model: the columns that it reads, where it sends a row, and what it answers there.
#pragma once

#include <variant>

#include "model/answer/class_tree.hpp"
#include "model/answer/number_answers.hpp"

namespace id3 {

// A TrainedModel seen with its kind of answers known. Like Regressor, it only refers to the model.
struct Classifier {
    const Schema& schema;
    const Tree& shape;
    const ClassAnswers& answers;

    [[nodiscard]] const std::string& class_name(AnswerId answer) const {
        return schema.target.values[answers.label(answer)];
    }

    // Ascending, without repeats.
    [[nodiscard]] std::vector<ColumnId> used_columns() const { return shape.tested_columns(); }
};

struct Regressor {
    const Schema& schema;
    const Tree& shape;
    const NumberAnswers& answers;

    // The equation for all the training rows, which is the whole of a linear model.
    [[nodiscard]] const Equation& overall() const { return answers.equation(overall_answer); }

    [[nodiscard]] std::vector<ColumnId> used_columns() const;
};

struct TrainedModel {
    Schema schema{};
    Tree shape{};
    std::variant<ClassAnswers, NumberAnswers> answers{};

    [[nodiscard]] Classifier classifier() const { return {schema, shape, std::get<ClassAnswers>(answers)}; }
    [[nodiscard]] Regressor regressor() const { return {schema, shape, std::get<NumberAnswers>(answers)}; }

    // Calls `use` with whichever of the two this is.
    template <typename Use>
    decltype(auto) visit(const Use& use) const {  // NOLINT(modernize-use-nodiscard): `use` may return nothing
        return std::holds_alternative<ClassAnswers>(answers) ? use(classifier()) : use(regressor());
    }
};

TrainedModel tree_model(Schema schema, ClassTree tree);

// One leaf, with an equation.
TrainedModel linear_model(Schema schema, Equation equation);

}  // namespace id3

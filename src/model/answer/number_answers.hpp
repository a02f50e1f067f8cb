// Answers that are numbers. Each is an equation, and a mean is one that has only its intercept.
#pragma once

#include "model/answer/equation.hpp"
#include "model/shape/answer_id.hpp"

namespace id3 {

class NumberAnswers {
public:
    // Takes the next AnswerId.
    void add(Equation equation);

    [[nodiscard]] const Equation& equation(AnswerId answer) const { return equations_[answer]; }
    [[nodiscard]] const Predictor& predictor(AnswerId answer) const { return predictors_[answer]; }
    [[nodiscard]] std::size_t rows(AnswerId answer) const { return equations_[answer].rows; }

    // By any of the equations. Ascending, without repeats.
    [[nodiscard]] std::vector<ColumnId> used_columns() const;

private:
    std::vector<Equation> equations_;
    std::vector<Predictor> predictors_;
};

}  // namespace id3

// The one answer of a linear model: its equation, ready to predict.
#pragma once

#include "model/answer/equation.hpp"

namespace id3 {

struct LinearAnswer {
    explicit LinearAnswer(Equation fitted) : equation(std::move(fitted)), predictor(equation) {}

    Equation equation;
    Predictor predictor;
};

}  // namespace id3

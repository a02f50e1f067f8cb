// A linear model beside its training rows, as SVG.
#pragma once

#include "model/answer/equation.hpp"
#include "text/output.hpp"

namespace id3 {

// The rows and the fitted curve if the model uses one numeric column, and otherwise predicted against actual.
void write_plot(Output& out, const Schema& schema, const Equation& equation, const Cells& cells);

}  // namespace id3

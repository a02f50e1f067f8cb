// A linear model beside its training rows, as SVG.
#pragma once

#include "model/answer/linear.hpp"
#include "text/output.hpp"

namespace id3 {

// The rows and the fitted curve if the model uses one numeric column, and otherwise predicted against actual.
void write_plot(Output& out, const LinearModel& model, const Cells& cells);

}  // namespace id3

// A linear model beside its training rows, as SVG.
#pragma once

#include "model/answer/equation.hpp"
#include "render/picture/chart.hpp"

namespace id3 {

// Each dot is an actual number and its estimate. The line is where a perfect model would put them all.
Chart agreement_chart(const Schema& schema, std::vector<Chart::Point> dots);

// The rows and the fitted curve if the model uses one numeric column, and otherwise predicted against actual.
void write_plot(Output& out, const Schema& schema, const Equation& equation, const Cells& cells);

}  // namespace id3

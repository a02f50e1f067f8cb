// A linear model as SQL, C or Python. Each does the arithmetic of Predictor, on centred and scaled columns.
#pragma once

#include "model/answer/linear.hpp"
#include "render/code/sql_syntax.hpp"
#include "text/output.hpp"

namespace id3 {

void write_sql(Output& out, const LinearModel& model, const SqlOptions& options);
void write_c(Output& out, const LinearModel& model);
void write_python(Output& out, const LinearModel& model);

}  // namespace id3

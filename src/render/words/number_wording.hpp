// A regression tree's answers in words. All of it is safe to print on a terminal.
#pragma once

#include "model/file/trained_model.hpp"

namespace id3 {

// An error or a spread, to three digits: "4.12", "5310".
std::string shown_error(double error);

// `price = -51.2`, `+ 12.9 × rooms`, `- 0.61 × poverty,`, `within 10.4 to 50`: a line may break between them.
std::vector<std::string> formula_parts(const Schema& schema, const Formula& formula);
std::string describe(const Schema& schema, const Formula& formula);

// "76 rows, sd 4.1", or with RMSE for a formula.
std::string describe_rows(const RegressionTree& model, AnswerId answer);

// A sentence, in parts as a formula is. Empty if no formula has a numeric column.
std::vector<std::string> stand_in_parts(const RegressionTree& model);

}  // namespace id3

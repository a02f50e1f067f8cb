// Measures a model that predicts numbers, on a file, which it streams, or on a hold-out.
#pragma once

#include <id3/input.hpp>

#include "evaluate/rule_errors.hpp"
#include "model/file/trained_model.hpp"
#include "run/evaluation_options.hpp"
#include "text/feedback.hpp"

namespace id3 {

RuleErrors evaluate_input(const RegressionTree& model, const Input& input, const Feedback& feedback,
                          const EvaluationOptions& options);

// Reads the file once for several models of one table. The notes are about the last of them.
std::vector<RegressionMetrics> evaluate_input(std::span<const LinearModel> models, const Input& input,
                                              const Feedback& feedback, const EvaluationOptions& options);

// For rows that were held out of the model's own table.
RuleErrors evaluate_cells(const RegressionTree& model, const Cells& cells, const Feedback& feedback);
std::vector<RegressionMetrics> evaluate_cells(std::span<const LinearModel> models, const Cells& cells,
                                              const Feedback& feedback);

// `model_does` begins the warning: "the rules do".
void warn_if_no_better_than_baseline(std::string_view model_does, const RegressionMetrics& metrics,
                                     const Feedback& feedback);

}  // namespace id3

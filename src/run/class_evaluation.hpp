// Measures a classifier on rows whose answers are known: a file, which it streams, or a hold-out.
#pragma once

#include <id3/input.hpp>

#include "evaluate/class_metrics.hpp"
#include "model/file/trained_model.hpp"
#include "run/evaluation_options.hpp"
#include "text/feedback.hpp"

namespace id3 {

ClassMetrics evaluate_input(const Classifier& model, const Input& input, const Feedback& feedback,
                            const EvaluationOptions& options);

// For rows that were held out of the model's own table.
ClassMetrics evaluate_cells(const Classifier& model, const Cells& cells, const Feedback& feedback);

void warn_if_no_better_than_baseline(const ClassMetrics& metrics, const Feedback& feedback);

}  // namespace id3

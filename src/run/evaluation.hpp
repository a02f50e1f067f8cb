// Measures any model on rows whose answers are known.
#pragma once

#include "evaluate/model_metrics.hpp"
#include "run/class_evaluation.hpp"

namespace id3 {

// Streams them.
ModelMetrics evaluate_input(const TrainedModel& model, const Input& input, const Feedback& feedback,
                            const EvaluationOptions& options);

// For rows of the model's own table.
ModelMetrics evaluate_cells(const TrainedModel& model, const Cells& cells, const Feedback& feedback);

}  // namespace id3

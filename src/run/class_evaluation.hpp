// Measures a classifier on rows whose answers are known: a file, which it streams, or a hold-out.
#pragma once

#include "evaluate/class_metrics.hpp"
#include "model/file/trained_model.hpp"
#include "text/feedback.hpp"

namespace id3 {

struct EvaluationOptions {
    std::optional<Weighting> weighting{};   // in place of the model's
    std::optional<std::string> positive{};  // likewise
    bool with_scatter = false;  // of numbers, for a plot; it costs a narrow file half as much time again
};

ClassMetrics evaluate_input(const Classifier& model, const Input& input, const Feedback& feedback,
                            const EvaluationOptions& options);

// For rows that were held out of the model's own table.
ClassMetrics evaluate_cells(const Classifier& model, const Cells& cells, const Feedback& feedback);

void warn_if_no_better_than_baseline(const ClassMetrics& metrics, const Feedback& feedback);

}  // namespace id3

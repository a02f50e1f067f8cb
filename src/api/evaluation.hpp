// Streams a file with known answers through a model.
#pragma once

#include "api/csv_input.hpp"
#include "evaluate/class_metrics.hpp"
#include "evaluate/regression_metrics.hpp"
#include "model/file/trained_model.hpp"
#include "text/feedback.hpp"

namespace id3 {

ClassMetrics evaluate_file(const Classifier& model, const CsvInput& input, const Feedback& feedback);
RegressionMetrics evaluate_file(const Regressor& model, const CsvInput& input, const Feedback& feedback);

// Reads the file once for several models of one table. The notes are about the last of them.
std::vector<RegressionMetrics> evaluate_file(std::span<const Regressor> models, const CsvInput& input,
                                             const Feedback& feedback);

void warn_if_no_better_than_baseline(const RegressionMetrics& metrics, const Feedback& feedback);
void warn_if_no_better_than_baseline(const ClassMetrics& metrics, const Feedback& feedback);

}  // namespace id3

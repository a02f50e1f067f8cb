// Asks a model of numbers about the one row of a query, with the notes that a person should see.
#pragma once

#include "model/file/trained_model.hpp"
#include "text/feedback.hpp"

namespace id3 {

double estimate_query(const RegressionTree& model, const Cells& cells, const Feedback& feedback);

// Throws if the estimate overflows.
double estimate_query(const LinearModel& model, const Cells& cells, const Feedback& feedback);

}  // namespace id3

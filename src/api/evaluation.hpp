// Streams a file with known answers through a model.
#pragma once

#include "api/csv_input.hpp"
#include "evaluate/scorecard.hpp"
#include "text/feedback.hpp"

namespace id3 {

Scorecard evaluate_file(const TreeModel& model, const CsvInput& input, const Feedback& feedback);

void warn_if_no_better_than_baseline(const Scorecard& card, const Feedback& feedback);

}  // namespace id3

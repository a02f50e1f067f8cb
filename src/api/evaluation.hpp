// Streams a file with known answers through a model.
#pragma once

#include "api/csv_input.hpp"
#include "evaluate/error_card.hpp"
#include "evaluate/scorecard.hpp"
#include "model/answer/linear.hpp"
#include "text/feedback.hpp"

namespace id3 {

Scorecard evaluate_file(const TreeModel& model, const CsvInput& input, const Feedback& feedback);
ErrorCard evaluate_file(const LinearModel& model, const CsvInput& input, const Feedback& feedback);

// Reads the file once for several models of one table. The notes are about the last of them.
std::vector<ErrorCard> evaluate_file(std::span<const LinearModel> models, const CsvInput& input,
                                     const Feedback& feedback);

void warn_if_no_better_than_baseline(const ErrorCard& card, const Feedback& feedback);
void warn_if_no_better_than_baseline(const Scorecard& card, const Feedback& feedback);

}  // namespace id3

// The answer for one row as `predict` prints it.
#pragma once

#include "model/file/trained_model.hpp"
#include "read/known/query.hpp"
#include "text/output.hpp"

namespace id3 {

struct AnswerStyle {
    bool is_json = false;
    bool with_shares = false;
    bool with_reasons = false;
};

void print_answer(Output& out, const TrainedModel& model, const Query& query, AnswerStyle style,
                  const Feedback& feedback);

}  // namespace id3

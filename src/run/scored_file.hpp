// Streams a file through a model, and writes each row with the model's answer.
#pragma once

#include <id3/input.hpp>

#include "model/file/trained_model.hpp"
#include "text/feedback.hpp"
#include "text/output.hpp"

namespace id3 {

enum class ScoredAs {
    csv,           // safe to open in a spreadsheet
    verbatim_csv,  // labels as they are, even if a spreadsheet would run them
    json_lines,
};

struct Scoring {
    ScoredAs style = ScoredAs::csv;
    bool with_shares = false;  // a column for each class
};

void write_scored_file(Output& out, const TrainedModel& model, const Input& input, Scoring scoring,
                       const Feedback& feedback);

}  // namespace id3

// How well a tree did on rows whose classes are known.
#pragma once

#include "evaluate/class_metrics.hpp"
#include "table/schema.hpp"
#include "text/json_writer.hpp"

namespace id3 {

// `occasion` ends the first line: "on test.csv".
void write_report(Output& out, const Schema& schema, const ClassMetrics& metrics, std::string_view occasion);

// Nothing, unless the rows that were measured seem to be the training rows.
void write_training_caveat(Output& out, const ClassAnswers& answers, const ClassMetrics& metrics);

void write_report_fields(JsonWriter& json, const ClassMetrics& metrics);

}  // namespace id3

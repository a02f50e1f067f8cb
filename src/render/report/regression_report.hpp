// How well a model of numbers did on rows whose answers are known.
#pragma once

#include "learn/linear/degree_trial.hpp"
#include "table/schema.hpp"
#include "text/json_writer.hpp"

namespace id3 {

// `occasion` ends the first line: "on test.csv".
void write_report(Output& out, const Schema& schema, const RegressionMetrics& metrics,
                  std::string_view occasion);
void write_report_fields(JsonWriter& json, const RegressionMetrics& metrics);

void write_degrees(Output& out, std::span<const DegreeTrial> trials);

// As an array.
void write_degrees(JsonWriter& json, std::span<const DegreeTrial> trials);

}  // namespace id3

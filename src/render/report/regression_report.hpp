// The errors of any model of numbers, and those of an equation degree by degree.
#pragma once

#include "learn/linear/degree_trial.hpp"
#include "render/document/document.hpp"
#include "table/schema.hpp"
#include "text/json_writer.hpp"

namespace id3 {

// `occasion` ends the first line: "on test.csv".
doc::Document report_of(const Schema& schema, const RegressionMetrics& metrics, std::string_view occasion);
void write_report_fields(JsonWriter& json, const RegressionMetrics& metrics);

doc::Table degree_table(std::span<const DegreeTrial> trials);

// As an array.
void write_degrees(JsonWriter& json, std::span<const DegreeTrial> trials);

}  // namespace id3

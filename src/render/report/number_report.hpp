// The errors of a model of numbers, and beside them each rule's own.
#pragma once

#include "evaluate/rule_errors.hpp"
#include "model/file/trained_model.hpp"
#include "render/document/document.hpp"
#include "text/json_writer.hpp"

namespace id3 {

// `occasion` ends the first line: "on test.csv".
doc::Document report_of(const TrainedModel& model, const RuleErrors& errors, std::string_view occasion);
void write_report_fields(JsonWriter& json, const Shape& shape, const RuleErrors& errors);

}  // namespace id3

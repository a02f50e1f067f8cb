// How well a tree did on rows whose classes are known.
#pragma once

#include "evaluate/scorecard.hpp"
#include "text/json_writer.hpp"

namespace id3 {

// `occasion` ends the first line: "on test.csv".
void write_report(Output& out, const Schema& schema, const Scorecard& card, std::string_view occasion);
void write_report_fields(JsonWriter& json, const Scorecard& card);

}  // namespace id3

// What `id3 drift` prints.
#pragma once

#include <id3/metrics.hpp>

#include "model/rule_set.hpp"
#include "render/document/document.hpp"
#include "text/json_writer.hpp"

namespace id3 {

doc::Document drift_report(const RuleSet& model, const DriftFigures& figures, std::string_view file);

void write_drift_fields(JsonWriter& json, const Schema& schema, const DriftFigures& figures);

}  // namespace id3

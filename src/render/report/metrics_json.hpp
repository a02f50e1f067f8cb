// How a model did on rows whose answers are known, for --json.
#pragma once

#include <id3/metrics.hpp>

#include "table/schema.hpp"
#include "text/json_writer.hpp"

namespace id3 {

void write_metrics_fields(JsonWriter& json, const Schema& schema, const Metrics& metrics);

}  // namespace id3

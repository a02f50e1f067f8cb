// How a model did on rows whose answers are known, for --json.
#pragma once

#include <id3/metrics.hpp>

#include "table/schema.hpp"
#include "text/json_writer.hpp"

namespace id3 {

// An interval is an array of its two ends.
std::optional<std::vector<double>> ends_of(const std::optional<Metrics::Range>& range);

void write_metrics_fields(JsonWriter& json, const Schema& schema, const Metrics& metrics);

}  // namespace id3

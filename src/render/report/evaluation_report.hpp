// All that `evaluate` prints.
#pragma once

#include "evaluate/model_metrics.hpp"
#include "model/file/trained_model.hpp"
#include "text/json_writer.hpp"

namespace id3 {

struct EvaluationReport {
    const ModelMetrics& metrics;
    const std::string& file_name;
};

void write_report(Output& out, const TrainedModel& model, const EvaluationReport& report);
void write_report_fields(JsonWriter& json, const TrainedModel& model, const EvaluationReport& report);

}  // namespace id3

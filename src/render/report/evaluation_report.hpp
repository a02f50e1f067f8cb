// All that `evaluate` prints.
#pragma once

#include "render/report/training_report.hpp"

namespace id3 {

struct EvaluationReport {
    const TreeMetrics& metrics;
    const std::string& file_name;
};

void write_report(Output& out, const TrainedModel& model, const EvaluationReport& report);
void write_report_fields(JsonWriter& json, const TrainedModel& model, const EvaluationReport& report);

}  // namespace id3

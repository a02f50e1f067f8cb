// All that `regress` prints: the worked solution, the equation, and how it and the lower degrees did.
#pragma once

#include "learn/linear/degree_trial.hpp"
#include "learn/linear/normal_equations.hpp"
#include "model/file/trained_model.hpp"
#include "render/report/occasions.hpp"
#include "text/json_writer.hpp"

namespace id3 {

struct EquationReport {
    Occasions occasions{};
    bool lists_degrees = false;
    std::vector<DegreeTrial> degrees{};  // with a test or folds: one for each, the model's own last
    std::optional<NormalEquations> steps{};
};

void write_report(Output& out, const TrainedModel& model, const EquationReport& report);
void write_report_fields(JsonWriter& json, const TrainedModel& model, const EquationReport& report);

}  // namespace id3

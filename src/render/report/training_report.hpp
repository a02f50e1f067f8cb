// All that `train` prints: the worked solution, the rules, what tuning chose, and how they did.
#pragma once

#include "evaluate/model_metrics.hpp"
#include "learn/list/train_list.hpp"
#include "learn/tree/train.hpp"
#include "model/file/trained_model.hpp"
#include "render/document/document.hpp"
#include "render/report/occasions.hpp"
#include "text/json_writer.hpp"

namespace id3 {

// How the model came about. Its own tree or list has moved into the TrainedModel.
using AnyTraining = std::variant<Training, ListTraining>;

// Of a tree or a list.
struct TrainingReport {
    std::shared_ptr<const AnyTraining> training;
    bool is_automatic = false;
    Occasions occasions{};
    std::optional<ModelMetrics> cross_validation{};
    std::optional<ModelMetrics> test{};
};

doc::Document tuning_of(const TrainedModel& model, const TrainingReport& report);

void write_report(Output& out, const TrainedModel& model, const TrainingReport& report);
void write_report_fields(JsonWriter& json, const TrainedModel& model, const TrainingReport& report);

}  // namespace id3

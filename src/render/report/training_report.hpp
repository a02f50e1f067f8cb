// All that `train` prints: the worked solution, the rules, what tuning chose, and how the tree did.
#pragma once

#include "evaluate/class_metrics.hpp"
#include "evaluate/rule_errors.hpp"
#include "learn/list/train_list.hpp"
#include "learn/tree/train.hpp"
#include "model/file/trained_model.hpp"
#include "render/document/document.hpp"
#include "render/report/report_scope.hpp"
#include "text/json_writer.hpp"

namespace id3 {

// Of the tree's kind.
using TreeMetrics = std::variant<ClassMetrics, RuleErrors>;

inline std::size_t rows_in(const TreeMetrics& metrics) {
    const auto* classes = std::get_if<ClassMetrics>(&metrics);
    return classes != nullptr ? classes->all.rows : std::get<RuleErrors>(metrics).all.rows();
}

// How the model came about. Its own tree or list has moved into the TrainedModel.
using AnyTraining = std::variant<Training, ListTraining>;

// Of a tree or a list.
struct TrainingReport {
    std::shared_ptr<const AnyTraining> training;
    bool is_automatic = false;
    Occasions occasions{};
    std::optional<TreeMetrics> cross_validation{};
    std::optional<TreeMetrics> test{};
};

doc::Document tuning_of(const TrainedModel& model, const TrainingReport& report);

void write_report(Output& out, const TrainedModel& model, const TrainingReport& report);
void write_report_fields(JsonWriter& json, const TrainedModel& model, const TrainingReport& report);

}  // namespace id3

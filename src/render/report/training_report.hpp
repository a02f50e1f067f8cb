// All that `train` prints: the worked solution, the rules, what tuning chose, and how the tree did.
#pragma once

#include "evaluate/class_metrics.hpp"
#include "evaluate/rule_errors.hpp"
#include "learn/list/train_list.hpp"
#include "learn/tree/train.hpp"
#include "model/file/trained_model.hpp"
#include "render/document/document.hpp"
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

struct TrainingReport {
    const TrainedModel& model;  // a tree or a list
    const AnyTraining& training;
    bool is_automatic = false;
    const std::optional<TreeMetrics>& cross_validation;
    std::size_t folds = 0;
    std::optional<TreeMetrics> test{};
    std::optional<std::string> test_file{};  // none for a hold-out
};

doc::Document tuning_of(const TrainingReport& report);

void write_report(Output& out, const TrainingReport& report);
void write_report_fields(JsonWriter& json, const TrainingReport& report);

}  // namespace id3

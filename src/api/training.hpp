// Trains a tree or a rule list on a dataset, with the notes that a person should see.
#pragma once

#include "api/aim_request.hpp"
#include "render/report/training_report.hpp"

namespace id3 {

struct TrainingRequest {
    TrainOptions options{};
    AimRequest aim{};
    std::optional<CsvInput> validation{};
    std::optional<std::size_t> folds{};
    Steps steps = Steps::skip;
    std::function<void(const TrainedModel&)> before_folds{};  // which may fail or be stopped
};

struct TrainingResult {
    TrainedModel model;
    AnyTraining training;
    std::optional<TreeMetrics> cross_validation;
};

TrainingResult run_training(const Dataset& data, const TrainingRequest& request, const Feedback& feedback);

}  // namespace id3

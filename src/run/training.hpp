// Trains a tree or a rule list on a dataset, with the notes that a person should see.
#pragma once

#include "render/report/training_report.hpp"
#include "run/aim_request.hpp"

namespace id3 {

// Throws for what is wrong whatever the table holds.
void check_options(const RuleOptions& options);

struct TrainingResult {
    TrainedModel model;
    AnyTraining training;
};

// What the model and its cross-validation share. It refers to the data and the feedback.
class TrainingRun {
public:
    TrainingRun(const Dataset& data, const RuleOptions& options, const Feedback& feedback);
    TrainingRun(const TrainingRun&) = delete;  // its context refers to its other members
    TrainingRun& operator=(const TrainingRun&) = delete;

    [[nodiscard]] TrainingResult train(Steps steps = Steps::skip) const;
    [[nodiscard]] ModelMetrics cross_validate(std::size_t folds) const;

private:
    [[nodiscard]] TrainingResult learn(Steps steps) const;

    const Dataset& data_;
    TrainOptions options_;
    const Feedback& feedback_;
    std::optional<Cells> validation_;
    Aim aim_;
    Features features_;
    Selection rows_;
    std::unique_ptr<const Loss> loss_;
    TrainingContext context_;
};

}  // namespace id3

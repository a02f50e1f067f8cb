// What a Fit tells of itself.
#include "api/internals.hpp"

namespace id3 {
namespace {

void take_sizes(const SizeTable& table, Tuning& tuning) {
    tuning.figure = static_cast<Tuning::Figure>(table.figure);
    for (const SizeTrial& size : table.sizes)
        tuning.sizes.push_back({size.rules, size.conditions, size.training, size.validated, size.chosen});
}

Tuning choices_of(const TrainingReport& report) {
    Tuning tuning;
    std::visit([&](const auto& training) { take_sizes(training.sizes, tuning); }, *report.training);
    const auto* tree = std::get_if<Training>(report.training.get());
    if (tree == nullptr) return tuning;
    const GrowOptions& grow = tree->recipe.grow;
    if (grow.leaves == Leaves::label) tuning.criterion = grow.criterion;
    tuning.splits = grow.splits;
    tuning.pruning = tree->recipe.pruning;
    tuning.searched = tree->search_trial && tree->search_trial->has_won;
    return tuning;
}

Tuning choices_of(const EquationReport& report) {
    const auto rmse_of = [](const std::optional<RegressionMetrics>& metrics) {
        return metrics ? std::optional(metrics->model().rmse) : std::nullopt;
    };
    Tuning tuning;
    for (const DegreeTrial& trial : report.degrees) {
        tuning.degrees.push_back({trial.degree, trial.terms, trial.training_rmse,
                                  rmse_of(trial.cross_validation), rmse_of(trial.test)});
    }
    return tuning;
}

}  // namespace

Fit::Fit(std::shared_ptr<const State> state) : state_(std::move(state)) {}

Model Fit::model() const {
    return state_->model;
}

const std::optional<Metrics>& Fit::cross_validation() const {
    return state_->cross_validation;
}

const std::optional<Metrics>& Fit::test() const {
    return state_->test;
}

Tuning Fit::tuning() const {
    return std::visit([](const auto& report) { return choices_of(report); }, state_->report);
}

const std::optional<std::string>& Fit::advice() const {
    return state_->advice;
}

}  // namespace id3

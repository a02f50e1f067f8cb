#include "render/page/findings.hpp"

#include "render/report/regression_report.hpp"

#include "text/phrase.hpp"

namespace id3 {
namespace {

std::vector<Measurement> unseen_trials(std::optional<TreeMetrics> test,
                                       std::optional<TreeMetrics> cross_validation,
                                       const Occasions& occasions) {
    const std::optional<std::string>& test_file = occasions.test_file;
    std::vector<Measurement> trials;
    if (test) {
        trials.push_back({test_file ? Measurement::Rows::file : Measurement::Rows::held_out, std::move(*test),
                          test_file.value_or("")});
    }
    if (cross_validation) {
        std::string name = occasions.name_of_folds(rows_in(*cross_validation));
        trials.push_back({Measurement::Rows::folds, std::move(*cross_validation), std::move(name)});
    }
    return trials;
}

}  // namespace

std::string Measurement::described() const {
    const std::size_t count = rows_in(metrics);
    switch (rows) {
        case Rows::held_out: return count_of(count, "held-out row");
        case Rows::file: return fmt::format("the {} of {}", count_of(count, "row"), name);
        case Rows::folds: return fmt::format("{} in {}", count_of(count, "row"), name);
        case Rows::training: break;
    }
    return "the " + count_of(count, "training row");
}

std::string_view Measurement::adjective() const {
    constexpr std::array<std::string_view, 4> adjectives{"held-out", "test", "cross-validated", "training"};
    return adjectives.at(static_cast<std::size_t>(rows));
}

std::vector<Measurement> measurements_of(const TrainingReport& report) {
    return unseen_trials(report.test, report.cross_validation, report.occasions);
}

std::vector<Measurement> measurements_of(const EquationReport& report) {
    if (report.degrees.empty()) return {};
    const auto as_metrics = [](const std::optional<RegressionMetrics>& metrics) {
        return metrics ? std::optional<TreeMetrics>(RuleErrors{*metrics}) : std::nullopt;
    };
    const DegreeTrial& own = report.degrees.back();
    return unseen_trials(as_metrics(own.test), as_metrics(own.cross_validation), report.occasions);
}

Findings findings_of(const TrainedModel& model, const TrainingReport& report) {
    return {.trials = measurements_of(report),
            .tuning = tuning_of(model, report),
            .sizes = std::visit([](const auto& training) { return training.sizes; }, *report.training)};
}

Findings findings_of(const TrainedModel& /*model*/, const EquationReport& report) {
    if (report.degrees.size() < 2) return {measurements_of(report)};
    return {.trials = measurements_of(report),
            .tuning = {degree_table(report.degrees)},
            .degrees = report.degrees};
}

Measurement training_trial(const Classifier& model) {
    return {Measurement::Rows::training,
            ClassMetrics({model.schema.target.values, model.answers.aim(),
                          model.answers.label(overall_answer), model.schema.is_weighted()},
                         training_outcomes(model.shape, model.answers))};
}

}  // namespace id3

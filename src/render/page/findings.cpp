#include "render/page/findings.hpp"

#include "render/report/regression_report.hpp"

#include "text/phrase.hpp"

namespace id3 {
namespace {

std::vector<Measurement> unseen_measurements(std::optional<ModelMetrics> test,
                                             std::optional<ModelMetrics> cross_validation,
                                             const Occasions& occasions) {
    const std::optional<std::string>& test_file = occasions.test_file;
    std::vector<Measurement> measurements;
    if (test) {
        measurements.push_back({test_file ? Measurement::Rows::file : Measurement::Rows::held_out,
                                std::move(*test), test_file.value_or("")});
    }
    if (cross_validation) {
        std::string name = occasions.name_of_folds(rows_in(*cross_validation));
        measurements.push_back({Measurement::Rows::folds, std::move(*cross_validation), std::move(name)});
    }
    return measurements;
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
    return unseen_measurements(report.test, report.cross_validation, report.occasions);
}

std::vector<Measurement> measurements_of(const EquationReport& report) {
    if (report.degrees.empty()) return {};
    const auto as_metrics = [](const std::optional<RegressionMetrics>& metrics) {
        return metrics ? std::optional<ModelMetrics>(RuleErrors{*metrics}) : std::nullopt;
    };
    const DegreeTrial& own = report.degrees.back();
    return unseen_measurements(as_metrics(own.test), as_metrics(own.cross_validation), report.occasions);
}

Findings findings_of(const TrainedModel& model, const TrainingReport& report) {
    return {.measurements = measurements_of(report),
            .tuning = tuning_of(model, report),
            .sizes = std::visit([](const auto& training) { return training.sizes; }, *report.training)};
}

Findings findings_of(const TrainedModel& /*model*/, const EquationReport& report) {
    if (report.degrees.size() < 2) return {measurements_of(report)};
    return {.measurements = measurements_of(report),
            .tuning = {degree_table(report.degrees)},
            .degrees = report.degrees};
}

Measurement training_measurement(const Classifier& model) {
    return {Measurement::Rows::training,
            ClassMetrics({model.schema.target.values, model.answers.aim(),
                          model.answers.label(overall_answer), model.schema.is_weighted()},
                         training_outcomes(model.shape, model.answers))};
}

}  // namespace id3

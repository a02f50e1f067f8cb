#include "render/page/findings.hpp"

#include "render/report/regression_report.hpp"
#include "render/report/report_scope.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

std::vector<Measurement> unseen_trials(std::optional<TreeMetrics> test,
                                       const std::optional<std::string>& test_file,
                                       std::optional<TreeMetrics> cross_validation, std::size_t folds) {
    std::vector<Measurement> trials;
    if (test) {
        trials.push_back({test_file ? Measurement::Rows::file : Measurement::Rows::held_out, std::move(*test),
                          test_file ? file_label(*test_file) : ""});
    }
    if (cross_validation) {
        std::string name = name_of_folds(folds, rows_in(*cross_validation));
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

Findings findings_of(const TrainingReport& report) {
    return {.trials = unseen_trials(report.test, report.test_file, report.cross_validation, report.folds),
            .tuning = tuning_of(report),
            .sizes = std::visit([](const auto& training) { return training.sizes; }, report.training)};
}

Findings findings_of(std::span<const DegreeTrial> degrees, const std::optional<std::string>& test_file,
                     std::size_t folds) {
    if (degrees.empty()) return {};
    const auto as_metrics = [](const std::optional<RegressionMetrics>& metrics) {
        return metrics ? std::optional<TreeMetrics>(RuleErrors{*metrics}) : std::nullopt;
    };
    const DegreeTrial& own = degrees.back();
    Findings findings{
        unseen_trials(as_metrics(own.test), test_file, as_metrics(own.cross_validation), folds)};
    if (degrees.size() == 1) return findings;
    findings.tuning = {degree_table(degrees)};
    findings.degrees.assign(degrees.begin(), degrees.end());
    return findings;
}

Measurement training_trial(const Classifier& model) {
    return {Measurement::Rows::training,
            ClassMetrics({model.schema.target.values, model.answers.aim(),
                          model.answers.label(overall_answer), model.schema.is_weighted()},
                         training_outcomes(model.shape, model.answers))};
}

}  // namespace id3

// The top of a report: what is predicted, how well, and whether that figure is fair.
#include "render/page/sections.hpp"

#include "render/report/metrics_report.hpp"
#include "render/rules/rules_text.hpp"
#include "render/words/answer_wording.hpp"

#include "render/words/wording.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

doc::Paragraph fairness_of(Measurement::Rows rows) {
    switch (rows) {
        case Measurement::Rows::held_out:
            return {
                "Those rows were unseen: they were set aside before training, so the figure is a fair guide "
                "to new ones.",
                doc::Tone::fair};
        case Measurement::Rows::folds:
            return {
                "Each row was unseen by the model that answered for it, which was learned in the same way "
                "from the other "
                "folds. So the figure is a fair guide to new rows.",
                doc::Tone::fair};
        case Measurement::Rows::file:
            return {
                "The figure is from a test file. If its rows were unseen in training, it is a fair guide to "
                "new ones.",
                doc::Tone::fair};
        case Measurement::Rows::training: break;
    }
    return {
        "No unseen rows were tried: this figure is from the training rows, so it flatters the model. "
        "For a fair one, train with --holdout 25% and --report.",
        doc::Tone::caution};
}

std::string rules_do(std::size_t rules, std::string_view verb) {
    return rules == 1 ? fmt::format("One rule {}s", verb)
                      : fmt::format("{} {}", count_of(rules, "rule"), verb);
}

std::string class_sentence(const RuleSet& model, const Measurement& measurement) {
    const Metrics& metrics = measurement.metrics;
    const std::size_t rules = model.shape.rule_count();
    const std::string target = shown(model.schema.target.name);
    if (metrics.auc) {
        return fmt::format(
            "{} rows by their rate of {} = {}, with an AUC of {} on {}, against 0.5 for guessing.",
            rules_do(rules, "rank"), target, shown(metrics.positive.value()), shown_score(*metrics.auc),
            measurement.described());
    }
    if (metrics.cost) {
        return fmt::format("{} {} at a cost of {} on {}, against {} for always answering {}.",
                           rules_do(rules, "predict"), target, shown_cost(*metrics.cost),
                           measurement.described(), shown_cost(metrics.baseline_cost.value()),
                           shown(model.class_name(overall_answer)));
    }
    return fmt::format("{} {} correctly for {} of {}, against {} for always answering {}.",
                       rules_do(rules, "predict"), target, percent(metrics.accuracy.value()),
                       measurement.described(), percent(metrics.baseline.value()),
                       shown(model.schema.target.values[majority(model.answers.counts(overall_answer))]));
}

doc::Document class_verdict(const RuleSet& model, std::span<const Measurement* const> measurements) {
    const Measurement& first = *measurements.front();
    doc::Document verdict{doc::Paragraph{class_sentence(model, first), doc::Tone::lead},
                          fairness_of(first.rows)};
    if (first.rows == Measurement::Rows::file && has_training_counts(model, first.metrics))
        verdict.back() = doc::Paragraph{std::string(training_counts_caveat), doc::Tone::caution};
    for (const Measurement* measurement : measurements) {
        doc::Table tiles = summary_table(model, *measurement);
        if (measurements.size() > 1) tiles.caption = "On " + measurement->described();
        verdict.emplace_back(std::move(tiles));
    }
    if (!model.answers.positive()) return verdict;
    if (!first.metrics.auc) {
        doc::add_paragraph(
            verdict,
            fmt::format("The ranking went untested, and has no AUC or curves: that needs rows both with and "
                        "without {}.",
                        shown_positive(model)),
            doc::Tone::caution);
    }
    const std::string reach =
        describe_reach(model, first.tests_the_rules() ? &first.metrics : nullptr, first.adjective());
    doc::add_paragraph(verdict, describe_average(model) + (reach.empty() ? "" : "\n") + reach);
    return verdict;
}

// What a model of numbers records of its errors on the training rows, which has no mean absolute error.
Metrics recorded_errors(const RuleSet& model) {
    Metrics metrics{.rows = model.training_rows()};
    if (model.linear) {
        const Equation& equation = model.linear->equation;
        metrics.rmse = equation.rmse;
        metrics.r2 = equation.r2;
        // The model keeps no spread of its target, and a perfect fit leaves no trace of it.
        constexpr double least_unexplained = 1e-12;
        if (1 - equation.r2 > least_unexplained)
            metrics.baseline_rmse = equation.rmse / std::sqrt(1 - equation.r2);
        return metrics;
    }
    long double squares = 0;  // a long double, for its range
    for (const AnswerId rule : model.shape.leaves()) {
        const long double rmse = model.answers.number(rule).rmse;
        squares += rmse * rmse * model.answers.coverage(rule);
    }
    const double sd = model.answers.number(overall_answer).sd;
    metrics.rmse = static_cast<double>(std::sqrt(squares));
    metrics.baseline_rmse = sd;
    if (sd > 0) metrics.r2 = 1 - std::pow(*metrics.rmse / sd, 2);
    return metrics;
}

doc::Table error_tiles(const Metrics& metrics) {
    doc::Table table{.alignments = "lrl", .look = doc::Look::tiles};
    table.add(
        {"RMSE", shown_error(metrics.rmse.value()), "the typical error, in which large ones count for more"});
    if (metrics.baseline_rmse)
        table.add({"Baseline", shown_error(*metrics.baseline_rmse),
                   "the RMSE of always answering the training mean"});
    if (metrics.mae) {
        table.add(
            {"MAE", shown_error(*metrics.mae),
             "the mean error, against " + shown_error(metrics.baseline_mae.value()) + " for the baseline"});
    }
    if (metrics.r2)
        table.add({"R²", shown_score(*metrics.r2), "1 is perfect, and 0 no better than one fixed answer"});
    return table;
}

std::string number_sentence(const RuleSet& model, const Measurement& measurement,
                            const Disclosure& disclosure) {
    std::string against;
    if (const auto baseline = measurement.metrics.baseline_rmse) {
        against = fmt::format(", against {} for always answering the mean", shown_error(*baseline));
        if (disclosure.shows_figures(overall_answer))
            against += ", " + format_number(rounded_mean(model.training_mean(), *baseline));
    }
    return fmt::format("{} {} with a typical error (RMSE) of {} on {}{}.",
                       model.linear ? "An equation predicts" : rules_do(model.shape.rule_count(), "predict"),
                       shown(model.schema.target.name), shown_error(measurement.metrics.rmse.value()),
                       measurement.described(), against);
}

bool has_training_mean(const RuleSet& model, const Metrics& metrics) {
    return metrics.rows == model.training_rows() &&
           std::abs(metrics.mean.value() - model.training_mean()) <= 1e-3 * metrics.baseline_rmse.value();
}

doc::Document number_verdict(const RuleSet& model, std::span<const Measurement* const> measurements,
                             const Disclosure& disclosure) {
    const Measurement& first = *measurements.front();
    doc::Document verdict{doc::Paragraph{number_sentence(model, first, disclosure), doc::Tone::lead},
                          fairness_of(first.rows)};
    if (first.rows == Measurement::Rows::file && has_training_mean(model, first.metrics)) {
        verdict.back() = doc::Paragraph{
            "The file has the training table's size and mean. If it is that table, these figures flatter the "
            "model.",
            doc::Tone::caution};
    }
    for (const Measurement* measurement : measurements) {
        doc::Table tiles = error_tiles(measurement->metrics);
        if (measurements.size() > 1) tiles.caption = "On " + measurement->described();
        verdict.emplace_back(std::move(tiles));
    }
    return verdict;
}

}  // namespace

doc::Document verdict_on(const RuleSet& model, std::span<const Measurement* const> measurements,
                         const Disclosure& disclosure) {
    if (model.has_classes()) return class_verdict(model, measurements);
    if (!measurements.empty()) return number_verdict(model, measurements, disclosure);
    const Measurement recorded{Measurement::Rows::training, recorded_errors(model)};
    return number_verdict(model, std::array{&recorded}, disclosure);
}

}  // namespace id3

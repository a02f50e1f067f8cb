#include "render/page/verdict.hpp"

#include "render/model/ranked_rules.hpp"
#include "render/report/class_report.hpp"
#include "render/words/aim_wording.hpp"

#include "render/words/number_wording.hpp"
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

std::string class_sentence(const Classifier& model, const Measurement& measurement) {
    const ClassMetrics& metrics = measurement.classes();
    const std::size_t rules = model.shape.rule_count();
    const std::string target = shown(model.schema.target.name);
    if (const auto auc = metrics.auc()) {
        return fmt::format(
            "{} rows by their rate of {} = {}, with an AUC of {} on {}, against 0.5 for guessing.",
            rules_do(rules, "rank"), target, shown(metrics.labels[metrics.positive.value()]),
            shown_score(*auc), measurement.described());
    }
    if (const auto& cost = metrics.cost) {
        return fmt::format("{} {} at a cost of {} on {}, against {} for always answering {}.",
                           rules_do(rules, "predict"), target, shown_cost(cost->model),
                           measurement.described(), shown_cost(cost->baseline),
                           shown(model.class_name(overall_answer)));
    }
    return fmt::format("{} {} correctly for {} of {}, against {} for always answering {}.",
                       rules_do(rules, "predict"), target, percent(metrics.accuracy()),
                       measurement.described(), percent(metrics.baseline()),
                       shown(model.schema.target.values[majority(model.answers.counts(overall_answer))]));
}

Tried tried_on(Measurement::Rows rows) {
    if (rows == Measurement::Rows::training) return Tried::training;
    return rows == Measurement::Rows::folds ? Tried::procedure : Tried::model;
}

// A model's own record of its training rows has no mean absolute errors.
struct NumberScore {
    Measurement::Rows kind = Measurement::Rows::training;
    std::string rows{};
    Errors model{};
    std::optional<Errors> baseline{};
    bool has_mae = false;
};

// What the verdict needs of a regression tree or a linear model.
struct NumberSubject {
    std::string predicts;  // "7 rules predict price"
    std::size_t rows = 0;
    double mean = 0;
    Errors errors{};
    std::optional<double> sd{};
    bool shows_mean = true;
};

doc::Table tiles_of(const NumberScore& score) {
    doc::Table table{.alignments = "lrl", .look = doc::Look::tiles};
    table.add(
        {"RMSE", shown_error(score.model.rmse), "the typical error, in which large ones count for more"});
    if (score.baseline)
        table.add({"Baseline", shown_error(score.baseline->rmse),
                   "the RMSE of always answering the training mean"});
    if (score.has_mae) {
        table.add(
            {"MAE", shown_error(score.model.mae),
             "the mean error, against " + shown_error(score.baseline.value().mae) + " for the baseline"});
    }
    if (const auto r2 = score.model.r2)
        table.add({"R²", shown_score(*r2), "1 is perfect, and 0 no better than one fixed answer"});
    return table;
}

bool has_training_mean(const NumberSubject& subject, const RegressionMetrics& metrics) {
    return metrics.rows() == subject.rows &&
           std::abs(metrics.mean() - subject.mean) <= 1e-3 * metrics.baseline().rmse;
}

doc::Document number_verdict(const NumberSubject& subject, std::span<const Measurement> measurements) {
    std::vector<NumberScore> scores;
    for (const Measurement& measurement : measurements)
        scores.push_back({measurement.rows, measurement.described(), measurement.errors().all.model(),
                          measurement.errors().all.baseline(), true});
    if (scores.empty()) {
        scores.push_back({.rows = "the " + count_of(subject.rows, "training row"), .model = subject.errors});
        if (subject.sd) scores.back().baseline = Errors{*subject.sd};
    }

    const NumberScore& first = scores.front();
    std::string against;
    if (const auto& baseline = first.baseline) {
        against = fmt::format(", against {} for always answering the mean", shown_error(baseline->rmse));
        if (subject.shows_mean) against += ", " + format_number(rounded_mean(subject.mean, baseline->rmse));
    }
    doc::Document verdict{
        doc::Paragraph{fmt::format("{} with a typical error (RMSE) of {} on {}{}.", subject.predicts,
                                   shown_error(first.model.rmse), first.rows, against),
                       doc::Tone::lead},
        fairness_of(first.kind)};
    if (first.kind == Measurement::Rows::file &&
        has_training_mean(subject, measurements.front().errors().all)) {
        verdict.back() = doc::Paragraph{
            "The file has the training table's size and mean. If it is that table, these figures flatter the "
            "model.",
            doc::Tone::caution};
    }
    for (const NumberScore& score : scores) {
        doc::Table tiles = tiles_of(score);
        if (scores.size() > 1) tiles.caption = "On " + score.rows;
        verdict.emplace_back(std::move(tiles));
    }
    return verdict;
}

}  // namespace

doc::Document verdict_on(const Classifier& model, std::span<const Measurement> measurements,
                         const Disclosure& /*disclosure*/) {
    const Measurement& first = measurements.front();
    doc::Document verdict{doc::Paragraph{class_sentence(model, first), doc::Tone::lead},
                          fairness_of(first.rows)};
    if (first.rows == Measurement::Rows::file && has_training_counts(model.answers, first.classes()))
        verdict.back() = doc::Paragraph{std::string(training_counts_caveat), doc::Tone::caution};
    for (const Measurement& measurement : measurements) {
        doc::Table tiles = summary_table(model, measurement.classes(), tried_on(measurement.rows));
        if (measurements.size() > 1) tiles.caption = "On " + measurement.described();
        verdict.emplace_back(std::move(tiles));
    }
    if (!model.answers.aim().positive) return verdict;
    if (!first.classes().auc()) {
        verdict.emplace_back(doc::Paragraph{fmt::format("The ranking went untested, and has no AUC or "
                                                        "curves: that needs rows both with and without {}.",
                                                        shown_positive(model)),
                                            doc::Tone::caution});
    }
    const bool is_by_rule = tried_on(first.rows) == Tried::model;
    const std::string reach =
        describe_reach(model, is_by_rule ? first.classes().outcomes.by_rule : std::span<const RuleOutcome>(),
                       first.adjective());
    verdict.emplace_back(doc::Paragraph{describe_average(model) + (reach.empty() ? "" : "\n") + reach});
    return verdict;
}

doc::Document verdict_on(const RegressionTree& model, std::span<const Measurement> measurements,
                         const Disclosure& disclosure) {
    const NumberAnswer& all = model.answers[overall_answer];
    long double squares = 0;  // a long double, for its range
    for (const NodeId leaf : model.shape.leaves()) {
        const NumberAnswer& own = model.answers[leaf];
        squares += static_cast<long double>(own.rmse) * own.rmse * share_of(own.amount, all.amount);
    }
    Errors errors{static_cast<double>(std::sqrt(squares))};
    if (all.sd > 0) errors.r2 = 1 - std::pow(errors.rmse / all.sd, 2);
    const std::string predicts =
        rules_do(model.shape.rule_count(), "predict") + " " + shown(model.schema.target.name);
    return number_verdict(
        {predicts, all.amount.rows, all.mean, errors, all.sd, disclosure.shows_figures(overall_answer)},
        measurements);
}

doc::Document verdict_on(const LinearModel& model, std::span<const Measurement> measurements,
                         const Disclosure& /*disclosure*/) {
    const Equation& equation = model.equation;
    // The model keeps no spread of its target, and a perfect fit leaves no trace of it.
    constexpr double least_unexplained = 1e-12;
    const auto sd = 1 - equation.r2 > least_unexplained
                        ? std::optional(equation.rmse / std::sqrt(1 - equation.r2))
                        : std::nullopt;
    const std::string predicts = "An equation predicts " + shown(model.schema.target.name);
    return number_verdict(
        {predicts, equation.rows, equation.target_mean, {.rmse = equation.rmse, .r2 = equation.r2}, sd},
        measurements);
}

}  // namespace id3

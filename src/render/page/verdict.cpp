// The top of a report: what is predicted, how well, and whether that figure is fair.
#include "render/page/sections.hpp"

#include "render/report/metrics_report.hpp"
#include "render/rules/rules_text.hpp"
#include "render/words/answer_wording.hpp"

#include "render/words/wording.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"
#include "text/wide_numbers.hpp"

namespace id3 {
namespace {

std::string why_it_is_fair(const Measurement& measurement) {
    const std::optional<Metrics::Split>& split = measurement.metrics.split;
    if (!split)
        return "The figure is from a test file. If its rows were unseen in training, it is a fair guide to "
               "new ones.";
    const std::string how = measurement.described_split();
    if (split->group)
        return fmt::format("{}\nSo the figure is a fair guide to new values of {}.", how,
                           shown(*split->group));
    if (split->from) return how + "\nSo the figure is a fair guide to the rows that come next.";
    const char* const unseen =
        measurement.rows == Measurement::Rows::held_out
            ? "Those rows were unseen: they were set aside before training, so the figure is a fair guide to "
              "new ones."
            : "Each row was unseen by the model that answered for it, which was learned in the same way from "
              "the other folds. So the figure is a fair guide to new rows.";
    return fmt::format(
        "{}{}{}\nIf one person has several rows, it holds for new people only when tested with {}.", how,
        how.empty() ? "" : "\n", unseen, option::group.flag);
}

bool has_training_mean(const RuleSet& model, const Metrics& metrics) {
    return metrics.rows == model.training_rows() &&
           std::abs(metrics.mean.value() - model.training_mean()) <= 1e-3 * metrics.baseline_rmse.value();
}

// Empty unless the rows were the training rows, or may well be.
std::string_view why_it_flatters(const RuleSet& model, const Measurement& measurement) {
    if (measurement.rows == Measurement::Rows::training)
        return "No unseen rows were tried: this figure is from the training rows, so it flatters the model. "
               "For a fair one, train with --holdout 25% and --report.";
    if (measurement.rows != Measurement::Rows::file) return "";
    if (model.has_classes())
        return has_training_counts(model, measurement.metrics) ? training_counts_caveat : "";
    return has_training_mean(model, measurement.metrics)
               ? "The file has the training table's size and mean. If it is that table, these figures "
                 "flatter the model."
               : "";
}

// The page reassures only if nothing speaks against the figure.
doc::Document banners_for(const RuleSet& model, const Measurement& measurement, std::span<const Note> notes) {
    doc::Document banners;
    for (const Note& note : notes) {
        if (undermines_figures(note))
            doc::add_paragraph(banners, "Warning: " + printable(note.text), doc::Tone::caution);
    }
    doc::add_paragraph(banners, std::string(why_it_flatters(model, measurement)), doc::Tone::caution);
    if (measurement.metrics.positive && !measurement.metrics.auc) {
        doc::add_paragraph(banners,
                           fmt::format("The ranking went untested, and has no AUC or curves: that needs rows "
                                       "both with and without {}.",
                                       shown_positive(model)),
                           doc::Tone::caution);
    }
    if (banners.empty()) return {doc::Paragraph{why_it_is_fair(measurement), doc::Tone::fair}};
    doc::add_paragraph(banners, measurement.described_split());
    return banners;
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

doc::Paragraph remark_on_ranking(const RuleSet& model, const Measurement& first) {
    const std::string reach =
        describe_reach(model, first.tests_the_rules() ? &first.metrics : nullptr, first.adjective());
    return {describe_average(model, &first.metrics, first.adjective()) + (reach.empty() ? "" : "\n") + reach};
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
    WideFloat squares = 0;
    for (const AnswerId rule : model.shape.leaves()) {
        const WideFloat rmse = model.answers.number(rule).rmse;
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

}  // namespace

bool undermines_figures(const Note& note) {
    using enum Note::Code;
    return note.code == target_leakage || note.code == target_shift || note.code == seen_groups;
}

doc::Document verdict_on(const RuleSet& model, const Results& results, const Disclosure& disclosure) {
    std::vector<const Measurement*> measurements = results.measurements();
    Measurement recorded;
    if (measurements.empty()) {
        recorded.metrics = recorded_errors(model);
        measurements.push_back(&recorded);
    }
    const Measurement& first = *measurements.front();
    doc::Document verdict{doc::Paragraph{
        model.has_classes() ? class_sentence(model, first) : number_sentence(model, first, disclosure),
        doc::Tone::lead}};
    doc::append(verdict, banners_for(model, first, results.origin.notes));
    for (const Measurement* measurement : measurements) {
        doc::Table tiles =
            model.has_classes() ? summary_table(model, *measurement) : error_tiles(measurement->metrics);
        if (measurements.size() > 1) tiles.caption = "On " + measurement->described();
        verdict.emplace_back(std::move(tiles));
    }
    if (model.answers.positive()) verdict.emplace_back(remark_on_ranking(model, first));
    doc::append(verdict,
                by_value_table(first.metrics, disclosure.allows_mean_of(1) ? 0 : Disclosure::least_rows));
    return verdict;
}

}  // namespace id3

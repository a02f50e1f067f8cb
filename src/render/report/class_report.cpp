#include "render/report/class_report.hpp"

#include "render/report/rule_report.hpp"
#include "render/words/aim_wording.hpp"
#include "render/words/wording.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

constexpr std::size_t most_classes_in_matrix = 30;
constexpr std::size_t most_mistakes_listed = 20;

// Those that occur among the true classes or the answers.
std::vector<ClassId> classes_met(const ClassMetrics& metrics) {
    std::vector<ClassId> met;
    for (ClassId label = 0; label < metrics.classes.size(); ++label) {
        if (metrics.classes[label].actual.rows + metrics.classes[label].predicted.rows > 0)
            met.push_back(label);
    }
    return met;
}

doc::Table matrix_table(const ClassMetrics& metrics, std::span<const ClassId> classes) {
    doc::Table table{.headings = {"actual \\ predicted"}, .alignments = "lr", .look = doc::Look::matrix};
    for (const ClassId actual : classes) {
        table.headings.push_back(shown(metrics.labels[actual]));
        std::vector<doc::Cell> cells{shown(metrics.labels[actual])};
        for (const ClassId predicted : classes) {
            const Amount amount = metrics.outcomes.confusion.at(actual, predicted);
            cells.emplace_back(std::to_string(amount.rows));
            if (amount.rows > 0) cells.back().bar = share_of(amount, metrics.classes[actual].actual);
        }
        table.add(std::move(cells));
    }
    return table;
}

doc::Table commonest_mistakes(const ClassMetrics& metrics) {
    std::vector<std::tuple<std::int64_t, ClassId, ClassId>> mistakes;
    for (const auto& [actual, predicted, amount] : metrics.outcomes.confusion.cells()) {
        if (actual != predicted)
            mistakes.emplace_back(-static_cast<std::int64_t>(amount.rows), actual, predicted);
    }
    std::ranges::sort(mistakes);
    mistakes.resize(std::min(mistakes.size(), most_mistakes_listed));
    doc::Table table{"The commonest mistakes (--json has the whole confusion matrix)",
                     {"actual", "predicted", "rows"},
                     "llr"};
    for (const auto& [minus_rows, actual, predicted] : mistakes)
        table.add(
            {shown(metrics.labels[actual]), shown(metrics.labels[predicted]), std::to_string(-minus_rows)});
    return table;
}

}  // namespace

doc::Table confusion_table(const ClassMetrics& metrics) {
    const std::vector<ClassId> classes = classes_met(metrics);
    return classes.size() <= most_classes_in_matrix ? matrix_table(metrics, classes)
                                                    : commonest_mistakes(metrics);
}

doc::Table class_score_table(const ClassMetrics& metrics) {
    const auto cell = [](std::optional<double> share) { return share ? percent(*share) : "-"; };
    doc::Table table{.headings = {"class", "rows", "precision", "recall", "F1"}, .alignments = "lr"};
    for (const ClassId label : classes_met(metrics)) {
        const ClassScore& score = metrics.classes[label];
        table.add({shown(metrics.labels[label]), std::to_string(score.actual.rows), cell(score.precision()),
                   cell(score.recall()), cell(score.f1())});
    }
    return table;
}

// What was asked for comes first.
doc::Table summary_table(const Classifier& model, const ClassMetrics& metrics, Tried tried) {
    doc::Table table{.alignments = "lrl", .look = doc::Look::tiles};
    if (const auto& ranking = metrics.ranking) {
        const auto auc = metrics.auc();
        const std::string positive = shown_class(model.schema, metrics.positive.value());
        table.add({"AUC", auc ? shown_score(*auc) : "-",
                   fmt::format("the chance that a row with {} ranks above one without; guessing gives 0.5",
                               positive)});
        table.add({"Brier score", shown_score(ranking->brier(), 4),
                   "the mean squared error of the rates; 0 is perfect"});
    }
    if (const auto& cost = metrics.cost) {
        table.add({"Cost", shown_cost(cost->model),
                   fmt::format("against {} for always answering {}", shown_cost(cost->baseline),
                               shown(model.class_name(overall_answer)))});
    }
    const Interval interval = metrics.interval();
    table.add({"Accuracy", percent(metrics.accuracy()),
               tried == Tried::training
                   ? "on the rows that it learned from"
                   : fmt::format("95% interval {} to {}", percent(interval.low), percent(interval.high))});
    table.add({"Baseline", percent(metrics.baseline()), "always answering the training majority"});
    if (tried != Tried::training)
        table.add({"Fallbacks", with_commas(metrics.fallbacks), "rows that no numbered rule covers"});
    if (metrics.is_weighted) table.note = "Shares and scores go by weight, and counts are of rows.";
    return table;
}

doc::Document report_of(const Classifier& model, const ClassMetrics& metrics, std::string_view occasion,
                        Tried tried) {
    doc::Document report{
        doc::Paragraph{fmt::format("{} {}: {} of {} correct", shown(model.schema.target.name), occasion,
                                   with_commas(metrics.correct.rows), with_commas(metrics.all.rows))},
        summary_table(model, metrics, tried)};
    if (metrics.ranking) {
        report.emplace_back(gains_table(tried == Tried::model ? &model : nullptr, metrics));
    } else if (tried == Tried::model) {
        report.emplace_back(accuracy_table(model, metrics));
    }
    doc::append(report, {confusion_table(metrics), class_score_table(metrics)});
    return report;
}

bool has_training_counts(const ClassAnswers& answers, const ClassMetrics& metrics) {
    const auto is_matched = [&](const ClassCount& count) {
        return metrics.classes[count.label].actual.rows == count.rows;
    };
    return metrics.all.rows == answers.rows(overall_answer) &&
           std::ranges::all_of(answers.counts(overall_answer), is_matched);
}

void write_report_fields(JsonWriter& json, const Classifier& model, const ClassMetrics& metrics,
                         Tried tried) {
    const Interval interval = metrics.interval();
    json.field("rows", metrics.all.rows);
    json.field("correct", metrics.correct.rows);
    if (metrics.is_weighted) json.field("weight", metrics.all.weight);
    json.field("accuracy", metrics.accuracy());
    json.field("interval", std::vector{interval.low, interval.high});
    json.field("baseline", metrics.baseline());
    json.field("fallback_rows", metrics.fallbacks);
    if (metrics.cost) {
        json.field("cost", metrics.cost->model);
        json.field("baseline_cost", metrics.cost->baseline);
    }
    if (metrics.ranking) {
        json.field("positive", metrics.labels[metrics.positive.value()]);
        json.field("auc", metrics.auc());
        json.field("brier", metrics.ranking->brier());
    }
    json.key("confusion").object([&] {
        json.field("labels", metrics.labels);
        json.key("counts").array([&] {
            std::vector<std::size_t> row(metrics.labels.size());
            for (ClassId actual = 0; actual < row.size(); ++actual) {
                for (ClassId predicted = 0; predicted < row.size(); ++predicted)
                    row[predicted] = metrics.outcomes.confusion.at(actual, predicted).rows;
                json.value(row);
            }
        });
    });
    json.key("per_class").array([&] {
        for (ClassId label = 0; label < metrics.labels.size(); ++label) {
            const ClassScore& score = metrics.classes[label];
            json.object([&] {
                json.field("class", metrics.labels[label]);
                json.field("rows", score.actual.rows);
                json.field("precision", score.precision());
                json.field("recall", score.recall());
                json.field("f1", score.f1());
            });
        }
    });
    write_rule_fields(json, tried == Tried::model ? &model : nullptr, metrics);
}

}  // namespace id3

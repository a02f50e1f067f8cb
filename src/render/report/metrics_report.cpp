#include "render/report/metrics_report.hpp"

#include <algorithm>
#include <map>

#include "render/words/answer_wording.hpp"
#include "render/words/wording.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

constexpr std::size_t most_classes_in_matrix = 30;
constexpr std::size_t most_mistakes_listed = 20;
constexpr std::size_t most_rules_shown = 30;

std::string percent_if_any(std::optional<double> share) {
    return share ? percent(*share) : "-";
}

// Whether the class occurs among the true classes or the answers.
bool occurs(const Metrics::Class& each) {
    return each.precision || each.recall;
}

// Calls `use` with each class in turn, and with how many of its rows were answered as each class.
void for_each_matrix_row(const Metrics& metrics,
                         const std::function<void(const Metrics::Class&, std::span<const Amount>)>& use) {
    std::map<std::string_view, std::size_t> places;
    for (const Metrics::Class& each : metrics.per_class) places.emplace(each.name, places.size());
    auto cell = metrics.confusion.begin();
    for (const Metrics::Class& actual : metrics.per_class) {
        std::vector<Amount> row(places.size());
        for (; cell != metrics.confusion.end() && cell->actual == actual.name; ++cell)
            row[places.at(cell->predicted)] = {cell->rows, cell->weight};
        use(actual, row);
    }
}

doc::Table matrix_table(const Metrics& metrics) {
    doc::Table table{.headings = {"actual \\ predicted"}, .alignments = "lr", .look = doc::Look::matrix};
    for_each_matrix_row(metrics, [&](const Metrics::Class& actual, std::span<const Amount> row) {
        if (!occurs(actual)) return;
        table.headings.push_back(shown(actual.name));
        std::vector<doc::Cell> cells{shown(actual.name)};
        for (std::size_t predicted = 0; predicted < row.size(); ++predicted) {
            if (!occurs(metrics.per_class[predicted])) continue;
            cells.emplace_back(std::to_string(row[predicted].rows));
            if (row[predicted].rows > 0)
                cells.back().bar = share_of(row[predicted], {actual.rows, actual.weight});
        }
        table.add(std::move(cells));
    });
    return table;
}

doc::Table commonest_mistakes(const Metrics& metrics) {
    std::vector<Metrics::ConfusionCell> mistakes = metrics.confusion;
    std::erase_if(mistakes, [](const Metrics::ConfusionCell& cell) { return cell.actual == cell.predicted; });
    std::ranges::stable_sort(mistakes, std::greater{}, &Metrics::ConfusionCell::rows);
    mistakes.resize(std::min(mistakes.size(), most_mistakes_listed));
    doc::Table table{"The commonest mistakes (--json has the whole confusion matrix)",
                     {"actual", "predicted", "rows"},
                     "llr"};
    for (const Metrics::ConfusionCell& cell : mistakes)
        table.add({shown(cell.actual), shown(cell.predicted), std::to_string(cell.rows)});
    return table;
}

// Each rule's figures in training and on these rows. Of too many rules, it takes those with the most rows.
doc::Table by_rule_table(const RuleSet& model, std::vector<Metrics::ByRule> rules) {
    doc::Table table{"", {"rule", "training rows", "mean", "RMSE", "these rows", "mean", "RMSE"}, "r"};
    if (model.has_classes())
        table = {"", {"rule", "answer", "training rows", "right", "these rows", "right"}, "rlr"};
    if (rules.size() > most_rules_shown) {
        table.caption = fmt::format("The {} rules that took the most rows (--json has all {})",
                                    most_rules_shown, with_commas(rules.size()));
        std::ranges::stable_sort(rules, std::greater{}, &Metrics::ByRule::rows);
        rules.resize(most_rules_shown);
        std::ranges::sort(rules, {}, &Metrics::ByRule::rule);
    }
    const std::vector<AnswerId> answers = model.shape.leaves();
    for (const Metrics::ByRule& met : rules) {
        const AnswerId answer = answers[met.rule - 1];
        const std::string training_rows = with_commas(model.answers.rows(answer));
        if (model.has_classes()) {
            const Amount correct{met.correct.value(), met.correct_weight.value()};
            table.add({std::to_string(met.rule), shown(model.class_name(answer)), training_rows,
                       percent(model.answers.confidence(answer)), with_commas(met.rows),
                       met.rows == 0 ? "-" : percent(share_of(correct, {met.rows, met.weight}))});
        } else {
            const NumberAnswer& trained = model.answers.number(answer);
            table.add({std::to_string(met.rule), training_rows, format_number(trained.mean),
                       shown_error(trained.rmse), with_commas(met.rows),
                       met.mean ? format_number(rounded_mean(*met.mean, trained.sd + met.rmse.value())) : "-",
                       met.rmse ? shown_error(*met.rmse) : "-"});
        }
    }
    return table;
}

doc::Table error_table(const Metrics& metrics) {
    doc::Table table{.headings = {"", "RMSE", "MAE", "R²"}, .alignments = "lrrrl"};
    table.add({"Model", shown_amount(metrics.rmse.value()), shown_amount(metrics.mae.value()),
               shown_r2(metrics.r2), ""});
    table.add({"Baseline", shown_amount(metrics.baseline_rmse.value()),
               shown_amount(metrics.baseline_mae.value()), shown_r2(metrics.baseline_r2),
               "always answering the training mean"});
    return table;
}

void write_class_metrics(JsonWriter& json, const Metrics& metrics) {
    json.field("correct", metrics.correct);
    if (metrics.weighted) json.field("weight", metrics.weight);
    json.field("accuracy", metrics.accuracy);
    json.field("interval", std::vector{metrics.interval.value().low, metrics.interval.value().high});
    json.field("baseline", metrics.baseline);
    json.field("fallback_rows", metrics.fallback_rows);
    if (metrics.cost) {
        json.field("cost", metrics.cost);
        json.field("baseline_cost", metrics.baseline_cost);
    }
    if (metrics.positive) {
        json.field("positive", metrics.positive);
        json.field("auc", metrics.auc);
        json.field("brier", metrics.brier);
    }
    json.key("confusion").object([&] {
        std::vector<std::string> labels;
        for (const Metrics::Class& each : metrics.per_class) labels.push_back(each.name);
        json.field("labels", labels);
        json.key("counts").array([&] {
            for_each_matrix_row(metrics, [&](const Metrics::Class&, std::span<const Amount> row) {
                std::vector<std::size_t> counts(row.size());
                std::ranges::transform(row, counts.begin(), &Amount::rows);
                json.value(counts);
            });
        });
    });
    json.key("per_class").array([&] {
        for (const Metrics::Class& each : metrics.per_class) {
            json.object([&] {
                json.field("class", each.name);
                json.field("rows", each.rows);
                json.field("precision", each.precision);
                json.field("recall", each.recall);
                json.field("f1", each.f1);
            });
        }
    });
}

void write_number_metrics(JsonWriter& json, const Metrics& metrics) {
    json.field("rmse", metrics.rmse);
    json.field("mae", metrics.mae);
    json.field("r2", metrics.r2);
    json.key("baseline").object([&] {
        json.field("rmse", metrics.baseline_rmse);
        json.field("mae", metrics.baseline_mae);
        json.field("r2", metrics.baseline_r2);
    });
}

void write_by_rule_fields(JsonWriter& json, const Metrics::ByRule& met, bool is_weighted) {
    json.field("rule", met.rule);
    json.field("rows", met.rows);
    if (met.correct) {
        json.field("correct", met.correct);
    } else {
        json.field("mean", met.mean);
        json.field("rmse", met.rmse);
    }
    if (met.positives) json.field("positives", met.positives);
    if (is_weighted) json.field("weight", met.weight);
    if (is_weighted && met.correct) json.field("correct_weight", met.correct_weight);
}

void write_step_fields(JsonWriter& json, const Metrics::Step& step) {
    json.field("rule", step.rule);
    json.field("probability", step.probability);
    json.field("rate", step.rate);
    json.field("lift", step.lift);
    json.field("rows", step.rows_so_far);
    json.field("positives", step.positives_so_far);
}

}  // namespace

std::string Measurement::described() const {
    switch (rows) {
        case Rows::held_out: return count_of(metrics.rows, "held-out row");
        case Rows::file: return fmt::format("the {} of {}", count_of(metrics.rows, "row"), name);
        case Rows::folds: return fmt::format("{} in {}", count_of(metrics.rows, "row"), name);
        case Rows::training: break;
    }
    return "the " + count_of(metrics.rows, "training row");
}

std::string_view Measurement::adjective() const {
    constexpr std::array<std::string_view, 4> adjectives{"held-out", "test", "cross-validated", "training"};
    return adjectives.at(static_cast<std::size_t>(rows));
}

doc::Document report_of(const RuleSet& model, const Measurement& measurement) {
    const auto& [rows, metrics, name] = measurement;
    const std::string lead = fmt::format("{} {} {}: ", shown(model.schema.target.name),
                                         rows == Measurement::Rows::folds ? "by" : "on",
                                         rows == Measurement::Rows::held_out ? "the held-out rows" : name);
    doc::Document report;
    if (model.has_classes()) {
        report = {doc::Paragraph{fmt::format("{}{} of {} correct", lead, with_commas(metrics.correct.value()),
                                             with_commas(metrics.rows))},
                  summary_table(model, measurement)};
    } else {
        report = {doc::Paragraph{lead + count_of(metrics.rows, "row")}, error_table(metrics)};
    }
    if (metrics.positive) {
        report.emplace_back(gains_table(metrics, true));
    } else if (!metrics.by_rule.empty()) {
        report.emplace_back(by_rule_table(model, metrics.by_rule));
    }
    if (model.has_classes()) doc::append(report, {confusion_table(metrics), class_score_table(metrics)});
    return report;
}

void write_metrics_fields(JsonWriter& json, const Metrics& metrics) {
    json.field("rows", metrics.rows);
    metrics.accuracy ? write_class_metrics(json, metrics) : write_number_metrics(json, metrics);
    if (!metrics.by_rule.empty()) {
        json.key("by_rule").array([&] {
            for (const Metrics::ByRule& met : metrics.by_rule)
                json.object([&] { write_by_rule_fields(json, met, metrics.weighted); });
        });
    }
    if (!metrics.positive) return;
    json.key("gains").array([&] {
        for (const Metrics::Step& step : metrics.gains) json.object([&] { write_step_fields(json, step); });
    });
}

// The measure that the model was trained for comes first.
doc::Table summary_table(const RuleSet& model, const Measurement& measurement) {
    const Metrics& metrics = measurement.metrics;
    const bool is_training = measurement.rows == Measurement::Rows::training;
    doc::Table table{.alignments = "lrl", .look = doc::Look::tiles};
    if (metrics.positive) {
        table.add({"AUC", metrics.auc ? shown_score(*metrics.auc) : "-",
                   fmt::format("the chance that a row with {} ranks above one without; guessing gives 0.5",
                               shown_class(model.schema, *metrics.positive))});
        table.add({"Brier score", shown_score(metrics.brier.value(), 4),
                   "the mean squared error of the rates; 0 is perfect"});
    }
    if (metrics.cost) {
        table.add(
            {"Cost", shown_cost(*metrics.cost),
             fmt::format("against {} for always answering {}", shown_cost(metrics.baseline_cost.value()),
                         shown(model.class_name(overall_answer)))});
    }
    const auto [low, high] = metrics.interval.value();
    table.add({"Accuracy", percent(metrics.accuracy.value()),
               is_training ? "on the rows that it learned from"
                           : fmt::format("95% interval {} to {}", percent(low), percent(high))});
    table.add({"Baseline", percent(metrics.baseline.value()), "always answering the training majority"});
    if (!is_training)
        table.add(
            {"Fallbacks", with_commas(metrics.fallback_rows.value()), "rows that no numbered rule covers"});
    if (metrics.weighted) table.note = "Shares and scores go by weight, and counts are of rows.";
    return table;
}

doc::Table confusion_table(const Metrics& metrics) {
    const auto classes = static_cast<std::size_t>(std::ranges::count_if(metrics.per_class, occurs));
    return classes <= most_classes_in_matrix ? matrix_table(metrics) : commonest_mistakes(metrics);
}

doc::Table class_score_table(const Metrics& metrics) {
    doc::Table table{.headings = {"class", "rows", "precision", "recall", "F1"}, .alignments = "lr"};
    for (const Metrics::Class& each : metrics.per_class) {
        if (!occurs(each)) continue;
        table.add({shown(each.name), std::to_string(each.rows), percent_if_any(each.precision),
                   percent_if_any(each.recall), percent_if_any(each.f1)});
    }
    return table;
}

doc::Table gains_table(const Metrics& metrics, bool may_name_rules) {
    const bool is_by_rule =
        may_name_rules && !metrics.by_rule.empty() && metrics.by_rule.size() <= most_rules_shown;
    const std::string positive = shown(metrics.positive.value());
    doc::Table table{
        fmt::format("The rate of {}, from the riskiest {} down", positive, is_by_rule ? "rule" : "rows"),
        {is_by_rule ? "rule" : "step", "in training", "these rows", "rate", "lift",
         metrics.weighted ? "weight so far" : "rows so far", positive + " so far"},
        "r"};
    for (const Metrics::Step& step : is_by_rule ? metrics.gains : metrics.deciles) {
        const std::string rule = step.rule ? std::to_string(*step.rule) : "none";
        table.add({is_by_rule ? rule : std::to_string(table.rows.size() + 1), percent(step.probability),
                   with_commas(step.rows), percent_if_any(step.rate),
                   step.lift ? shown_lift(*step.lift) : "-", short_percent(step.rows_so_far),
                   step.positives_so_far ? short_percent(*step.positives_so_far) : "-"});
    }
    return table;
}

bool has_training_counts(const RuleSet& model, const Metrics& metrics) {
    const auto is_matched = [&](const ClassCount& count) {
        return metrics.per_class[count.label].rows == count.rows;
    };
    return model.has_classes() && metrics.rows == model.training_rows() &&
           std::ranges::all_of(model.answers.counts(overall_answer), is_matched);
}

}  // namespace id3

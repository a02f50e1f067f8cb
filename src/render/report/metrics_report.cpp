#include "render/report/metrics_report.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "render/words/answer_wording.hpp"
#include "render/words/wording.hpp"
#include "table/date_parts.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

constexpr std::size_t most_classes_in_matrix = 30;
constexpr std::size_t most_mistakes_listed = 20;
constexpr std::size_t most_rules_shown = 30;
constexpr std::size_t most_columns_listed = 8;

std::string percent_if_any(std::optional<double> share) {
    return share ? percent(*share) : "-";
}

std::string shown_auc_interval(const std::optional<Metrics::Range>& range) {
    return range ? fmt::format("{} to {}", shown_score(range->low), shown_score(range->high)) : "-";
}

// Whether the class occurs among the true classes or the answers.
bool occurs(const Metrics::Class& each) {
    return each.precision || each.recall;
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
                       model.answers.rows(answer) == 0 ? "-" : percent(model.answers.accuracy(answer)),
                       with_commas(met.rows),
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

// To a table with a row for each of the gains: each rule's interval, and a mark if it did not hold up.
void add_intervals(doc::Table& table, const Metrics& metrics) {
    constexpr std::ptrdiff_t after_rate = 4;
    table.headings.insert(table.headings.begin() + after_rate, "95% interval");
    table.alignments = "rrrrrrrrl";
    for (std::size_t row = 0; const Metrics::Step& step : metrics.gains) {
        const Metrics::ByRule met = step.rule ? metrics.by_rule[*step.rule - 1] : Metrics::ByRule();
        std::vector<doc::Cell>& cells = table.rows[row++].cells;
        cells.insert(cells.begin() + after_rate, met.interval ? shown_interval(*met.interval) : "-");
        if (met.held_up == false) cells.emplace_back(fmt::format("← {}", did_not_hold_up));
        table.headings.resize(std::max(table.headings.size(), cells.size()));
    }
}

std::string remark_on_failed_rules(const Metrics& metrics) {
    std::vector<std::string> failed;
    for (const Metrics::ByRule& met : metrics.by_rule) {
        if (met.held_up == false) failed.push_back(std::to_string(met.rule));
    }
    if (failed.empty()) return "";
    return fmt::format("The rate differs from training by more than chance in rule{} {}.",
                       failed.size() == 1 ? "" : "s", list_of(failed, most_rules_shown));
}

// Each with its heading.
std::vector<std::pair<std::string_view, std::string>> main_measures_in_words(
    const Metrics::ByValue& figures) {
    if (!figures.accuracy) {
        return {{"RMSE", shown_amount(figures.rmse.value())},
                {"MAE", shown_amount(figures.mae.value())},
                {"R²", shown_r2(figures.r2)},
                {"mean", shown_amount(figures.mean.value())},
                {"expected", shown_amount(figures.expected_mean.value())}};
    }
    std::vector<std::pair<std::string_view, std::string>> measures;
    if (figures.rate) {
        measures = {{"AUC", figures.auc ? shown_score(*figures.auc) : "-"},
                    {"95% interval", shown_auc_interval(figures.auc_interval)},
                    {"rate", percent(*figures.rate)},
                    {"expected", percent(figures.expected_rate.value())}};
    }
    if (figures.cost)
        measures.emplace_back("cost of a row", shown_cost(*figures.cost / static_cast<double>(figures.rows)));
    measures.emplace_back("accuracy", percent(*figures.accuracy));
    if (!figures.rate) measures.emplace_back("95% interval", shown_interval(figures.interval.value()));
    measures.emplace_back("baseline", percent(figures.baseline.value()));
    return measures;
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

std::string Measurement::described_split() const {
    if (!metrics.split) return "";
    const Metrics::Split& split = *metrics.split;
    const bool is_held_out = rows == Rows::held_out;
    std::vector<std::string> sentences;
    if (split.from) {
        const std::string from =
            fmt::format("from {} = {} on", shown(split.column.value()), shown(*split.from));
        sentences.push_back(
            is_held_out ? fmt::format("Held out the latest rows, {}; training has only earlier ones.", from)
                        : fmt::format("Each fold trains on earlier rows than it tests, {}.", from));
    }
    if (split.group) {
        const std::string groups =
            count_of(metrics.groups.value_or(metrics.rows), "group") + " by " + shown(*split.group);
        sentences.push_back(is_held_out
                                ? fmt::format("Held out {}; none is in training.", groups)
                                : fmt::format("Tested {}; none is in the training of its own fold.", groups));
    }
    if (split.unused_rows > 0)
        sentences.push_back(
            fmt::format("That leaves {} in neither part.", count_of(split.unused_rows, "row")));
    if (split.keeps_copies) sentences.emplace_back("Identical rows stayed together.");
    return fmt::format("{}", fmt::join(sentences, "\n"));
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
    if (const std::string split = measurement.described_split(); !split.empty())
        std::get<doc::Paragraph>(report.front()).text += "\n" + split;
    doc::append(report, by_value_table(metrics));
    doc::append(report, column_use_table(model.schema, metrics));
    if (metrics.positive) {
        report.emplace_back(gains_table(metrics, true));
    } else if (!metrics.by_rule.empty()) {
        report.emplace_back(by_rule_table(model, metrics.by_rule));
    }
    if (model.has_classes()) doc::append(report, {confusion_table(metrics), class_score_table(metrics)});
    return report;
}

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

// The measure that the model was trained for comes first.
doc::Table summary_table(const RuleSet& model, const Measurement& measurement) {
    const Metrics& metrics = measurement.metrics;
    const bool is_training = measurement.rows == Measurement::Rows::training;
    doc::Table table{.alignments = "lrl", .look = doc::Look::tiles};
    if (metrics.positive) {
        const std::string positive = shown_class(model.schema, *metrics.positive);
        const std::string meaning =
            fmt::format("the chance that a row with {} ranks above one without", positive);
        table.add({"AUC", metrics.auc ? shown_score(*metrics.auc) : "-",
                   metrics.auc && !is_training
                       ? fmt::format("95% interval {}; {}", shown_auc_interval(metrics.auc_interval), meaning)
                       : meaning + "; guessing gives 0.5"});
        if (!is_training)
            table.add({"Rate", percent(metrics.rate.value()),
                       fmt::format("of these rows have {}; the rules expect {}", positive,
                                   percent(metrics.expected_rate.value()))});
        table.add({"Brier score", shown_score(metrics.brier.value(), 4),
                   "the mean squared error of the rates; 0 is perfect"});
    }
    if (metrics.cost) {
        table.add(
            {"Cost", shown_cost(*metrics.cost),
             fmt::format("against {} for always answering {}", shown_cost(metrics.baseline_cost.value()),
                         shown(model.class_name(overall_answer)))});
    }
    table.add({"Accuracy", percent(metrics.accuracy.value()),
               is_training ? "on the rows that it learned from"
                           : "95% interval " + shown_interval(metrics.interval.value())});
    table.add({"Baseline", percent(metrics.baseline.value()), "always answering the training majority"});
    if (!is_training && !model.is_sum())
        table.add(
            {"Fallbacks", with_commas(metrics.fallback_rows.value()), "rows that no numbered rule covers"});
    if (metrics.weighted) table.note = "Shares and scores go by weight, and counts are of rows.";
    if (metrics.groups && !is_training)
        table.note += fmt::format("{}Intervals count {}, and not rows.", metrics.weighted ? " " : "",
                                  count_of(*metrics.groups, "group"));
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
    if (is_by_rule) add_intervals(table, metrics);
    if (may_name_rules) table.note = remark_on_failed_rules(metrics);
    return table;
}

doc::Document by_value_table(const Metrics& metrics, std::size_t least_rows) {
    if (!metrics.by) return {};
    doc::Table table{"By " + shown(*metrics.by), {shown(*metrics.by), "rows"}, "lr"};
    std::size_t left_out = 0;
    for (const Metrics::ByValue& figures : metrics.by_value) {
        if (figures.rows < least_rows) {
            ++left_out;
            continue;
        }
        std::vector<doc::Cell> cells{figures.value ? shown(*figures.value) : "(missing)",
                                     with_commas(figures.rows)};
        for (auto& [heading, text] : main_measures_in_words(figures)) {
            cells.emplace_back(std::move(text));
            if (table.rows.empty()) table.headings.emplace_back(heading);
        }
        table.add(std::move(cells));
    }
    if (left_out > 0)
        table.note = fmt::format("{} shows the {} of under {} rows.", option::verbose.flag,
                                 count_of(left_out, "value"), least_rows);
    return {std::move(table)};
}

doc::Document column_use_table(const Schema& schema, const Metrics& metrics) {
    std::map<std::size_t, std::vector<std::string>, std::greater<>> by_folds;
    for (const auto& [variable, folds] : metrics.columns)
        by_folds[folds].push_back(shown(column_of(schema, variable)));
    if (by_folds.empty()) return {};
    doc::Table table{"In how many folds the rules used each column", {"folds", "columns"}, "rl"};
    for (const auto& [folds, names] : by_folds)
        table.add(
            {fmt::format("{} of {}", folds, metrics.folds.value()), list_of(names, most_columns_listed)});
    return {std::move(table)};
}

bool has_training_counts(const RuleSet& model, const Metrics& metrics) {
    const auto is_matched = [&](const ClassCount& count) {
        return metrics.per_class[count.label].rows == count.rows;
    };
    return model.has_classes() && metrics.rows == model.training_rows() &&
           std::ranges::all_of(model.answers.counts(overall_answer), is_matched);
}

}  // namespace id3

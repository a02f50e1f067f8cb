#include "render/report/comparison_report.hpp"

#include "render/report/metrics_json.hpp"
#include "render/report/metrics_report.hpp"
#include "render/words/answer_wording.hpp"
#include "render/words/wording.hpp"
#include "text/option.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

using Difference = ComparisonFigures::Difference;
using Disagreement = ComparisonFigures::Disagreement;

constexpr std::size_t most_disagreements_shown = 20;

struct MeasureWords {
    std::string_view key;
    const char* title;
    std::string_view in_passing;
    bool is_higher_better;
    std::string (*shown)(double);  // of a number that is not negative
};

// In the order of Difference::Measure.
constexpr std::array<MeasureWords, 6> measure_words{
    {{"auc", "AUC", "AUC", true, [](double auc) { return shown_score(auc); }},
     {"brier", "Brier score", "Brier score", false, [](double score) { return shown_score(score, 4); }},
     {"cost", "Cost", "cost", false, shown_cost},
     {"accuracy", "Accuracy", "accuracy", true, percent},
     {"rmse", "RMSE", "RMSE", false, [](double error) { return format_number(rounded_to_digits(error, 5)); }},
     {"mae", "MAE", "MAE", false, [](double error) { return format_number(rounded_to_digits(error, 5)); }}}};

const MeasureWords& words_of(const Difference& difference) {
    return measure_words.at(static_cast<std::size_t>(difference.measure));
}

std::string with_sign(const Difference& difference, double number) {
    return (number < 0 ? "-" : number > 0 ? "+" : "") + words_of(difference).shown(std::abs(number));
}

std::string_view leader_in(const Difference& difference) {
    return (difference.value > 0) == words_of(difference).is_higher_better ? "second" : "first";
}

std::string verdict_on(const Difference& difference) {
    const std::string_view measure = words_of(difference).in_passing;
    if (difference.value == 0) return fmt::format("The two have the same {}.", measure);
    return fmt::format("The {} has the better {}, {}.", leader_in(difference), measure,
                       difference.is_beyond_chance ? "by more than chance"
                       : difference.interval       ? "but chance could explain the difference"
                                                   : "but the rows are too few to rule out chance");
}

doc::Table side_by_side(const ComparedModels& models, const ComparisonFigures& figures) {
    doc::Table table{.headings = {"", "first", "second", "difference", "95% interval", ""},
                     .alignments = "lrrrrl"};
    for (const Difference& each : figures.differences) {
        const MeasureWords& words = words_of(each);
        table.add({words.title, words.shown(each.first), words.shown(each.second),
                   with_sign(each, each.value),
                   each.interval
                       ? with_sign(each, each.interval->low) + " to " + with_sign(each, each.interval->high)
                       : "-",
                   each.is_beyond_chance ? fmt::format("← the {} is better", leader_in(each)) : ""});
    }
    const auto& [first, second] = models;
    if (!first.model.has_classes())
        table.add({"R²", shown_r2(first.metrics.r2), shown_r2(second.metrics.r2)});
    table.note = "Each difference is the second less the first, on the same rows.";
    if (first.metrics.weighted) table.note += " Scores go by weight, and counts are of rows.";
    if (first.metrics.groups)
        table.note += fmt::format(" Intervals count {}.", count_of(*first.metrics.groups, "group"));
    if (first.metrics.positive.has_value() != second.metrics.positive.has_value())
        table.note += fmt::format("\nOnly the {} ranks rows; {} compares how well both do.",
                                  first.metrics.positive ? "first" : "second", option::positive.flag);
    return table;
}

std::string summary_of_disagreement(const ComparisonFigures& figures) {
    if (figures.disagree == 0) return "They give the same answer on every row.";
    const std::string_view better = figures.first.accuracy ? "right" : "closer";
    return fmt::format(
        "They disagree on {} ({}). There, the first is {} on {}, and the second on {}.",
        count_of(figures.disagree, "row"),
        short_percent(static_cast<double>(figures.disagree) / static_cast<double>(figures.first.rows)),
        better, with_commas(figures.first_better), with_commas(figures.second_better));
}

doc::Table class_disagreement_table(const Schema& schema, std::span<const Disagreement> cells) {
    doc::Table table{
        "What happened where they disagree", {"first says", "second says", "rows", "actual classes"}, "llrl"};
    for (const Disagreement& cell : cells.first(std::min(cells.size(), most_disagreements_shown))) {
        std::vector<Disagreement::Actual> classes = cell.actual_classes;
        std::ranges::stable_sort(classes, std::greater{}, &Disagreement::Actual::rows);
        std::vector<std::string> parts;
        parts.reserve(classes.size());
        for (const auto& [name, rows] : classes)
            parts.push_back(
                fmt::format("{} in {} ({})", shown_class(schema, name), with_commas(rows),
                            short_percent(static_cast<double>(rows) / static_cast<double>(cell.rows))));
        table.add({shown(cell.first_class.value()), shown(cell.second_class.value()), with_commas(cell.rows),
                   list_of(parts, 4)});
    }
    if (cells.size() > most_disagreements_shown)
        table.note = fmt::format("--json has all {} of answers.", count_of(cells.size(), "pair"));
    return table;
}

doc::Table number_disagreement_table(std::span<const Disagreement> cells, std::size_t least_rows) {
    doc::Table table{"What happened where they disagree, on average",
                     {"the second is", "rows", "first", "second", "actual"},
                     "lr"};
    for (const Disagreement& cell : cells) {
        const auto& [first, second, actual] = cell.means.value();
        const auto mean = [&](double number) {
            return cell.rows < least_rows ? "-" : format_number(rounded_to_digits(number, 5));
        };
        table.add({second > first ? "higher" : "lower", with_commas(cell.rows), mean(first), mean(second),
                   mean(actual)});
    }
    return table;
}

void write_difference(JsonWriter& json, const Difference& difference) {
    json.object([&] {
        json.field("measure", words_of(difference).key);
        json.field("value", difference.value);
        json.field("interval", ends_of(difference.interval));
        json.field("beyond_chance", difference.is_beyond_chance);
    });
}

void write_disagreement(JsonWriter& json, const Disagreement& cell) {
    json.object([&] {
        if (cell.means) {
            json.field("first", cell.means->first);
            json.field("second", cell.means->second);
            json.field("actual", cell.means->actual);
        } else {
            json.field("first", cell.first_class);
            json.field("second", cell.second_class);
            json.key("actual").object([&] {
                for (const auto& [name, rows] : cell.actual_classes) json.escaped_key(name).value(rows);
            });
        }
        json.field("rows", cell.rows);
        json.field("first_better", cell.first_better);
        json.field("second_better", cell.second_better);
    });
}

}  // namespace

std::string ComparedModel::described() const {
    return fmt::format("The {}{} is {}.", ordinal, name.empty() ? "" : fmt::format(", {},", printable(name)),
                       describe_kind(model));
}

doc::Document comparison_report(const ComparedModels& models, const ComparisonFigures& figures,
                                std::string_view file, std::size_t least_rows) {
    const auto& [first, second] = models;
    doc::Document report{
        doc::Paragraph{fmt::format("Two models of {} on the {} of {}.\n{}\n{}",
                                   shown(first.model.schema.target.name), count_of(first.metrics.rows, "row"),
                                   file, first.described(), second.described())},
        doc::Paragraph{verdict_on(figures.differences.front()), doc::Tone::lead}};
    for (const ComparedModel& each : models) {
        if (each.model.has_classes() ? has_training_counts(each.model, each.metrics)
                                     : each.metrics.rows == each.model.training_rows())
            doc::add_paragraph(report,
                               fmt::format("These may be the training rows of the {}. If it learned from "
                                           "them, its figures are optimistic.",
                                           each.ordinal),
                               doc::Tone::caution);
    }
    doc::append(report, {side_by_side(models, figures), doc::Paragraph{summary_of_disagreement(figures)}});
    if (figures.disagree > 0)
        report.emplace_back(first.model.has_classes()
                                ? class_disagreement_table(first.model.schema, figures.disagreements)
                                : number_disagreement_table(figures.disagreements, least_rows));
    return report;
}

void write_comparison_fields(JsonWriter& json, const ComparedModels& models,
                             const ComparisonFigures& figures) {
    json.field("rows", figures.first.rows);
    for (const ComparedModel& each : models)
        json.key(each.ordinal).object([&] { write_metrics_fields(json, each.model.schema, each.metrics); });
    write_difference(json.key("difference"), figures.differences.front());
    json.key("differences").array([&] {
        for (const Difference& each : figures.differences) write_difference(json, each);
    });
    json.field("disagree", figures.disagree);
    json.field("first_better", figures.first_better);
    json.field("second_better", figures.second_better);
    json.key("disagreements").array([&] {
        for (const Disagreement& cell : figures.disagreements) write_disagreement(json, cell);
    });
}

}  // namespace id3

#include "render/report/drift_report.hpp"

#include <algorithm>

#include "evaluate/stability.hpp"
#include "render/rules/rules_json.hpp"
#include "render/words/wording.hpp"
#include "table/date_parts.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

// The usual bounds in credit scoring.
constexpr double moderate_shift = 0.1;
constexpr double large_shift = 0.25;

constexpr std::size_t most_drift_lines = 30;
constexpr std::size_t least_rows_for_a_verdict = 30;
constexpr std::size_t widest_bin = 60;

std::string shown_index(double psi) {
    return fmt::format("{:.3f}", psi);
}

std::string verdict_on(const DriftFigures& figures) {
    if (figures.rows < least_rows_for_a_verdict) return "The rows are too few to tell a shift from chance.";
    if (figures.psi < moderate_shift)
        return fmt::format("That is stable: a shift starts at {}.", moderate_shift);
    if (figures.psi <= figures.psi_by_chance)
        return fmt::format("With so few rows for each {}, chance alone can give {}.",
                           figures.by_rule.front().band ? "band" : "rule",
                           shown_index(figures.psi_by_chance));
    if (figures.psi <= large_shift)
        return fmt::format("That is a moderate shift: a large one starts at {}.", large_shift);
    return fmt::format("That is a large shift, since it is over {}.", large_shift);
}

// A column can shift in ways that cancel out over the rules.
std::string remark_on_columns(const RuleSet& model, const DriftFigures& figures) {
    std::vector<std::string> names;
    bool has_dates = false;
    for (const DriftFigures::Column& column : figures.columns) {
        if (column.psi <= std::max(large_shift, stability_index_by_chance(
                                                    column.bins.size(), model.training_rows(), figures.rows)))
            continue;
        const ColumnInfo& info = column_of(model.schema, column.variable);
        names.push_back(shown(info));
        has_dates = has_dates || info.is(DatePart::moment) || info.is(DatePart::month);
    }
    if (names.empty() || figures.rows < least_rows_for_a_verdict) return "";
    return fmt::format(
        "\nAmong the columns, there is a large shift in {}.{}", list_of(names),
        has_dates ? "\nA date or a month shifts in any file of one period, and moves the rules that test it."
                  : "");
}

doc::Table drift_by_rule(std::vector<DriftFigures::ByRule> rules) {
    doc::Table table{"Each rule's share of the rows", {"rule", "then", "now", "part of the index"}, "r"};
    if (rules.front().band)
        table = {"Each band's share of the rows", {"total", "then", "now", "part of the index"}, "r"};
    const auto part_of = [](const DriftFigures::ByRule& each) { return stability_term(each.then, each.now); };
    if (rules.size() > most_drift_lines) {
        table.caption = fmt::format("The {} rules whose share moved most (--json has all)", most_drift_lines);
        std::ranges::stable_sort(rules, std::greater{}, part_of);
        rules.resize(most_drift_lines);
    }
    for (const DriftFigures::ByRule& each : rules)
        table.add({each.rule ? std::to_string(*each.rule) : each.band.value_or("none"), percent(each.then),
                   percent(each.now), shown_index(part_of(each))});
    return table;
}

doc::Table drift_by_column(const Schema& schema, std::span<const DriftFigures::Column> columns) {
    doc::Table table{"Each tested column, over the model's own cuts and its missing cells",
                     {"column", "index", "the bin that moved most", "then", "now"},
                     "lrlr"};
    if (columns.size() > most_drift_lines)
        table.note = fmt::format("--json has all {}.", count_of(columns.size(), "column"));
    for (const DriftFigures::Column& column : columns.first(std::min(columns.size(), most_drift_lines))) {
        const DriftFigures::Bin bin = std::ranges::max(column.bins, {}, [](const DriftFigures::Bin& each) {
            return stability_term(each.then, each.now);
        });
        table.add({shown(column_of(schema, column.variable)), shown_index(column.psi),
                   cut_short(bin.text, widest_bin), percent(bin.then), percent(bin.now)});
    }
    return table;
}

}  // namespace

doc::Document drift_report(const RuleSet& model, const DriftFigures& figures, std::string_view file) {
    doc::Document report{
        doc::Paragraph{fmt::format("The rules for {} on the {} of {}, against {} in training",
                                   shown(model.schema.target.name), count_of(figures.rows, "row"), file,
                                   with_commas(model.training_rows()))},
        doc::Paragraph{
            fmt::format("The population stability index over the {} is {}.\n{}",
                        model.shape.is_card() ? "bands of the total" : "rules", shown_index(figures.psi),
                        verdict_on(figures) + remark_on_columns(model, figures)),
            doc::Tone::lead},
        drift_by_rule(figures.by_rule)};
    if (!figures.columns.empty()) report.emplace_back(drift_by_column(model.schema, figures.columns));
    return report;
}

void write_drift_fields(JsonWriter& json, const Schema& schema, const DriftFigures& figures) {
    const auto write_shares = [&](const auto& shares) {
        json.field("then", shares.then);
        json.field("now", shares.now);
    };
    json.field("rows", figures.rows);
    json.field("psi", figures.psi);
    json.field("psi_by_chance", figures.psi_by_chance);
    json.key("by_rule").array([&] {
        for (const DriftFigures::ByRule& each : figures.by_rule)
            json.object([&] {
                json.field("rule", each.rule);
                if (each.band) json.field("band", each.band);
                write_shares(each);
            });
    });
    json.key("columns").array([&] {
        for (const DriftFigures::Column& column : figures.columns) {
            json.object([&] {
                write_column_fields(json, column_of(schema, column.variable));
                json.field("psi", column.psi);
                json.key("bins").array([&] {
                    for (const DriftFigures::Bin& bin : column.bins)
                        json.object([&] {
                            json.field("bin", bin.text);
                            write_shares(bin);
                        });
                });
            });
        }
    });
}

}  // namespace id3

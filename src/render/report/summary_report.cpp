#include "render/report/summary_report.hpp"

#include <algorithm>
#include <array>

#include "render/words/answer_wording.hpp"
#include "render/words/wording.hpp"
#include "text/date.hpp"
#include "text/option.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

using SummaryColumn = TableSummary::Column;

// Each is in the order of its enum.
constexpr std::array<std::string_view, 5> column_type_names{"number", "category", "date", "identifier",
                                                            "empty"};
constexpr std::array<std::string_view, 4> concern_names{"leakage", "row_number", "many_values", "ambiguous"};

constexpr std::size_t widest_name = 32;
constexpr std::size_t widest_band = 60;
constexpr std::size_t bar_cells = 10;

// A terminal draws an eighth of a cell at the least.
std::string text_bar(double share) {
    constexpr std::array<std::string_view, 9> eighths{" ", "▏", "▎", "▍", "▌", "▋", "▊", "▉", "█"};
    const auto length = static_cast<std::size_t>(std::lround(std::clamp(share, 0.0, 1.0) * 8 * bar_cells));
    std::string bar;
    for (std::size_t start = 0; start < 8 * bar_cells; start += 8)
        bar += eighths.at(std::min<std::size_t>(length - std::min(length, start), 8));
    return bar;
}

std::string shown_range(const SummaryColumn& column) {
    if (!column.least || !column.most) return "";
    const auto shown_end = [&](double number) {
        if (column.type == SummaryColumn::Type::date) return format_moment(std::floor(number));
        return std::abs(number) >= 1e6 && std::abs(number) < 1e15
                   ? format_number(std::round(number))
                   : format_number(rounded_to_digits(number, 6));
    };
    return column.least == column.most ? shown_end(*column.least)
                                       : shown_end(*column.least) + " to " + shown_end(*column.most);
}

// It refers to the summary.
class SummaryPrinter {
public:
    SummaryPrinter(const TableSummary& summary, bool is_page, std::size_t least_rows = 0)
        : summary_(summary), is_page_(is_page), least_rows_(least_rows) {}

    [[nodiscard]] doc::Paragraph overview(std::string_view file) const {
        std::string text = fmt::format("{} has {} and {}.", file, count_of(summary_.rows, "row"),
                                       count_of(summary_.columns.size(), "column"));
        if (summary_.positive) {
            text += fmt::format(" {} have {}.", short_percent(summary_.average.value()), outcome_name());
        } else if (summary_.average) {
            text += fmt::format(" The {} is {}.", outcome_name(), shown_outcome(*summary_.average));
        }
        return {text, doc::Tone::lead};
    }

    [[nodiscard]] doc::Table column_table() const {
        const std::size_t most_listed = is_page_ ? 1'000 : 100;
        doc::Table table{.headings = {"column", "type", "missing", "distinct", "range"},
                         .alignments = summary_.target ? "llrrlr" : "llrrl"};
        if (summary_.target) {
            table.headings.push_back(bar_heading(is_numeric() ? "R² alone" : "AUC alone"));
        } else if (!is_page_) {
            table.headings.emplace_back("rows by band");
        }
        for (const SummaryColumn& column : summary_.columns) {
            if (table.rows.size() == most_listed) break;
            table.add({cut_short(column.name, is_page_ ? widest_band : widest_name),
                       std::string(name_in(column_type_names, column.type)), missing_cell(column),
                       doc::count_cell(column.distinct), shown_range(column)});
            if (table.headings.size() > table.rows.back().cells.size())
                table.rows.back().cells.push_back(last_cell(column));
        }
        if (summary_.target)
            table.note = is_numeric()
                             ? "R² is the share of the target's variance that the column explains on rows "
                               "that it has not seen."
                             : "AUC is how well the column ranks rows that it has not seen: 0.5 is chance, "
                               "and 1 is perfect.";
        if (summary_.columns.size() > most_listed)
            table.note += fmt::format("{}--json has all {}.", table.note.empty() ? "" : "\n",
                                      count_of(summary_.columns.size(), "column"));
        return table;
    }

    // Of the first columns that have more than one band.
    [[nodiscard]] doc::Document band_tables(std::size_t most) const {
        doc::Document tables;
        for (const SummaryColumn& column : summary_.columns) {
            if (column.bands.size() > 1 && tables.size() < most) tables.emplace_back(band_table(column));
        }
        return tables;
    }

    // Of the first columns that can have one.
    [[nodiscard]] doc::Document charts(std::size_t most) const {
        doc::Document plots;
        for (const SummaryColumn& column : summary_.columns) {
            if (std::optional<Chart> chart = plots.size() < most ? chart_of(column) : std::nullopt)
                plots.emplace_back(*std::move(chart));
        }
        return plots;
    }

    [[nodiscard]] doc::Document advice() const {
        using enum SummaryColumn::Concern;
        doc::Document blocks;
        const auto tell = [&](SummaryColumn::Concern concern, std::string_view lead, std::string_view more) {
            std::vector<std::string> names;
            for (const SummaryColumn& column : summary_.columns) {
                if (column.concern == concern) names.push_back(shown(column.name));
            }
            if (names.empty()) return;
            doc::add_paragraph(blocks, fmt::format("{}: {}.{}", lead, list_of(names), more),
                               concern == leakage ? doc::Tone::caution : doc::Tone::plain);
        };
        tell(leakage, "Looks like target leakage",
             "\nA column that tells so much is often filled in after the outcome. Use it only if it is known "
             "beforehand.");
        tell(row_number, "Seems only to number the rows", "");
        tell(many_values, "Has too many values for a rule to list", "");
        tell(ambiguous, "Could be read in two ways, as a warning says", "");
        if (!summary_.target) {
            std::vector<std::string> names;
            for (const std::string& name : summary_.likely_targets) names.push_back(shown(name));
            doc::add_paragraph(blocks, names.empty()
                                           ? "No column looks like a target. Name one with -t, or make one "
                                             "with --target-if."
                                           : fmt::format("Likely targets: {}.\nTo see what predicts the "
                                                         "likeliest, and how to train, run:",
                                                         list_of(names)));
        } else {
            doc::add_paragraph(blocks, "For a first model and a fair test of it, run:");
        }
        if (summary_.suggestion) doc::add_paragraph(blocks, *summary_.suggestion, doc::Tone::code);
        return blocks;
    }

private:
    [[nodiscard]] bool is_numeric() const { return summary_.task == Task::regression; }

    [[nodiscard]] std::string outcome_name() const {
        if (!summary_.target) return "share of the rows";
        if (is_numeric()) return "mean of " + shown(*summary_.target);
        return summary_.positive ? shown(*summary_.target) + " = " + shown(*summary_.positive)
                                 : "commonest " + shown(*summary_.target);
    }

    [[nodiscard]] std::string shown_outcome(double outcome) const {
        return is_numeric() ? format_number(rounded_to_digits(outcome, 4)) : short_percent(outcome);
    }

    // Without a target, a band's share of the rows. None if it is not to be shown.
    [[nodiscard]] std::optional<double> outcome_of(const TableSummary::Band& band) const {
        if (!band.outcome) return static_cast<double>(band.rows) / static_cast<double>(summary_.rows);
        return band.rows >= least_rows_ ? band.outcome : std::nullopt;
    }

    [[nodiscard]] std::string bar_heading(const std::string& heading) const {
        return is_page_ ? heading : heading + std::string(bar_cells + 1, ' ');
    }

    [[nodiscard]] doc::Cell bar_cell(const std::string& text, double share) const {
        if (is_page_) return {text, std::nullopt, std::clamp(share, 0.0, 1.0)};
        return text + ' ' + text_bar(share);
    }

    [[nodiscard]] doc::Cell missing_cell(const SummaryColumn& column) const {
        if (column.missing == 0 || column.name == summary_.target) return doc::count_cell(column.missing);
        const double share =
            std::min(static_cast<double>(column.missing) / static_cast<double>(summary_.rows), 1.0);
        return fmt::format("{} ({})", with_commas(column.missing), short_percent(share));
    }

    [[nodiscard]] doc::Cell last_cell(const SummaryColumn& column) const {
        if (!summary_.target) return sparkline_of(column);
        if (column.name == summary_.target) return bar_heading("the target");
        if (!column.strength) return "";
        // The bar of an AUC starts at chance.
        return bar_cell(fmt::format("{:.3f}", (std::round(*column.strength * 1000) / 1000) + 0.0),
                        is_numeric() ? *column.strength : (2 * *column.strength) - 1);
    }

    [[nodiscard]] static std::string sparkline_of(const SummaryColumn& column) {
        constexpr std::array<std::string_view, 8> heights{"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
        std::size_t most = 0;
        for (const TableSummary::Band& band : column.bands)
            most = std::max(most, band.is_missing ? 0 : band.rows);
        std::string line;
        for (const TableSummary::Band& band : column.bands) {
            if (!band.is_missing) line += heights.at(((heights.size() * band.rows) - 1) / most);
        }
        return line;
    }

    [[nodiscard]] doc::Table band_table(const SummaryColumn& column) const {
        // A bar starts at 0, or at the least mean if that is below it.
        Extent extent{0, summary_.target && !is_numeric() ? 1.0 : 0.0};
        for (const TableSummary::Band& band : column.bands) extent.include(outcome_of(band).value_or(0));
        const double width =
            std::max((extent.most / 2) - (extent.least / 2), std::numeric_limits<double>::min());
        doc::Table table{
            .headings = {cut_short(column.name, widest_band), "rows", bar_heading(outcome_name())},
            .alignments = "lr"};
        for (const TableSummary::Band& band : column.bands) {
            table.add({cut_short(band.text, widest_band), doc::count_cell(band.rows)});
            const std::optional<double> outcome = outcome_of(band);
            if (!outcome) continue;
            const std::string label =
                band.label && !summary_.positive ? cut_short(*band.label, widest_name) + ' ' : "";
            table.rows.back().cells.push_back(
                bar_cell(label + shown_outcome(*outcome), ((*outcome / 2) - (extent.least / 2)) / width));
        }
        return table;
    }

    // For a column of numbers or dates whose bands share one measure.
    [[nodiscard]] std::optional<Chart> chart_of(const SummaryColumn& column) const {
        Chart::Line line;
        std::string caption = "Each point is a band, at its median.";
        for (const TableSummary::Band& band : column.bands) {
            const std::optional<double> outcome = outcome_of(band);
            if (band.median && outcome) line.points.push_back({*band.median, *outcome});
            // A missing cell has no place on the axis, and yet it may tell the most.
            if (band.is_missing && outcome)
                caption += fmt::format(" Where it is missing, in {}: {}.", count_of(band.rows, "row"),
                                       shown_outcome(*outcome));
        }
        if (line.points.size() < 3 || (summary_.target && !summary_.average)) return std::nullopt;
        const bool has_dates = column.type == SummaryColumn::Type::date;
        return Chart{
            .title = cut_short(column.name, widest_band),
            .caption = caption,
            .x = {name_on_chart(column.name), has_dates ? Axis::Scale::dates : Axis::Scale::numbers},
            .y = {name_on_chart(outcome_name()), is_numeric() ? Axis::Scale::numbers : Axis::Scale::shares},
            .dots = line.points,
            .lines = {line}};
    }

    const TableSummary& summary_;
    bool is_page_;
    std::size_t least_rows_;
};

void write_band(JsonWriter& json, const TableSummary::Band& band) {
    json.field("band", band.text);
    json.field("rows", band.rows);
    if (band.label) json.field("class", band.label);
    if (band.outcome) json.field(band.label ? "rate" : "mean", band.outcome);
}

void write_column(JsonWriter& json, const SummaryColumn& column, bool has_target) {
    json.field("name", column.name);
    json.field("type", name_in(column_type_names, column.type));
    json.field("missing", column.missing);
    json.field("distinct", column.distinct);
    const bool has_dates = column.type == SummaryColumn::Type::date;
    for (const auto& [key, end] : {std::pair{"min", column.least}, {"max", column.most}})
        (has_dates && end) ? json.field(key, format_moment(*end)) : json.field(key, end);
    if (has_target) json.field("strength", column.strength);
    json.field("concern",
               column.concern ? std::optional(name_in(concern_names, *column.concern)) : std::nullopt);
    json.key("bands").array([&] {
        for (const TableSummary::Band& band : column.bands) json.object([&] { write_band(json, band); });
    });
}

}  // namespace

doc::Document summary_text(const TableSummary& summary, std::string_view file) {
    constexpr std::size_t strongest_columns = 3;
    const SummaryPrinter printer(summary, false);
    doc::Document text{printer.overview(file), printer.column_table()};
    if (summary.target) doc::append(text, printer.band_tables(strongest_columns));
    doc::append(text, printer.advice());
    return text;
}

doc::Document summary_sections(const TableSummary& summary, std::size_t least_rows) {
    constexpr std::size_t most_charts = 8;
    constexpr std::size_t most_band_tables = 20;
    const SummaryPrinter printer(summary, true, least_rows);
    doc::Document page{printer.overview("The table")};
    doc::append(page, printer.advice());
    const auto add_section = [&](doc::Heading heading, doc::Document blocks) {
        if (!blocks.empty()) page.emplace_back(std::move(heading));
        doc::append(page, std::move(blocks));
    };
    add_section({"The columns", "columns"}, {printer.column_table()});
    add_section({"Plots", "plots"}, printer.charts(most_charts));
    add_section({"Their bands", "bands"}, printer.band_tables(most_band_tables));
    return page;
}

void write_summary_fields(JsonWriter& json, const TableSummary& summary) {
    json.field("rows", summary.rows);
    json.field("target", summary.target);
    if (summary.target) json.field("measure", summary.task == Task::regression ? "r2" : "auc");
    if (summary.positive) json.field("positive", summary.positive);
    if (summary.average) json.field(summary.positive ? "rate" : "mean", summary.average);
    json.key("columns").array([&] {
        for (const SummaryColumn& column : summary.columns)
            json.object([&] { write_column(json, column, summary.target.has_value()); });
    });
    if (!summary.target) json.field("likely_targets", summary.likely_targets);
    json.field("suggestion", summary.suggestion);
}

}  // namespace id3

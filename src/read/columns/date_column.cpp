#include "read/columns/date_column.hpp"

#include <algorithm>
#include <unordered_set>

#include "read/columns/column_types.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

// Dates that differ only in their digits have one pattern, so only the first of them is looked at.
Notation notation_of(const RawColumn& raw, const DateColumn& dates, const MissingMarkers& missing) {
    Notation notation;
    std::unordered_set<std::string> layouts;
    std::string layout;
    for (std::size_t code = 0; code < raw.spellings.size(); ++code) {
        const std::string& value = raw.spellings[code].value;
        if (missing.contains(value)) continue;
        std::ranges::replace_if(layout = value, is_digit, '0');
        if (!dates.by_spelling[code].in(dates.order) || layouts.insert(layout).second)
            notation.add_date(value, dates.order);
    }
    return notation;
}

}  // namespace

void OrderEvidence::add(std::string_view value, const DateReadings& readings, const Sightings& cells) {
    if (readings.is_ambiguous()) ambiguous.add(value, cells);
    if (readings.day_first && !readings.month_first) day_first.add(value, cells);
    if (readings.month_first && !readings.day_first) month_first.add(value, cells);
}

std::optional<DateOrder> OrderEvidence::likeliest() const {
    constexpr std::size_t clear_lead = 4;
    if (day_first.cells.count > clear_lead * month_first.cells.count) return DateOrder::dmy;
    if (month_first.cells.count > clear_lead * day_first.cells.count) return DateOrder::mdy;
    return std::nullopt;
}

std::optional<Examples> DateColumn::doubt() const {
    if (order) return std::nullopt;
    const auto& [day_first, month_first, ambiguous] = evidence;
    if (day_first.cells.count > 0) {
        return Examples{
            day_first.cells,
            fmt::format("{} has the day first, and {} on line {} the month", in_quotes(day_first.first_value),
                        in_quotes(month_first.first_value), month_first.cells.first_line)};
    }
    if (ambiguous.cells.count == 0) return std::nullopt;
    return Examples{ambiguous.cells, fmt::format("no cell shows whether {} has the day or the month first",
                                                 in_quotes(ambiguous.first_value))};
}

// The share of strays that is borne is that of a numeric column.
std::optional<DateColumn> survey_dates(const RawColumn& raw, std::size_t filled,
                                       const MissingMarkers& missing, std::optional<DateOrder> stated,
                                       IfFewDates if_few) {
    const bool may_give_up = if_few == IfFewDates::give_up;
    DateColumn column;
    std::size_t strays = 0;
    std::size_t distinct_strays = 0;
    std::size_t distinct_dates = 0;
    for (const auto& [value, cells] : raw.spellings) {
        const DateReadings& readings = column.by_spelling.emplace_back(parse_date(value));
        if (missing.contains(value)) continue;
        if (readings.is_date()) {
            column.evidence.add(value, readings, cells);
            column.dates += cells.count;
            ++distinct_dates;
        } else if (!means_not_available(value)) {
            strays += cells.count;
            if (++distinct_strays > 1 && 10 * strays > filled && may_give_up) return std::nullopt;
        }
    }
    const bool has_few_strays =
        column.dates >= 9 * strays || (distinct_dates > few_values && distinct_strays == 1);
    if (may_give_up && (column.dates == 0 || !has_few_strays)) return std::nullopt;
    column.order = stated ? stated : column.evidence.likeliest();
    return column;
}

TypedColumn as_dates(const RawColumn& raw, const DateColumn& dates, const ColumnContext& context) {
    DateReader reader(dates.order, context.missing);
    std::vector<double> moments;
    for (const auto& [value, cells] : raw.spellings)
        moments.push_back(reader.read(value, dates.by_spelling[moments.size()], cells));
    reader.report(context.preview, context.position, context.feedback);
    return {{.name = context.name(),
             .kind = ColumnKind::numeric,
             .date = DateScale{.order = dates.order},
             .notation = notation_of(raw, dates, context.missing)},
            {.numbers = numbers_by_row(raw.cells.codes, moments)}};
}

}  // namespace id3

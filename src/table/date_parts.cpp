#include "table/date_parts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "text/date.hpp"

namespace id3 {
namespace {

// Counted from 0: Monday, January and midnight.
Code part_at(double moment, DatePart part) {
    const ClockTime time = clock_time_of(moment);
    const auto day = std::chrono::floor<std::chrono::days>(time);
    if (part == DatePart::weekday) return std::chrono::weekday(day).iso_encoding() - 1;
    if (part == DatePart::month) return static_cast<unsigned>(std::chrono::year_month_day(day).month()) - 1;
    return static_cast<Code>(std::chrono::floor<std::chrono::hours>(time - day).count());
}

Column cells_of_part(std::span<const double> moments, DatePart part) {
    Column column;
    for (const double moment : moments) {
        if (part == DatePart::hour) {
            column.numbers.push_back(std::isnan(moment) ? missing_number : part_at(moment, part));
        } else {
            column.codes.push_back(std::isnan(moment) ? missing_code : part_at(moment, part));
        }
    }
    return column;
}

std::span<const double> clock_times_of(const Column& dates) {
    return dates.clock_times.empty() ? dates.numbers : dates.clock_times;
}

bool varies(std::span<const double> moments, DatePart part) {
    std::optional<Code> first;
    return std::ranges::any_of(moments, [&](double moment) {
        if (std::isnan(moment)) return false;
        if (!first) first = part_at(moment, part);
        return first != part_at(moment, part);
    });
}

}  // namespace

std::string_view name_of(DatePart part) {
    constexpr std::array<std::string_view, 4> names{"moment", "weekday", "month", "hour"};
    return names.at(static_cast<std::size_t>(part));
}

std::string label_of(const ColumnInfo& column, std::string_view name) {
    return column.is_date_part() ? fmt::format("{}({})", name_of(column.date.value().part), name)
                                 : std::string(name);
}

Variable variable_of(const ColumnInfo& column) {
    using Part = Variable::Part;
    constexpr std::array in_order_of_date_parts{Part::moment, Part::weekday, Part::month, Part::hour};
    if (!column.date) return {column.name};
    return {column.name, in_order_of_date_parts.at(static_cast<std::size_t>(column.date->part))};
}

const ColumnInfo& column_of(const Schema& schema, const Variable& variable) {
    return *std::ranges::find(schema.columns, variable, variable_of);
}

std::optional<DatePart> date_part_in(const Variable& variable) {
    if (variable.part == Variable::Part::whole) return std::nullopt;
    return static_cast<DatePart>(static_cast<int>(variable.part) - 1);
}

ColumnInfo date_part_of(const Schema& schema, ColumnId source, DatePart part) {
    ColumnInfo column{.name = schema.columns[source].name, .date = DateScale{.part = part, .source = source}};
    if (part == DatePart::weekday) column.values = {"Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"};
    if (part == DatePart::month)
        column.values = {"Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
    if (part == DatePart::hour) column.kind = ColumnKind::numeric;
    return column;
}

bool reads_dates(const Schema& schema, std::span<const ColumnId> columns) {
    return std::ranges::any_of(columns,
                               [&](ColumnId column) { return schema.columns[column].date.has_value(); });
}

std::optional<ColumnId> find_date_part(const Schema& schema, ColumnId source, DatePart part) {
    for (auto column = static_cast<ColumnId>(schema.columns.size());
         column-- > 0 && schema.columns[column].is_date_part();) {
        if (schema.columns[column].is(part) && schema.source_of(column) == source) return column;
    }
    return std::nullopt;
}

bool has_times(const Schema& schema, ColumnId date) {
    return find_date_part(schema, date, DatePart::hour).has_value();
}

void add_date_parts(Dataset& data, const std::function<bool(const ColumnInfo& dates, DatePart)>& is_needed) {
    Schema& schema = data.schema;
    for (ColumnId column = 0; column < schema.columns.size(); ++column) {
        for (const DatePart part : date_parts) {
            if (schema.columns[column].is(DatePart::moment) &&
                (is_needed(schema.columns[column], part) ||
                 varies(clock_times_of(data.cells.columns[column]), part)))
                schema.columns.push_back(date_part_of(schema, column, part));
        }
    }
    fill_date_parts(schema, data.cells);
}

void fill_date_parts(const Schema& schema, Cells& cells) {
    cells.columns.resize(schema.columns.size());
    for (std::size_t column = schema.columns.size(); column-- > 0 && schema.columns[column].is_date_part();) {
        const DateScale& date = schema.columns[column].date.value();
        cells.columns[column] = cells_of_part(clock_times_of(cells.columns[date.source]), date.part);
    }
    for (Column& column : cells.columns) column.clock_times = {};
}

}  // namespace id3

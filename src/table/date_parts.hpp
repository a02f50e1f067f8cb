// The weekday, month and hour of a column of dates, as columns of their own. So all that learns from columns
// or routes by them needs to know nothing of the calendar.
#pragma once

#include <array>
#include <functional>
#include <id3/variable.hpp>
#include <span>
#include <string_view>

#include "table/dataset.hpp"

namespace id3 {

constexpr std::array<DatePart, 3> date_parts{DatePart::weekday, DatePart::month, DatePart::hour};

// As in rules, JSON and the model file.
std::string_view name_of(DatePart part);

// "pickup", or for a part "weekday(pickup)".
std::string label_of(const ColumnInfo& column, std::string_view name);

// A column as the public types name it, and back. The schema must have it.
Variable variable_of(const ColumnInfo& column);
const ColumnInfo& column_of(const Schema& schema, const Variable& variable);
std::optional<DatePart> date_part_in(const Variable& variable);

ColumnInfo date_part_of(const Schema& schema, ColumnId source, DatePart part);
std::optional<ColumnId> find_date_part(const Schema& schema, ColumnId source, DatePart part);

// Whether one of those columns is a date, or a part of one.
bool reads_dates(const Schema& schema, std::span<const ColumnId> columns);

// Whether the hours of that column of dates varied in training.
bool has_times(const Schema& schema, ColumnId date);

// Adds each part that varies or is needed, of each column of dates.
void add_date_parts(Dataset& data, const std::function<bool(const ColumnInfo& dates, DatePart)>& is_needed);

// Works out the schema's parts of those dates that `cells` hold.
void fill_date_parts(const Schema& schema, Cells& cells);

}  // namespace id3

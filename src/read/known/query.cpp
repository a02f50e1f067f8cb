#include "read/known/query.hpp"

#include <algorithm>

#include "read/columns/date_reader.hpp"
#include "table/date_parts.hpp"
#include "text/fail.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

// A number is written with the column's own decimal mark, and so reads back as itself.
std::string value_of(const RowCell& cell, const ColumnInfo& column) {
    if (const auto* const text = std::get_if<std::string>(&cell.value)) {
        if (find_invalid_text(*text))
            throw usage_error("the value for {} is not UTF-8 text", in_quotes(column.name));
        return composed(trimmed(*text));
    }
    const double number = std::get<double>(cell.value);
    std::string digits = std::isnan(number) ? "" : format_number(number);
    std::ranges::replace(digits, '.', static_cast<char>(column.notation.mark));
    return digits;
}

double read_number(const Schema& schema, const ColumnInfo& column, const std::string& value,
                   const Feedback& feedback) {
    if (means_not_available(value) || std::ranges::count(column.missing_words, value) > 0) {
        feedback.note("in {}, {} counts as missing", in_quotes(column.name), in_quotes(value));
        return missing_number;
    }
    const DecimalMark mark = column.notation.mark;
    std::optional<double> number = parse_number(value, mark);
    if (!number) {
        number = parse_amount(value, mark);
        if (!number) number = parse_amount(value, other_mark(mark));
        if (!number) {
            throw usage_error("{} needs a finite number, not {}; leave it out if it is unknown",
                              in_quotes(column.name), in_quotes(value));
        }
        feedback.note("in {}, read {} as {}", in_quotes(column.name), in_quotes(value),
                      format_number(*number));
    }
    return schema.missing.contains(*number) ? missing_number : *number;
}

double read_moment(const Schema& schema, const ColumnInfo& column, const std::string& value,
                   const Feedback& feedback) {
    const std::optional<DateOrder> order = column.date.value().order;
    const DateReadings readings = parse_date(value);
    if (!readings.in(order) && !means_not_available(value)) {
        throw usage_error(
            "in {}, {} {}; write it as 2024-03-01 or 2024-03-01T14:05, or leave it out if it is unknown",
            in_quotes(column.name), in_quotes(value), why_no_date(readings, order));
    }
    const double moment = DateReader(order, schema.missing).read(value, readings, {});
    if (std::isnan(moment)) {
        feedback.note("in {}, {} counts as missing", in_quotes(column.name), in_quotes(value));
    } else if (readings.is_ambiguous()) {
        feedback.note("in {}, read {} as {}", in_quotes(column.name), in_quotes(value),
                      format_moment(moment));
    }
    return moment;
}

// Of the first row, and empty if it is missing. A category that training never saw keeps its `typed` text.
std::string text_of_cell(const ColumnInfo& info, const Column& column, const std::string& typed) {
    if (!info.is_numeric())
        return column.codes[0] < info.values.size() ? info.values[column.codes[0]] : typed;
    const double number = column.numbers[0];
    if (std::isnan(number)) return "";
    return info.is(DatePart::moment) ? format_moment(number) : format_number(number);
}

}  // namespace

QueryReader::QueryReader(const Schema& schema)
    : schema_(schema),
      names_(schema.column_names()),
      matchers_(schema.columns.begin(), schema.columns.end()) {}

Query QueryReader::read(const Row& row, const Feedback& feedback) const {
    Query query{{.rows = 1}, values_by_column(row)};
    for (const ColumnInfo& info : schema_.file_columns()) {
        const auto id = static_cast<ColumnId>(query.cells.columns.size());
        std::string& value = query.given[id];
        if (schema_.missing.contains(value)) value.clear();
        Column& column = query.cells.columns.emplace_back();
        if (info.is_numeric()) {
            const auto read_cell = info.date ? read_moment : read_number;
            column.numbers.push_back(value.empty() ? missing_number
                                                   : read_cell(schema_, info, value, feedback));
        } else {
            column.codes.push_back(value.empty() ? missing_code : read_category(id, value, feedback));
        }
    }
    fill_date_parts(schema_, query.cells);
    for (ColumnId id = 0; id < schema_.columns.size(); ++id)
        query.given[id] = text_of_cell(schema_.columns[id], query.cells.columns[id], query.given[id]);
    return query;
}

std::vector<std::string> QueryReader::values_by_column(const Row& row) const {
    std::vector<std::string> given(schema_.columns.size());
    std::vector<bool> seen(given.size());
    for (const auto& [name, cell] : row) {
        const auto column = names_.find(name);
        if (!column && find_name({&schema_.target.name, 1}, name)) {
            throw usage_error("{} is what the model predicts; leave it out", in_quotes(name));
        }
        if (!column) {
            throw usage_error("the model has no column {}{}", in_quotes(name),
                              name_hint(schema_.column_names(), name));
        }
        if (seen[*column]) throw usage_error("{} is given twice", in_quotes(schema_.columns[*column].name));
        seen[*column] = true;
        given[*column] = value_of(cell, schema_.columns[*column]);
    }
    return given;
}

Code QueryReader::read_category(ColumnId id, const std::string& value, const Feedback& feedback) const {
    const ColumnInfo& column = schema_.columns[id];
    if (const auto code = matchers_[id].exactly(value)) return *code;
    if (const auto near = matchers_[id].nearly(value)) {
        feedback.note("in {}, took {} as the known value {}", in_quotes(column.name), in_quotes(value),
                      in_quotes(column.values[*near]));
        return *near;
    }
    // The hint costs a search through all the values.
    if (feedback.is_heard() && column.lists_all_values()) {
        feedback.note("in {}, {} is a new value, which training never saw{}", in_quotes(column.name),
                      in_quotes(value), name_hint(column.values, value));
    } else if (feedback.is_heard() && !column.values.empty()) {
        feedback.note("in {}, no rule names {}{}", in_quotes(column.name), in_quotes(value),
                      did_you_mean(value, column.values));
    }
    return static_cast<Code>(column.values.size());
}

}  // namespace id3

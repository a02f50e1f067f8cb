#include "render/report/command_text.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "text/escapes.hpp"
#include "text/json_writer.hpp"
#include "text/number.hpp"

namespace id3 {
namespace {

std::string list_for_a_flag(std::span<const std::string> items) {
    std::string list;
    for (const std::string& item : items)
        append_cell(item, ',', list.append(&item == items.data() ? "" : ","));
    return list;
}

// A string of JSON is one of Python too.
std::string list_for_python(std::span<const std::string> items) {
    std::vector<std::string> literals;
    std::ranges::transform(items, std::back_inserter(literals), json_string);
    return fmt::format("[{}]", fmt::join(literals, ", "));
}

}  // namespace

CommandText::CommandText(std::string_view command, const Input& input, const TableOptions& table,
                         OptionNames names)
    : is_python_(names == OptionNames::keywords) {
    const auto* const path = std::get_if<std::string>(&input.source);
    const bool looks_like_a_flag = path != nullptr && path->size() > 1 && path->starts_with('-');
    text_ = is_python_ ? fmt::format("id3.{}({}", command, path != nullptr ? json_string(*path) : "data")
                       : fmt::format("id3 {} {}{}", command, looks_like_a_flag ? "./" : "",
                                     path != nullptr ? quoted_for_shell(*path) : "DATA");
    add_reading(input.csv);
    add_columns(table);
}

void CommandText::add_keyword(Option option, std::string_view literal) {
    text_ += fmt::format(", {}{}", option.keyword, literal);
}

void CommandText::add(Option toggle) {
    if (is_python_) return add_keyword(toggle, "");
    text_.append(" ").append(toggle.flag);
}

// A value that starts with a hyphen could be taken for the next flag.
void CommandText::add(Option option, const std::string& value) {
    if (is_python_) return add_keyword(option, json_string(value));
    const bool is_joined = value.starts_with('-');
    text_ += fmt::format(" {}{}{}", is_joined && option == option::target ? "--target" : option.flag,
                         is_joined ? '=' : ' ', quoted_for_shell(value));
}

void CommandText::add(Option option, std::size_t count) {
    is_python_ ? add_keyword(option, std::to_string(count)) : add(option, std::to_string(count));
}

void CommandText::add_percentage(Option option, int percent) {
    is_python_ ? add_keyword(option, format_number(percent / 100.0))
               : add(option, fmt::format("{}%", percent));
}

void CommandText::add_if_set(Option option, const std::optional<std::string>& value) {
    if (value) add(option, *value);
}

void CommandText::add_list(Option option, std::span<const std::string> items) {
    if (items.empty()) return;
    is_python_ ? add_keyword(option, list_for_python(items)) : add(option, list_for_a_flag(items));
}

// A flag can be given again, and a keyword cannot.
void CommandText::add_date_formats(std::span<const DateFormat> formats) {
    std::vector<std::string> typed;
    for (const auto& [pattern, column] : formats) typed.push_back(column ? *column + '=' + pattern : pattern);
    if (is_python_) return add_list(option::date_format, typed);
    for (const std::string& each : typed) add(option::date_format, each);
}

void CommandText::add_ordered(std::span<const OrderedColumn> columns) {
    std::vector<std::string> entries;
    for (const auto& [name, values] : columns) {
        is_python_ ? entries.push_back(json_string(name) + ": " + list_for_python(values))
                   : add(option::ordered, name + '=' + list_for_a_flag(values));
    }
    if (!entries.empty()) add_keyword(option::ordered, fmt::format("{{{}}}", fmt::join(entries, ", ")));
}

void CommandText::add_reading(const CsvOptions& csv) {
    add_if_set(option::sheet, csv.sheet);
    if (csv.separator) add(option::separator, csv.separator == '\t' ? "tab" : std::string{*csv.separator});
    if (csv.aligned) add(option::aligned);
    if (csv.decimal_comma) add(option::decimal_comma);
    if (csv.decimal_point) add(option::decimal_point);
    add_date_formats(csv.date_formats);
    if (!csv.encoding.empty()) add(option::encoding, csv.encoding);
    if (csv.skip) add(option::skip, *csv.skip);
    if (!csv.header) add(option::no_header);
    add_list(option::missing, csv.missing);
}

void CommandText::add_columns(const TableOptions& table) {
    add_if_set(option::target, table.target);
    add_if_set(option::target_if, table.target_if);
    add_if_set(option::where, table.where);
    add_list(option::use, table.use);
    add_list(option::ignore, table.ignore);
    add_list(option::categorical, table.categorical);
    add_list(option::numeric, table.numeric);
    add_list(option::dates, table.dates);
    if (table.date_order) add(option::date_order, std::string(name_in(date_order_names, *table.date_order)));
    add_ordered(table.ordered);
    add_if_set(option::frequency, table.frequency);
    add_if_set(option::weight, table.weight);
    add_if_set(option::group, table.group);
    if (!table.find_groups) add(option::no_grouping);
    add_if_set(option::time, table.time);
}

}  // namespace id3

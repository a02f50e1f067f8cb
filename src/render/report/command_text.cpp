#include "render/report/command_text.hpp"

#include <fmt/format.h>

#include "text/escapes.hpp"

namespace id3 {

CommandText::CommandText(std::string_view command, const Input& input, const TableOptions& table) {
    const auto* const path = std::get_if<std::string>(&input.source);
    const bool looks_like_a_flag = path != nullptr && path->size() > 1 && path->starts_with('-');
    text_ = fmt::format("id3 {} {}{}", command, looks_like_a_flag ? "./" : "",
                        path != nullptr ? quoted_for_shell(*path) : "DATA");
    add_reading(input.csv);
    add_columns(table);
}

void CommandText::add(Option toggle) {
    text_.append(" ").append(toggle.flag);
}

// A value that starts with a hyphen could be taken for the next flag.
void CommandText::add(Option option, const std::string& value) {
    const bool is_joined = value.starts_with('-');
    text_ += fmt::format(" {}{}{}", is_joined && option == option::target ? "--target" : option.flag,
                         is_joined ? '=' : ' ', quoted_for_shell(value));
}

void CommandText::add_if_set(Option option, const std::optional<std::string>& value) {
    if (value) add(option, *value);
}

void CommandText::add_list(Option option, std::span<const std::string> items, const std::string& prefix) {
    std::string list = prefix;
    for (const std::string& item : items)
        append_cell(item, ',', list.append(&item == items.data() ? "" : ","));
    if (!items.empty()) add(option, list);
}

void CommandText::add_reading(const CsvOptions& csv) {
    add_if_set(option::sheet, csv.sheet);
    if (csv.separator) add(option::separator, csv.separator == '\t' ? "tab" : std::string{*csv.separator});
    if (csv.aligned) add(option::aligned);
    if (csv.decimal_comma) add(option::decimal_comma);
    if (csv.decimal_point) add(option::decimal_point);
    for (const auto& [pattern, column] : csv.date_formats)
        add(option::date_format, column ? *column + '=' + pattern : pattern);
    if (!csv.encoding.empty()) add(option::encoding, csv.encoding);
    if (csv.skip) add(option::skip, std::to_string(*csv.skip));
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
    for (const auto& [name, values] : table.ordered) add_list(option::ordered, values, name + '=');
    add_if_set(option::frequency, table.frequency);
    add_if_set(option::weight, table.weight);
    add_if_set(option::group, table.group);
    if (!table.find_groups) add(option::no_grouping);
    add_if_set(option::time, table.time);
}

}  // namespace id3

// A command of id3 as it would be typed into a shell or, with OptionNames::keywords, into Python.
#pragma once

#include <id3/context.hpp>
#include <id3/input.hpp>
#include <span>
#include <string>

#include "text/option.hpp"

namespace id3 {

class CommandText {
public:
    // With the flags that read the input so. An input that has no path is called DATA.
    CommandText(std::string_view command, const Input& input, const TableOptions& table, OptionNames names);

    void add(Option toggle);
    void add(Option option, const std::string& value);
    void add(Option option, std::size_t count);
    void add_percentage(Option option, int percent);
    [[nodiscard]] std::string text() const { return is_python_ ? text_ + ')' : text_; }

private:
    void add_reading(const CsvOptions& csv);
    void add_columns(const TableOptions& table);
    void add_if_set(Option option, const std::optional<std::string>& value);
    void add_list(Option option, std::span<const std::string> items);
    void add_date_formats(std::span<const DateFormat> formats);
    void add_ordered(std::span<const OrderedColumn> columns);
    void add_keyword(Option option, std::string_view literal);

    bool is_python_;
    std::string text_;
};

}  // namespace id3

// A command of id3 as it would be typed into a shell.
#pragma once

#include <id3/input.hpp>
#include <span>
#include <string>

#include "text/option.hpp"

namespace id3 {

class CommandText {
public:
    // With the flags that read the input so. An input that has no path is called DATA.
    CommandText(std::string_view command, const Input& input, const TableOptions& table);

    void add(Option toggle);
    void add(Option option, const std::string& value);
    [[nodiscard]] const std::string& text() const { return text_; }

private:
    void add_reading(const CsvOptions& csv);
    void add_columns(const TableOptions& table);
    void add_if_set(Option option, const std::optional<std::string>& value);
    void add_list(Option option, std::span<const std::string> items, const std::string& prefix = "");

    std::string text_;
};

}  // namespace id3

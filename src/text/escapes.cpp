#include "text/escapes.hpp"

#include <algorithm>
#include <cctype>

#include "text/amount.hpp"
#include "text/unicode.hpp"

namespace id3 {

bool can_separate(char letter) {
    const auto byte = static_cast<unsigned char>(letter);
    return byte > 0 && byte <= '~' && std::isalnum(byte) == 0 && letter != '"' && letter != '\n' &&
           letter != '\r';
}

void append_cell(std::string_view value, char separator, std::string& text) {
    const auto needs_quotes = [separator](char letter) {
        return letter == separator || letter == '"' || letter == '\r' || letter == '\n';
    };
    // In aligned text, an empty cell would vanish among the spaces.
    if (value.empty() ? separator != ' ' : std::ranges::none_of(value, needs_quotes)) {
        text += value;
        return;
    }
    text += '"';
    for (const char letter : value) text.append(letter == '"' ? 2 : 1, letter);
    text += '"';
}

std::string written_cell(std::string_view value, char separator) {
    std::string written;
    append_cell(value, separator, written);
    return written;
}

bool is_formula(std::string_view value) {
    if (value.starts_with('=') || value.starts_with('@')) return true;
    if (!value.starts_with('+') && !value.starts_with('-')) return false;
    const bool only_signs = value.find_first_not_of("+-") == std::string_view::npos;
    return !only_signs && !reads_as_number(value);
}

std::string never_a_formula(const std::string& value) {
    return is_formula(value) ? "'" + value : value;
}

std::string xml_escaped(std::string_view text) {
    std::string escaped;
    for (const char letter : printable(text)) {
        switch (letter) {
            case '&': escaped += "&amp;"; break;
            case '<': escaped += "&lt;"; break;
            case '>': escaped += "&gt;"; break;
            case '"': escaped += "&quot;"; break;
            default: escaped += letter;
        }
    }
    return escaped;
}

std::string html_text(std::string_view text) {
    std::string html;
    for (std::string_view words; !(words = first_right_to_left(text)).empty();) {
        const auto start = static_cast<std::size_t>(words.data() - text.data());
        html.append(xml_escaped(text.substr(0, start)))
            .append("<bdi>")
            .append(xml_escaped(words))
            .append("</bdi>");
        text.remove_prefix(start + words.size());
    }
    return html + xml_escaped(text);
}

}  // namespace id3

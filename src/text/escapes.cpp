#include "text/escapes.hpp"

#include <fmt/format.h>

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

std::string quoted_for_shell(std::string_view word) {
    const auto is_plain = [](char letter) {
        return is_ascii_letter(letter) || is_digit(letter) ||
               std::string_view("%+,-./:=@_").find(letter) != std::string_view::npos;
    };
    if (!word.empty() && std::ranges::all_of(word, is_plain)) return std::string(word);
    const bool needs_escapes = printable(word) != word;
    std::string quoted = needs_escapes ? "$'" : "'";
    for (const char letter : word) {
        if (needs_escapes && !is_plain(letter) && letter != ' ') {
            quoted += fmt::format("\\x{:02x}", static_cast<unsigned char>(letter));
        } else {
            letter == '\'' ? quoted.append("'\\''") : quoted.append(1, letter);
        }
    }
    return quoted + '\'';
}

bool is_formula(std::string_view value) {
    if (value.starts_with('=') || value.starts_with('@')) return true;
    if (!value.starts_with('+') && !value.starts_with('-')) return false;
    const bool only_signs = value.find_first_not_of("+-") == std::string_view::npos;
    return !only_signs && !reads_as_number(value);
}

bool disarm_formulas(std::string& csv, std::size_t start) {
    const std::size_t size_before = csv.size();
    bool is_in_quotes = false;
    for (std::size_t end = start; start < csv.size(); ++end) {
        if (end < csv.size() && csv[end] == '"') is_in_quotes = !is_in_quotes;
        if (end < csv.size() && (is_in_quotes || csv[end] != ',')) continue;
        const std::size_t quote = csv[start] == '"' ? 1 : 0;
        if (is_formula(std::string_view(csv).substr(start + quote, end - start - (2 * quote)))) {
            csv.insert(start + quote, 1, '\'');
            ++end;
        }
        start = end + 1;
    }
    return csv.size() > size_before;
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

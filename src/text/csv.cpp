#include "text/csv.hpp"

#include <algorithm>
#include <cctype>

#include "text/number.hpp"

namespace id3 {

bool can_separate(char letter) {
    const auto byte = static_cast<unsigned char>(letter);
    return byte > 0 && byte <= '~' && std::isalnum(byte) == 0 && letter != '"' && letter != '\n' &&
           letter != '\r';
}

std::string written_cell(std::string_view value, char separator) {
    const auto needs_quotes = [separator](char letter) {
        return letter == separator || letter == '"' || letter == '\r' || letter == '\n';
    };
    // In aligned text, an empty cell would vanish among the spaces.
    if (value.empty() ? separator != ' ' : std::ranges::none_of(value, needs_quotes))
        return std::string(value);
    std::string written = "\"";
    for (const char letter : value) written.append(letter == '"' ? 2 : 1, letter);
    return written + '"';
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

}  // namespace id3

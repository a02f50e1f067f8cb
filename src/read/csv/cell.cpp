#include "read/csv/cell.hpp"

#include "text/number.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

bool is_quoted(std::string_view text) {
    return text.size() >= 2 && text.front() == '"' && text.back() == '"';
}

}  // namespace

std::string_view bare_cell(std::string_view written) {
    const std::string_view text = trimmed(written);
    return is_quoted(text) ? trimmed(text.substr(1, text.size() - 2)) : text;
}

std::string cell_value(std::string_view written) {
    const std::string_view text = bare_cell(written);
    if (text.find_first_of("\"\r") == std::string_view::npos || !is_quoted(trimmed(written)))
        return composed(text);
    std::string value;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text.substr(i).starts_with("\"\"") || text.substr(i).starts_with("\r\n")) ++i;
        value += text[i] == '\r' ? '\n' : text[i];
    }
    return composed(value);
}

std::string written_cell(std::string_view value, char separator) {
    if (value.find_first_of(std::string("\"\r\n") + separator) == std::string_view::npos)
        return std::string(value);
    std::string written = "\"";
    for (const char letter : value) written.append(letter == '"' ? 2 : 1, letter);
    return written + '"';
}

bool is_formula(std::string_view value) {
    if (value.starts_with('=') || value.starts_with('@')) return true;
    if (!value.starts_with('+') && !value.starts_with('-')) return false;
    const bool only_signs = value.find_first_not_of("+-") == std::string_view::npos;
    return !only_signs && !parse_amount(value, DecimalMark::point) &&
           !parse_amount(value, DecimalMark::comma);
}

}  // namespace id3

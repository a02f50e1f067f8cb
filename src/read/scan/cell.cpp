#include "read/scan/cell.hpp"

#include <algorithm>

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
    if (std::ranges::none_of(text, [](char byte) { return byte == '"' || byte == '\r'; }) ||
        !is_quoted(trimmed(written)))
        return composed(text);
    std::string value;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text.substr(i).starts_with("\"\"") || text.substr(i).starts_with("\r\n")) ++i;
        value += text[i] == '\r' ? '\n' : text[i];
    }
    return composed(value);
}

}  // namespace id3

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

void note_padding(std::string_view written, Notation& notation) {
    if (written.ends_with('\r')) written.remove_suffix(1);  // of a line's end
    const std::string_view bare = bare_cell(written);
    for (const std::string_view margin :
         {std::string_view(written.begin(), bare.begin()), std::string_view(bare.end(), written.end())}) {
        if (margin.find_first_not_of(" \"") == std::string_view::npos) continue;
        for (const std::string_view character : padding_characters) {
            if (character != " " && margin.find(character) != std::string_view::npos)
                notation.padding.emplace(character);
        }
    }
}

void note_variant(std::string_view written, std::string_view value, Notation& notation) {
    const std::string_view bare = bare_cell(written);
    if (bare == value) return;
    std::string variant;
    for (std::size_t i = 0; i < bare.size(); ++i) {
        if (bare.substr(i).starts_with("\"\"") && is_quoted(trimmed(written))) ++i;
        variant += bare[i];
    }
    if (variant != value) notation.variants.emplace(variant, value);
}

}  // namespace id3

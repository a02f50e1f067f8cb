#include "read/csv/scanner.hpp"

#include <algorithm>

#include "text/unicode.hpp"

namespace id3 {
namespace {

bool ends_line(std::string_view text, std::size_t offset) {
    return text[offset] == '\n' || (text[offset] == '\r' && !text.substr(offset + 1).starts_with('\n'));
}

enum class Place { field_start, unquoted, quoted, closing_quote, after_quotes };

Place after_letter(Place place, char letter) {
    const bool is_space = letter == ' ' || letter == '\t' || letter == '\r';
    if (place == Place::quoted) return letter == '"' ? Place::closing_quote : Place::quoted;
    if (letter == '"' && (place == Place::field_start || place == Place::closing_quote)) return Place::quoted;
    if (!is_space) return Place::unquoted;
    return place == Place::closing_quote ? Place::after_quotes : place;
}

void scan_plainly(std::string_view text, char separator, Fields& fields) {
    fields.reset();
    Place place = Place::field_start;
    std::uint32_t line = 0;
    std::uint32_t quote_offset = 0;
    std::uint32_t quote_line = 0;
    for (std::uint32_t offset = 0; offset < text.size(); ++offset) {
        const char letter = text[offset];
        const bool line_end = ends_line(text, offset);
        if (line_end) ++line;
        if (letter == 0 || static_cast<unsigned char>(letter) > 127) fields.plain_ascii = false;

        if (place != Place::quoted && (line_end || letter == separator)) {
            if (line_end) fields.records.push_back({static_cast<std::uint32_t>(fields.starts.size()), line});
            fields.starts.push_back(offset + 1);
            place = Place::field_start;
            continue;
        }
        const Place next = after_letter(place, letter);
        if (place == Place::field_start && next == Place::quoted) {
            quote_offset = offset;
            quote_line = line;
        }
        // A forgotten closing quote pairs up with a later opening one, and would swallow the rows between.
        const bool was_closed = place == Place::closing_quote || place == Place::after_quotes;
        if (was_closed && next == Place::unquoted && line > quote_line && !fields.runaway_quote) {
            fields.runaway_quote = quote_offset;
        }
        place = next;
    }
    if (place == Place::quoted && !fields.runaway_quote) fields.runaway_quote = quote_offset;
}

bool is_quoted(std::string_view text) {
    return text.size() >= 2 && text.front() == '"' && text.back() == '"';
}

}  // namespace

void Fields::reset() {
    starts.assign(1, 0);
    records.assign(1, {});
    runaway_quote.reset();
    plain_ascii = true;
}

void scan(std::string_view text, char separator, Fields& fields, Scanner scanner) {
    if (scanner == Scanner::plain || !scan_with_vectors(text, separator, fields))
        scan_plainly(text, separator, fields);
}

std::size_t lines_before(std::string_view text, std::size_t offset) {
    std::size_t lines = 0;
    for (std::size_t i = 0; i < offset; ++i) lines += ends_line(text, i) ? 1 : 0;
    return lines;
}

std::size_t first_line_end(std::string_view text) {
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (ends_line(text, i)) return i + 1;
    }
    return text.size();
}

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

void record_padding(std::string_view written, Notation& notation) {
    if (written.ends_with('\r')) written.remove_suffix(1);  // of a line's end
    record_padding(written, bare_cell(written), notation);
}

void record_variant(std::string_view written, std::string_view value, Notation& notation) {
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

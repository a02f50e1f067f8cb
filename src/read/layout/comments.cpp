#include "read/layout/comments.hpp"

#include <algorithm>
#include <vector>

#include "read/layout/header.hpp"
#include "read/scan/scanner.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

bool fits_table(std::string_view line, const Sample& table) {
    const Sample own = take_sample(line, table.separator);
    return own.records.size() == 1 && own.records.front().cells.size() == table.usual_width;
}

}  // namespace

std::size_t opening_comment_bytes(std::string_view text, std::optional<char> separator, bool has_header) {
    std::vector<std::string_view> lines;
    std::string_view rest = text;
    while (!rest.empty()) {
        const std::string_view line = rest.substr(0, first_line_end(rest));
        if (!starts_as_comment(trimmed(line)) && !trimmed(line).empty()) break;
        if (!trimmed(line).empty()) lines.push_back(line);
        rest.remove_prefix(line.size());
    }
    if (lines.empty()) return 0;
    const Sample table = take_sample(rest, separator);
    if (table.records.empty()) return 0;

    const bool reads_as_text = lines.size() > 1 || has_comma_of_prose(lines.back());
    if (has_header &&
        (count_preamble(table, true) > 0 || could_follow_comments(table.records, reads_as_text)))
        return text.size() - rest.size();

    // The last lines belong to the table if they are shaped like it. Of prose, only a header can.
    const char* start = rest.data();
    for (auto line = lines.rbegin(); line != lines.rend() && fits_table(*line, table); ++line) {
        if (!starts_as_prose(trimmed(*line)) || (has_header && line == lines.rbegin())) start = line->data();
        if (starts_as_prose(trimmed(*line))) break;
    }
    return static_cast<std::size_t>(start - text.data());
}

std::size_t opening_prose_lines(std::string_view text) {
    std::size_t lines = 0;
    for (; starts_as_prose(text); ++lines) text.remove_prefix(first_line_end(text));
    return lines;
}

bool starts_as_prose(std::string_view line) {
    if (!starts_as_comment(line)) return false;
    const std::size_t marks = std::min(line.find_first_not_of("#%/*-"), line.size());
    return (line.starts_with("##") || marks == line.size() || line[marks] == ' ');
}

}  // namespace id3

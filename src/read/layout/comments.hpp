// Lines that start with #, %, // or the like, which may as well be a header (#,name) or rows (#ff0000,red).
#pragma once

#include <optional>
#include <string_view>

namespace id3 {

// How many bytes at the start of the text are comments, with the blank lines among them.
std::size_t opening_comment_bytes(std::string_view text, std::optional<char> separator, bool has_header);

// A quick count of those that are clearly comments.
std::size_t opening_prose_lines(std::string_view text);

inline bool starts_as_comment(std::string_view line) {
    // A byte at a time, since every row of a file is asked.
    const auto has = [line](std::size_t place, char byte) {
        return place < line.size() && line[place] == byte;
    };
    return has(0, '#') || has(0, '%') || (has(0, '/') && (has(1, '/') || has(1, '*'))) ||
           (has(1, '-') && has(0, '-') && has(2, ' '));
}

// As "# note" and "##" do, and few values would.
bool starts_as_prose(std::string_view line);

inline bool has_comma_of_prose(std::string_view line) {
    return line.find(", ") != std::string_view::npos || line.find("; ") != std::string_view::npos;
}

}  // namespace id3

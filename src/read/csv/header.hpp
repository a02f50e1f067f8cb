// Heuristics for the top of a file: which records are titles, comments, the header, or rows of units.
#pragma once

#include <optional>
#include <string_view>

#include "read/csv/sample.hpp"
#include "table/schema.hpp"

namespace id3 {

// How many records at the top are a title or export details.
std::size_t count_preamble(const Sample& sample, bool has_header);

// Whether the first record's numbers rise in equal steps and lie far from those below, as 2021, 2022 do.
bool numbers_are_names(SampleRecords records);

// Whether the first record's cells look like the values below them rather than like names.
bool starts_with_data(SampleRecords records);

// Whether the cells look like names rather than like one more of those rows.
bool looks_like_names(std::vector<std::string> cells, SampleRecords rows, const MissingMarkers& missing);

// R's write.table names every column but its own first one, which holds the quoted row names.
// So does an aligned printout from R or pandas, with numbers there.
bool lacks_row_name_column(const SampleRecord& header, SampleRecords rows, bool is_aligned);

// How many bytes or rows to skip. If it `is_doubtful`, the last of them could as well belong to the table.
struct Skipped {
    std::size_t count = 0;
    bool is_doubtful = false;
};

// A line that starts with #, % or // may be a comment, a header (#,name) or a row (#ff0000,red).
// The bytes at the start of the text that are comments, with the blank lines among them.
Skipped opening_comments(std::string_view text, std::optional<char> separator, bool has_header);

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

// Whether it starts as "# note" or "##" does, which few values would.
bool starts_as_prose(std::string_view line);

// The rows right below the header that hold units, questions or other names.
Skipped further_headers(const SampleRecord& header, SampleRecords rows, const MissingMarkers& missing);

}  // namespace id3

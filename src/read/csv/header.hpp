// Judges the top of a table: which record is the header, and whether those below it are data.
#pragma once

#include <functional>
#include <span>

#include "read/csv/sample.hpp"
#include "table/schema.hpp"

namespace id3 {

using SampleRecords = std::span<const SampleRecord>;

// How many records at the top are a title or export details.
std::size_t count_preamble(const Sample& sample, bool has_header);

// Whether it is as empty as a title, in a table of that width.
bool is_sparse(const SampleRecord& record, std::size_t width);

// Whether the first record is a header, and so the lines above it that start with # are none.
bool could_follow_comments(SampleRecords records, bool those_read_as_text);

// Whether the first record's cells look like the values below them rather than like names.
bool starts_with_data(SampleRecords records);

// R's write.table names every column but its own first one, which holds the quoted row names.
bool lacks_row_name_column(const SampleRecord& header, SampleRecords rows);

// The rows right below the header that hold units, questions or other names.
struct Subheadings {
    std::size_t rows = 0;
    bool are_certain = false;  // or else each cell is the odd one out, but they could be rare rows
};

// `is_known_data` can vouch for a row.
Subheadings find_subheadings(SampleRecords rows, const MissingMarkers& missing,
                             const std::function<bool(const SampleRecord&)>& is_known_data);

}  // namespace id3

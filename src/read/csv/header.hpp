// Judges the top of a table: which record is the header, and whether the one below it is data.
#pragma once

#include <span>

#include "read/csv/sample.hpp"
#include "table/schema.hpp"

namespace id3 {

using SampleRecords = std::span<const SampleRecord>;

// How many records at the top are a title or export details.
std::size_t count_preamble(const Sample& sample, bool has_header);

// Whether the first record's cells look like the values below them rather than like names.
bool starts_with_data(SampleRecords records);

// R's write.table names every column but its own first one, which holds the quoted row names.
bool lacks_row_name_column(const SampleRecord& header, SampleRecords rows);

enum class Subheading {
    none,
    suspected,  // each of its cells is the odd one out, but it could be a rare row
    certain,    // words over columns of numbers, or cells in brackets
};

// Whether the first of the rows holds units or a second header.
Subheading find_subheading(SampleRecords rows, const MissingMarkers& missing);

}  // namespace id3

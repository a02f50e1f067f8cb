// Judges the top of a table: which record is the header, if any.
#pragma once

#include "read/layout/sample.hpp"

namespace id3 {

// How many records at the top are a title or export details.
std::size_t count_preamble(const Sample& sample, bool has_header);

// Whether it is as empty as a title, in a table of that width.
bool is_sparse(const SampleRecord& record, std::size_t width);

// Of the first record, as 2021, 2022, 2023: they rise in equal steps, and lie far from the numbers below.
bool numbers_are_names(SampleRecords records);

// Whether the first record is a header, and so the lines above it that start as comments do are none.
bool could_follow_comments(SampleRecords records, bool those_read_as_text);

// Whether the first record's cells look like the values below them rather than like names.
bool starts_with_data(SampleRecords records);

// R's write.table names every column but its own first one, which holds the quoted row names.
// So does an aligned printout from R or pandas, with numbers there.
bool lacks_row_name_column(const SampleRecord& header, SampleRecords rows, bool is_aligned);

}  // namespace id3

// Tells the records that are no data from the rows: repeats of the header, comments, totals and a footer.
#pragma once

#include "read/csv/asides.hpp"
#include "read/csv/scanned_record.hpp"

namespace id3 {

bool is_blank_or_fence(const ScannedRecord& record);

// A quick test, which most rows pass by their first cell alone.
bool starts_as_data(std::string_view first_cell, const Layout& layout);

// Counts the record in `set_aside` if it is no data, or is suspected. The file's last gets a closer look.
bool sets_aside(const ScannedRecord& record, bool is_last, const Layout& layout, SetAside& set_aside);

// Of the file's last chunk. The footer is the end of a code fence, blank rows, and any remarks below totals
// or prose below a blank row.
std::size_t records_above_footer(std::string_view text, const Fields& fields, const Layout& layout,
                                 SetAside& set_aside);

}  // namespace id3

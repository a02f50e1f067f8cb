// Dates in C: text in any spelling, read by arithmetic alone, since C has no calendar that is the same
// everywhere.
#pragma once

#include <string>

#include "table/schema.hpp"
#include "text/output.hpp"

namespace id3 {

// The function that c_date calls. It needs ID3_TRIM and ID3_IS_MARKER.
void write_c_date_reader(Output& out, const MissingMarkers& missing);

// The `struct id3_date` of a column of dates, from the member of `row` that holds its text.
std::string c_date(const ColumnInfo& column, std::string_view member);

std::string c_moment(double moment);

}  // namespace id3

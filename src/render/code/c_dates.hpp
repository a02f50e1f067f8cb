// Dates in C: text in any spelling, read by arithmetic alone, since C has no calendar that is the same
// everywhere.
#pragma once

#include <string>

#include "table/schema.hpp"
#include "text/output.hpp"

namespace id3 {

// Writes `ID3_DATE(cell, convention)`, which needs ID3_TRIM, ID3_LOWER and ID3_IS_MARKER.
void write_c_date_reader(Output& out, const Schema& schema);

// The initialiser of a column's `struct id3_convention`. Throws if C cannot read one of its formats.
std::string c_convention(const ColumnInfo& column);

std::string c_moment(double moment);

}  // namespace id3

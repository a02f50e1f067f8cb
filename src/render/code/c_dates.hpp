// Dates in C: ISO text, read by arithmetic alone, since C has no calendar that is the same everywhere.
#pragma once

#include <string>

#include "table/schema.hpp"
#include "text/output.hpp"

namespace id3 {

// The function that c_date_cell calls.
void write_c_date_reader(Output& out, const MissingMarkers& missing);

// A moment or a part of it, from the member of `row` that holds its text.
std::string c_date_cell(DatePart part, std::string_view member);

std::string c_moment(double moment);

}  // namespace id3

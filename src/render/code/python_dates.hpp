// Dates in Python: text in any spelling, or the language's own dates and times.
#pragma once

#include <string>

#include "table/schema.hpp"
#include "text/output.hpp"

namespace id3 {

// Writes `_date(cells, column, part)`, which needs `_text`, `_check_unread` and the modules datetime and re.
void write_python_date_reader(Output& out, const Schema& schema);

std::string python_moment(double moment);

}  // namespace id3

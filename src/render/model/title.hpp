// The line above a printed model.
#pragma once

#include "table/schema.hpp"
#include "text/output.hpp"

namespace id3 {

// "PlayTennis from 4 columns, 14 rows"
void write_title(Output& out, const Schema& schema, std::size_t rows);

}  // namespace id3

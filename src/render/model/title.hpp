// The line above a printed model.
#pragma once

#include "table/schema.hpp"
#include "text/output.hpp"

namespace id3 {

// "PlayTennis from 4 columns, 14 rows"
std::string title_of(const Schema& schema, std::size_t rows);

inline void write_title(Output& out, const Schema& schema, std::size_t rows) {
    out.print("{}\n\n", title_of(schema, rows));
}

}  // namespace id3

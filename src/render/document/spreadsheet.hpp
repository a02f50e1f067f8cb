// A table as CSV.
#pragma once

#include "render/document/document.hpp"
#include "text/output.hpp"

namespace id3::doc {

// Figures are plain numbers, and a text that a spreadsheet would run gets an apostrophe.
void write_csv(Output& out, const Table& table);

}  // namespace id3::doc

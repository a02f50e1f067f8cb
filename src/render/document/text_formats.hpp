// A document as text for a terminal or as Markdown, and a table as CSV.
#pragma once

#include "render/document/document.hpp"
#include "text/output.hpp"

namespace id3::doc {

// With a blank line between its blocks.
void write_text(Output& out, const Document& document);

void write_markdown(Output& out, const Document& document);

// Figures are plain numbers, and a text that a spreadsheet would run gets an apostrophe.
void write_csv(Output& out, const Table& table);

}  // namespace id3::doc

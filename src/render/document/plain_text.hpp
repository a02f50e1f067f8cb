// A document for a terminal.
#pragma once

#include "render/document/document.hpp"
#include "text/output.hpp"

namespace id3::doc {

// With a blank line between its blocks.
void write_text(Output& out, const Document& document);

}  // namespace id3::doc

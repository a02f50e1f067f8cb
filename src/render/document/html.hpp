// A document as one page, which needs no other file.
#pragma once

#include "render/document/document.hpp"
#include "text/output.hpp"

namespace id3::doc {

// The document starts with its title.
void write_html(Output& out, const Document& document);

}  // namespace id3::doc

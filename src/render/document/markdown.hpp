// A document as CommonMark with GitHub's tables.
#pragma once

#include "render/document/document.hpp"
#include "text/output.hpp"

namespace id3::doc {

void write_markdown(Output& out, const Document& document);

}  // namespace id3::doc

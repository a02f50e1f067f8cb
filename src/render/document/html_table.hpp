// A table on a page.
#pragma once

#include "render/document/document.hpp"
#include "text/output.hpp"

namespace id3::doc {

void write_html_table(Output& out, const Table& table);

}  // namespace id3::doc

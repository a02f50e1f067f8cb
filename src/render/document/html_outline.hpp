// An outline on a page, as branches that fold with no script.
#pragma once

#include "render/document/document.hpp"
#include "text/output.hpp"

namespace id3::doc {

void write_html_outline(Output& out, const Outline& outline);

}  // namespace id3::doc

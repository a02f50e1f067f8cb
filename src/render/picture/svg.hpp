// A tree or a list as a picture that needs no other program.
#pragma once

#include "render/picture/page.hpp"
#include "text/output.hpp"

namespace id3 {

void write_svg(Output& out, const Picture& picture, const Page& page);

// On the page that best suits a slide.
void write_svg(Output& out, const Picture& picture);

}  // namespace id3

// A tree as a graph for Graphviz.
#pragma once

#include "render/picture/picture.hpp"
#include "text/output.hpp"

namespace id3 {

void write_dot(Output& out, const Picture& picture);

}  // namespace id3

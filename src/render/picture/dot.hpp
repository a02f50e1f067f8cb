// A tree or a list as a graph for Graphviz.
#pragma once

#include "render/picture/card_text.hpp"
#include "text/output.hpp"

namespace id3 {

constexpr Wrapping dot_wrapping{.card_columns = 44};

void write_dot(Output& out, const Picture& picture);

}  // namespace id3

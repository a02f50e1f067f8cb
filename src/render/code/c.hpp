// A tree as one C99 file, which also compiles as C++.
#pragma once

#include "model/shape/tree.hpp"
#include "text/output.hpp"

namespace id3 {

void write_c(Output& out, const TreeModel& model);

}  // namespace id3

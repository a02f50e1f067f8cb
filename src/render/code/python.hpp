// A tree as one Python module.
#pragma once

#include "model/shape/tree.hpp"
#include "text/output.hpp"

namespace id3 {

void write_python(Output& out, const TreeModel& model);

}  // namespace id3

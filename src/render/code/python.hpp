// A model as one Python module.
#pragma once

#include "render/code/program.hpp"
#include "text/output.hpp"

namespace id3 {

void write_python(Output& out, const Program& program);

}  // namespace id3

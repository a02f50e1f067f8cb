// A model as one C99 file, which also compiles as C++.
#pragma once

#include "render/code/source_code.hpp"
#include "text/output.hpp"

namespace id3 {

void write_c(Output& out, const RuleSet& model);

}  // namespace id3

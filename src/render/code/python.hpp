// A model as one Python module.
#pragma once

#include "render/code/source_code.hpp"
#include "text/output.hpp"

namespace id3 {

void write_python(Output& out, const RuleSet& model);

}  // namespace id3

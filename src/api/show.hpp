// A model in any of its formats.
#pragma once

#include <id3/options.hpp>

#include "model/file/model_file.hpp"

namespace id3 {

// Throws if an option does not apply to the format.
void check_options(const RenderOptions& options);

void show_model(Output& out, const AnyModel& model, const RenderOptions& options);

}  // namespace id3

// A model in any of its formats.
#pragma once

#include <id3/options.hpp>

#include "model/file/trained_model.hpp"
#include "render/page/findings.hpp"
#include "text/output.hpp"

namespace id3 {

// Throws if an option does not apply to the format. Only a page tells of its origin.
void show_model(Output& out, const TrainedModel& model, const RenderOptions& options,
                const Provenance& origin = {});

}  // namespace id3

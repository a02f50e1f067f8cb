// A model as text, as a picture or as code.
#pragma once

#include <id3/model.hpp>
#include <iosfwd>

namespace id3 {

/// Writes what `id3 show` would. An option that does not apply to the format is an error. The short form of
/// show.
void render(std::ostream& out, const Model& model, const RenderOptions& options = {});

}  // namespace id3

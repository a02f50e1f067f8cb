// A tree as a picture that needs no other program.
#pragma once

#include <optional>

#include "model/file/trained_model.hpp"
#include "text/output.hpp"

namespace id3 {

void write_svg(Output& out, const Classifier& model, std::optional<std::size_t> max_depth);

}  // namespace id3

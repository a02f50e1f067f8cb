// A tree as a graph for Graphviz.
#pragma once

#include <optional>

#include "model/file/trained_model.hpp"
#include "text/output.hpp"

namespace id3 {

void write_dot(Output& out, const Classifier& model, std::optional<std::size_t> max_depth);

}  // namespace id3

// A tree or a list as an indented outline, with the rows of each node.
#pragma once

#include "model/file/trained_model.hpp"
#include "text/output.hpp"

namespace id3 {

void write_outline(Output& out, const Classifier& model, std::optional<std::size_t> max_depth);
void write_outline(Output& out, const RegressionTree& model, std::optional<std::size_t> max_depth);

}  // namespace id3

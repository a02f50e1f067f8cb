// A tree or a list as an outline, with the rows of each node.
#pragma once

#include "model/file/trained_model.hpp"
#include "render/document/document.hpp"

namespace id3 {

doc::Outline outline_of(const Classifier& model);
doc::Outline outline_of(const RegressionTree& model);

}  // namespace id3

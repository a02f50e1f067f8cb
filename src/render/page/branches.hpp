// A tree or a list as an outline, with the rows of each node.
#pragma once

#include "model/file/trained_model.hpp"
#include "render/document/document.hpp"
#include "render/tables/disclosure.hpp"

namespace id3 {

doc::Outline outline_of(const Classifier& model, const Disclosure& disclosure);
doc::Outline outline_of(const RegressionTree& model, const Disclosure& disclosure);

}  // namespace id3

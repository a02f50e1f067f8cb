// A classifier's picture: each card has a bar of its classes' shares, and a leaf has its class's colour.
#pragma once

#include "model/file/trained_model.hpp"
#include "render/picture/picture.hpp"

namespace id3 {

Picture picture_of(const Classifier& model, std::optional<std::size_t> max_depth);

}  // namespace id3

// A classifier's picture: bars and colours show the classes, or the rate of the positive one.
#pragma once

#include "model/file/trained_model.hpp"
#include "render/picture/picture.hpp"

namespace id3 {

Picture picture_of(const Classifier& model, std::optional<std::size_t> max_depth);

}  // namespace id3

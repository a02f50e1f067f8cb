// A regression tree's picture: a card's bar and a leaf's colour show where its mean lies among the rules'.
#pragma once

#include "model/file/trained_model.hpp"
#include "render/picture/picture.hpp"

namespace id3 {

Picture picture_of(const RegressionTree& model, std::optional<std::size_t> max_depth);

}  // namespace id3

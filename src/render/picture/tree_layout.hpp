// A tree that fans out from its root. Subtrees are packed side by side as closely as their silhouettes allow,
// so nothing can overlap.
#pragma once

#include "render/picture/picture.hpp"
#include "render/picture/placement.hpp"

namespace id3 {

TreeLayout lay_out_downwards(const std::vector<Card>& cards, std::vector<Placement> places, Spacing spacing);
TreeLayout lay_out_rightwards(const std::vector<Card>& cards, std::vector<Placement> places, Spacing spacing);

}  // namespace id3

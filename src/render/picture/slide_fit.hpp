// The choice of a design, by how large its text comes out on a slide.
#pragma once

#include "render/picture/page.hpp"

namespace id3 {

// The most appealing design, unless another is clearly easier to read on a slide of 1280 by 720 pixels.
PageDesign design_for_slide(const Picture& picture);

}  // namespace id3

// What stands above a picture: the target's name, the legend and the captions.
#pragma once

#include "render/picture/picture.hpp"
#include "render/picture/placement.hpp"

namespace id3 {

struct PageHeader {
    Size size{};
    std::vector<PlacedWords> words{};
    std::vector<Box> swatches{};  // as Picture::legend
};

// No wider than `room`, unless a name is.
PageHeader header_of(const Picture& picture, int room);

}  // namespace id3

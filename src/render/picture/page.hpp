// A picture set out on a page, below its heading, legend and captions.
#pragma once

#include "render/picture/card_text.hpp"
#include "render/picture/layout.hpp"
#include "render/picture/picture.hpp"

namespace id3 {

struct PageHeader {
    Size size{};
    std::vector<PlacedWords> words{};
    std::vector<Box> swatches{};  // as Picture::legend
};

// Rule lists are drawn as a ladder, and trees in one of the other forms.
enum class PageForm : std::uint8_t { downwards, rightwards, indented, ladder };

struct PageDesign {
    PageForm form = PageForm::downwards;
    Wrapping wrapping{};
    Spacing spacing{};
};

struct Page {
    Size size{};
    PageHeader header{};
    Point header_corner{};
    std::vector<CardText> texts{};  // as Picture::cards
    TreeLayout tree{};
    Point tree_corner{};
};

Page page_of(const Picture& picture, const PageDesign& design);

// Positions cards whose sizes are known, in the form that the design names.
TreeLayout lay_out(const Picture& picture, std::vector<Placement> places, const PageDesign& design);

// The most appealing design, unless another is clearly easier to read on a slide of 1280 by 720 pixels.
PageDesign design_for_slide(const Picture& picture);

}  // namespace id3

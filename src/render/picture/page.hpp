// A picture laid out in one of the ways that it can be.
#pragma once

#include "render/picture/card_text.hpp"
#include "render/picture/header.hpp"
#include "render/picture/tree_layout.hpp"

namespace id3 {

// A list is always a ladder, and nothing else is.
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

// The steps of page_of, for trying many designs without repeating what they share.
std::vector<Placement> sized_places(std::span<const CardText> texts);
TreeLayout lay_out(const Picture& picture, std::vector<Placement> places, const PageDesign& design);
Size page_size(Size header, Size tree);

}  // namespace id3

// Where the cards of a picture go. Each level has a band of its own, and subtrees are packed side by side
// as closely as their outlines allow, so nothing can overlap.
#pragma once

#include <vector>

#include "render/picture/picture.hpp"
#include "render/picture/svg_canvas.hpp"

namespace id3 {

struct Box {
    Point corner{};
    Size size{};
};

struct Placement {
    Box card{};
    Box label{};                // of the edge into the card
    std::vector<Point> edge{};  // from the parent to the card, in straight lines
};

struct TreeLayout {
    Size size{};
    std::vector<Placement> places{};  // as Picture::cards
};

// Inside a card, from the top: padding, title, gap, bar, gap, details, padding.
constexpr int card_padding = 7;
constexpr int bar_gap = 3;
constexpr int label_padding = 2;

// From the top down, as in a textbook, unless that is too wide for a page; then from left to right.
// A ladder always runs down.
TreeLayout lay_out(const Picture& picture);

}  // namespace id3

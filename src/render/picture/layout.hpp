// Where the parts of a picture lie, in pixels.
#pragma once

#include <array>
#include <cmath>
#include <string>
#include <vector>

#include "render/picture/canvas.hpp"
#include "render/picture/picture.hpp"

namespace id3 {

struct Box {
    Point corner{};
    Size size{};

    [[nodiscard]] int right() const { return corner.x + size.width; }
    [[nodiscard]] int bottom() const { return corner.y + size.height; }
    [[nodiscard]] Point middle() const { return {corner.x + size.width / 2, corner.y + size.height / 2}; }
};

struct PlacedWords {
    Point baseline{};
    std::string text{};
    TextStyle style{};
};

// The middle line of a branch: straight, then a cubic Bézier curve, then straight again.
struct BranchPath {
    Point from{};
    std::array<Point, 4> bend{};
    Point to{};
};

// In pixels, what a branch with all the rows adds to a hairline.
constexpr int full_trunk = 28;

// The hairline keeps any branch from vanishing.
constexpr double thickness_of(double share, int trunk) {
    constexpr double hairline = 1.5;
    return hairline + share * trunk;
}

// A layout gets these with only their sizes, and adds the rest.
struct Placement {
    Box card{};
    Box label{};           // of the branch into the card
    double thickness = 0;  // of that branch
    BranchPath branch{};

    [[nodiscard]] int branch_width() const { return static_cast<int>(std::ceil(thickness)); }
};

struct Spacing {
    int bend_room = 30;  // for a hairline to reach its child; a thicker branch gets more
    int subtree_gap = 8;
    int trunk = full_trunk;
    bool lines_up_levels = true;  // otherwise each card comes as early as it can
};

struct TreeLayout {
    Size size{};
    std::vector<Placement> places{};  // as Picture::cards
};

// A tree that fans out from its root. Subtrees are packed side by side as closely as their silhouettes allow,
// so nothing can overlap.
TreeLayout lay_out_downwards(const std::vector<Card>& cards, std::vector<Placement> places, Spacing spacing);
TreeLayout lay_out_rightwards(const std::vector<Card>& cards, std::vector<Placement> places, Spacing spacing);

// Layouts with a row for each question, whose height does not depend on how deep the model is.

// For a list. Questions and their answers take turns, and the last answer stands below the last question.
TreeLayout lay_out_ladder(std::vector<Placement> places);

// For a tree: each label and its card have a row of their own, below their parent's and further right.
TreeLayout lay_out_indented(const std::vector<Card>& cards, std::vector<Placement> places, int trunk);

}  // namespace id3

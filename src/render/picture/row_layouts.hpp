// Layouts with a row for each question, whose height does not depend on how deep the model is.
#pragma once

#include "render/picture/picture.hpp"
#include "render/picture/placement.hpp"

namespace id3 {

// For a list. Questions and their answers take turns, and the last answer stands below the last question.
TreeLayout lay_out_ladder(std::vector<Placement> places);

// For a tree: each label and its card have a row of their own, below their parent's and further right.
TreeLayout lay_out_indented(const std::vector<Card>& cards, std::vector<Placement> places, int trunk);

}  // namespace id3

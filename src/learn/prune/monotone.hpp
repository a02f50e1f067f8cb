// Makes a tree's rates or means monotone by isotonic regression: rules that are out of order share one value.
#pragma once

#include "model/answers.hpp"
#include "model/constraints.hpp"

namespace id3 {

// That holds for the fallbacks too, so for rows that lack other cells.
void make_monotone(const Tree& tree, Answers& answers, const Constraints& constraints);

// The same, and without the splits that this leaves pointless.
FittedTree monotone_subtree(FittedTree tree, const Constraints& constraints);

}  // namespace id3

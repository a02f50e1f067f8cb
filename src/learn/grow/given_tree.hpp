// Answers and a worked solution for a tree whose splits were chosen in some other way than by growing it.
#pragma once

#include "learn/grow/grow.hpp"

namespace id3 {

// Every leaf must get some rows. The steps show each column's best split, but the given one for its column.
GrownTree fit_given_tree(Tree shape, const Features& features, const Selection& rows,
                         const GrowOptions& options, const Aim& aim);

}  // namespace id3

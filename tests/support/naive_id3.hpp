// ID3 as docs/learning.md states it, with no thought for speed: every split is tried, and scored afresh
// from lists of rows in floating point. The engine must give the very same tree.
#pragma once

#include "learn/grow_options.hpp"
#include "model/answers.hpp"

namespace id3::test {

FittedTree naive_id3(const Dataset& data, const GrowOptions& options, const Objective& objective = {});

// For a numeric target, by the fall in squared error.
Tree naive_regression_tree(const Dataset& data, const GrowOptions& options);

}  // namespace id3::test

// Draws some of a selection's rows at random, copy by copy, in time that does not grow with the copies.
#pragma once

#include "table/selection.hpp"

namespace id3 {

struct Fold {
    Selection train;
    Selection test;
};

// The rows of each class, with every copy counted. A numeric target has one class.
std::vector<std::size_t> rows_by_class(const Selection& selection);

// Draws `wanted[class]` rows of each class for the test, and leaves the others for training.
Fold draw_rows(const Selection& selection, std::vector<std::size_t> wanted, std::uint64_t seed);

// About so many, with every class in proportion.
Fold draw_in_proportion(const Selection& selection, std::size_t wanted, std::uint64_t seed);

}  // namespace id3

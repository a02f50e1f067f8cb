// Cross-validation of a regression.
#pragma once

#include "evaluate/error_card.hpp"
#include "evaluate/folds.hpp"

namespace id3 {

// A card for each degree from 1 up. Every fold learns its own means and references.
std::vector<ErrorCard> cross_validate_degrees(const Dataset& data, const Folds& folds, std::size_t highest,
                                              const Feedback& feedback);

}  // namespace id3

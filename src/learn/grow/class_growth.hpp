// Grows a tree whose rules answer with a class.
#pragma once

#include "learn/grow/grow.hpp"

namespace id3 {

GrownTree grow_classes(const Features& features, const Selection& rows, const GrowOptions& options,
                       const Aim& aim, const Feedback& feedback);

}  // namespace id3

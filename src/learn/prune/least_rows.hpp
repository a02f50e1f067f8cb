// How many rows a rule needs for its answer to be more than luck, where the user has not said.
#pragma once

#include <id3/options.hpp>

#include "model/answer/aim.hpp"
#include "table/selection.hpp"

namespace id3 {

std::size_t least_rows_for(Leaves leaves, const Aim& aim, const Selection& rows);

}  // namespace id3

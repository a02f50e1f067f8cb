// A classifier's worked solution: every figure that the search computed, laid out for checking by hand.
#pragma once

#include "learn/tree/recipe.hpp"
#include "text/json_writer.hpp"

namespace id3 {

void write_steps(Output& out, const Schema& schema, const ClassTree& grown, const ClassSteps& steps,
                 const Recipe& recipe);

// As an array with an item for each node.
void write_steps(JsonWriter& json, const Schema& schema, const ClassTree& grown, const ClassSteps& steps,
                 Criterion criterion);

}  // namespace id3

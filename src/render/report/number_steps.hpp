// The worked solution of a regression tree: each node's mean and squared error, and what each split saves.
#pragma once

#include "learn/tree/recipe.hpp"
#include "text/json_writer.hpp"

namespace id3 {

void write_steps(Output& out, const Schema& schema, const NumberTree& tree, const NumberSteps& steps,
                 const Recipe& recipe);

// As an array with an item for each node.
void write_steps(JsonWriter& json, const Schema& schema, const NumberTree& tree, const NumberSteps& steps);

}  // namespace id3

// The worked solution of pruning: each node's errors as a leaf and as a subtree, and what became of it.
#pragma once

#include "learn/tree/train.hpp"
#include "text/json_writer.hpp"
#include "text/output.hpp"

namespace id3 {

// Both write nothing unless the training has such steps.
void write_pruning_steps(Output& out, const Schema& schema, const Training& training);

// `pruning_steps`
void write_pruning_fields(JsonWriter& json, const Training& training);

}  // namespace id3

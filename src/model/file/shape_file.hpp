// The arrays of a model file that say where a row goes.
#pragma once

#include "model/file/json_fields.hpp"
#include "model/rule_set.hpp"
#include "text/json_writer.hpp"

namespace id3 {

// One of the parallel arrays: `write` is called with each node in turn.
template <typename AnyShape, typename Write>
void write_per_node(JsonWriter& json, const char* key, const AnyShape& shape, const Write& write) {
    json.key(key).array([&] {
        for (NodeId node = 0; node < shape.size(); ++node) write(node);
    });
}

// The arrays of the answers go between these two.
void write_kinds(JsonWriter& json, const Tree& tree);
void write_splits(JsonWriter& json, const Tree& tree);

Tree read_shape(const Json& arrays, const Schema& schema);

void write_premises(JsonWriter& json, std::span<const Premise> premises);
std::vector<Premise> read_premises(const Json& arrays, const Schema& schema);

// All of a scorecard but its premises, with its curve and its rules' rows.
void write_points(JsonWriter& json, const RuleSet& model);

// With its premises. The model must have its schema, and its kind of answers.
void read_scorecard(const Json& arrays, RuleSet& model);

}  // namespace id3

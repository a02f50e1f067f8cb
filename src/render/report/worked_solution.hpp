// What `--steps` prints: every figure that a learner computed, laid out for checking by hand.
#pragma once

#include "learn/linear/linear_fit.hpp"
#include "learn/list/train_list.hpp"
#include "learn/points/train_points.hpp"
#include "learn/tune/train_tree.hpp"
#include "learn/tune/tuner.hpp"
#include "model/rule_set.hpp"
#include "text/json_writer.hpp"
#include "text/output.hpp"

namespace id3 {

// A tree: each node's entropy and each column's gain, or its squared error and what each split saves.
void write_steps(Output& out, const Schema& schema, const GrownTree& grown,
                 const Hyperparameters& parameters);

// As an array with an item for each node.
void write_steps(JsonWriter& json, const Schema& schema, const GrownTree& grown, Criterion criterion);

// Pruning: each node's errors as a leaf and as a subtree. Both write nothing unless the tree was pruned.
void write_pruning_steps(Output& out, const Schema& schema, const Training& training);

// `pruning_steps`
void write_pruning_fields(JsonWriter& json, const Training& training);

// A rule list: what each rule saves, and why it has the conditions that it has.
void write_steps(Output& out, const RuleSet& model, std::span<const RuleStep> steps, double penalty);

// As an array, with an item for each rule.
void write_steps(JsonWriter& json, const RuleSet& model, std::span<const RuleStep> steps, double penalty);

// A scorecard: what each step of the search added and dropped, and how the points were rounded.
void write_steps(Output& out, const RuleSet& model, const PointsTraining& training);

// `steps` and `unrounded_points`
void write_search_fields(JsonWriter& json, const RuleSet& model, const PointsTraining& training);

// An equation: the matrices of the normal equations.
void write_steps(Output& out, const Schema& schema, const Equation& fitted, const NormalEquations& equations);

// As an object.
void write_steps(JsonWriter& json, const Equation& fitted, const NormalEquations& equations);

}  // namespace id3

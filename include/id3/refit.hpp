// All that `id3 refit` does: keep the tests of some rules, and count their rows on a table.
#pragma once

#include <id3/fit.hpp>

namespace id3 {

/// Each means what it does in training, and overrides what the rules or the model say.
struct RefitOptions {
    TableOptions table{};            ///< The rules name the target, and `leaves` decides the task.
    std::optional<Leaves> leaves{};  ///< What the data decide on, where no answer is written.
    std::optional<std::string> positive{};
    std::vector<Cost> costs{};
    bool balanced_costs = false;
    std::optional<Input> costs_file{};
    std::uint64_t seed = 1;  ///< For folds and a hold-out.
};

/// `rules` is a path or a stream, and holds either the rule language or a saved model. Written rules make an
/// ordered list, in which each written answer stays. Checks::steps does not apply.
Fit refit(const Input& rules, const Input& data, const RefitOptions& options = {}, const Checks& checks = {},
          const Context& context = {});

/// Keeps the model's tests and its constraints, and estimates every answer anew.
Fit refit(const Model& model, const Input& data, const RefitOptions& options = {}, const Checks& checks = {},
          const Context& context = {});

}  // namespace id3

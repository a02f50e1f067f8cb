// Fits and tries a linear model, with the notes that a person should see.
#pragma once

#include <id3/input.hpp>

#include "learn/linear/degree_trial.hpp"
#include "learn/linear/linear_fit.hpp"
#include "model/file/trained_model.hpp"

namespace id3 {

struct RegressionRequest {
    RegressOptions options{};
    std::string source{};  // names the table in notes, if it has a name
    std::optional<Input> test{};
    const Cells* held_out = nullptr;  // in place of a test file
    std::optional<std::size_t> folds{};

    // Called before the test and the folds, which may fail.
    std::function<void(const TrainedModel&)> on_fitted{};
};

struct RegressionResult {
    TrainedModel model;
    Solution solution;
    std::vector<DegreeTrial> trials;  // with a test or folds: one for each degree, the model's own last
};

RegressionResult run_regression(const Dataset& data, const RegressionRequest& request,
                                const Feedback& feedback);

}  // namespace id3

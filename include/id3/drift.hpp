// All that `id3 drift` does: see whether new rows are like the training rows, with no need of their target.
#pragma once

#include <id3/context.hpp>
#include <id3/input.hpp>
#include <id3/metrics.hpp>
#include <id3/model.hpp>

namespace id3 {

/// Immutable, and cheap to copy.
class Drift {
public:
    [[nodiscard]] const DriftFigures& figures() const;

private:
    friend struct Internals;
    struct State;
    explicit Drift(std::shared_ptr<const State> state);
    std::shared_ptr<const State> state_;
};

/// For any model but an equation. It streams the rows, in memory that does not grow with them.
Drift measure_drift(const Model& model, const Input& input, const Context& context = {});

}  // namespace id3

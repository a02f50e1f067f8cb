// All that `id3 evaluate` does.
#pragma once

#include <id3/context.hpp>
#include <id3/input.hpp>
#include <id3/metrics.hpp>

namespace id3 {

/// Each of the first three takes the place of the model's own.
struct AssessOptions {
    std::optional<std::string> positive{};
    std::optional<std::string> frequency{};
    std::optional<std::string> weight{};
    bool plots_estimates = true;  ///< On a page. Without that, numbers take up to a third less time.
};

/// Immutable, and cheap to copy.
class Assessment {
public:
    [[nodiscard]] Metrics metrics() const;

private:
    friend struct Internals;
    struct State;
    explicit Assessment(std::shared_ptr<const State> state);
    std::shared_ptr<const State> state_;
};

/// Streams the rows, in memory that does not grow with them.
Assessment assess(const Model& model, const Input& input, const AssessOptions& options = {},
                  const Context& context = {});

}  // namespace id3

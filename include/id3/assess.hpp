// All that `id3 evaluate` does.
#pragma once

#include <id3/context.hpp>
#include <id3/input.hpp>
#include <id3/metrics.hpp>
#include <id3/model.hpp>

namespace id3 {

struct AssessOptions {
    std::optional<std::string> positive{};   ///< Overrides the model's positive class.
    std::optional<std::string> frequency{};  ///< Overrides the model's frequency or weight column.
    std::optional<std::string> weight{};     ///< Overrides the model's frequency or weight column.
    bool plots_estimates =
        true;  ///< Gathers Metrics::scatter for a page. Without it, numbers take up to a third less time.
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

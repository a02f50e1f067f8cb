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
    std::optional<std::string> group{};  ///< Overrides the model's column of groups, which intervals count.
    std::optional<std::string> by{};     ///< Also measures the rows of each value of this column.
    std::optional<std::string> where{};  ///< Measures only the rows that meet this condition.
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

/// Streams the rows, in memory that grows only with their groups.
Assessment assess(const Model& model, const Input& input, const AssessOptions& options = {},
                  const Context& context = {});

}  // namespace id3

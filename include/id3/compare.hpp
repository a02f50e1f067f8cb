// All that `id3 compare` does: measure two models on the same rows.
#pragma once

#include <id3/context.hpp>
#include <id3/input.hpp>
#include <id3/metrics.hpp>
#include <id3/model.hpp>

namespace id3 {

/// The first five are as in AssessOptions, and hold for both models.
struct CompareOptions {
    std::optional<std::string> positive{};
    std::optional<std::string> frequency{};
    std::optional<std::string> weight{};
    std::optional<std::string> group{};
    std::optional<std::string> where{};
    std::string first_name{};  ///< What a report calls each model, such as the name of its file.
    std::string second_name{};
};

/// Immutable, and cheap to copy.
class Comparison {
public:
    [[nodiscard]] const ComparisonFigures& figures() const;

private:
    friend struct Internals;
    struct State;
    explicit Comparison(std::shared_ptr<const State> state);
    std::shared_ptr<const State> state_;
};

/// The models must predict the same target. Both answers for every row are held in memory.
Comparison compare(const Model& first, const Model& second, const Input& input,
                   const CompareOptions& options = {}, const Context& context = {});

}  // namespace id3

// Measures a model on rows whose answers are known, with the notes that a person should see.
#pragma once

#include <id3/input.hpp>
#include <variant>

#include "evaluate/regression_metrics.hpp"
#include "text/feedback.hpp"

namespace id3 {

// Any input, which is streamed; or rows of the model's own table, with its codes.
using LabelledRows = std::variant<const Input*, const Cells*>;

struct MeasureOptions {
    std::optional<Weighting> weighting{};  // overrides the model's
    WithScatter with_scatter = WithScatter::yes;
};

Metrics measure(const RuleSet& model, const LabelledRows& rows, const Feedback& feedback,
                const MeasureOptions& options = {});

// Reads the rows once for several models of numbers from one table. The notes are about the last of them.
std::vector<Metrics> measure_numbers(std::span<const RuleSet* const> models, const LabelledRows& rows,
                                     const Feedback& feedback, const MeasureOptions& options = {});

void warn_if_no_better_than_baseline(const RuleSet& model, const Metrics& metrics, const Feedback& feedback);

}  // namespace id3

// Measures a model on rows whose answers are known, with notes on how they were read.
#pragma once

#include <id3/input.hpp>
#include <id3/model.hpp>
#include <variant>

#include "evaluate/paired.hpp"
#include "evaluate/regression_metrics.hpp"
#include "read/batch/source.hpp"
#include "text/feedback.hpp"

namespace id3 {

// Any input, which is streamed; or rows of the model's own table, with its codes.
using LabelledRows = std::variant<const Input*, const Cells*>;

struct MeasureOptions {
    std::optional<Weighting> weighting{};  // overrides the model's
    WithScatter with_scatter = WithScatter::yes;
    std::optional<std::string> group{};  // overrides the model's
    std::optional<std::string> by{};
    std::span<const GroupKey> training_groups{};  // ascending; a file that has some of them draws a warning
    std::optional<RowCondition> where{};
    std::shared_ptr<BatchSource> source{};  // if the input is open already, and has met any condition
    std::function<void(const RowResult&)> on_row{};  // gets each row of an input that is measured, in order
};

Metrics measure(const RuleSet& model, const LabelledRows& rows, const Feedback& feedback,
                const MeasureOptions& options = {});

// Reads the rows once for several models of numbers from one table. The notes are about the last of them.
std::vector<Metrics> measure_numbers(std::span<const RuleSet* const> models, const LabelledRows& rows,
                                     const Feedback& feedback, const MeasureOptions& options = {});

// The same model, or a copy that is ranked by another class.
Model ranked_by(const Model& model, const std::optional<std::string>& positive);

}  // namespace id3

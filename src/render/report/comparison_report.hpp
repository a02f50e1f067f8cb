// What `id3 compare` prints.
#pragma once

#include <array>
#include <id3/metrics.hpp>

#include "model/rule_set.hpp"
#include "render/document/document.hpp"
#include "text/json_writer.hpp"

namespace id3 {

struct ComparedModel {
    const RuleSet& model;
    const Metrics& metrics;
    std::string_view ordinal;  // "first" or "second"
    std::string_view name;     // may be empty

    // "The first, loans.json, is a decision tree of 8 rules."
    [[nodiscard]] std::string described() const;
};

using ComparedModels = std::array<ComparedModel, 2>;

// A mean of fewer rows than `least_rows` is left out.
doc::Document comparison_report(const ComparedModels& models, const ComparisonFigures& figures,
                                std::string_view file, std::size_t least_rows = 0);

void write_comparison_fields(JsonWriter& json, const ComparedModels& models,
                             const ComparisonFigures& figures);

}  // namespace id3

// How any model did on rows whose answers are known.
#pragma once

#include <variant>

#include "evaluate/class_metrics.hpp"
#include "evaluate/rule_errors.hpp"

namespace id3 {

using ModelMetrics = std::variant<ClassMetrics, RuleErrors>;

inline std::size_t rows_in(const ModelMetrics& metrics) {
    const auto* classes = std::get_if<ClassMetrics>(&metrics);
    return classes != nullptr ? classes->all.rows : std::get<RuleErrors>(metrics).all.rows();
}

}  // namespace id3

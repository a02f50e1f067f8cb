// Floating forward selection of a scorecard's rules: add the best rule, and drop those that it makes
// needless.
#pragma once

#include <stop_token>

#include "learn/points/candidates.hpp"

namespace id3 {

// A rule that could be added, and the fall in deviance that it promises.
struct RuleGain {
    Premise premise{};
    double gain = 0;
};

// The rules after one addition, with what led to them.
struct SearchStep {
    std::vector<Premise> premises{};
    std::vector<double> coefficients{};  // as in Estimates
    double deviance = 0;
    double dispersion = 1;

    RuleGain added{};
    std::optional<RuleGain> runner_up{};  // the best on other columns
    std::vector<Premise> moved{};         // with their new thresholds
    std::vector<Premise> dropped{};

    [[nodiscard]] std::size_t conditions() const { return count_conditions(premises); }
};

// The first step has no rules, and each later one fits better than all before it. `responses` are of the
// `rows`.
std::vector<SearchStep> search_rules(const SearchedTable& table, const Selection& rows,
                                     const Responses& responses, CardLimits limits,
                                     const std::stop_token& stop);

// The index of the best step that has at most so many conditions.
std::size_t best_step_within(std::span<const SearchStep> steps, std::size_t conditions);

}  // namespace id3

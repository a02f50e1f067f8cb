// Chooses among the steps of a scorecard's search, by how cards of their sizes did on held-out rows.
#pragma once

#include "learn/points/card_search.hpp"
#include "learn/tune/tuner.hpp"

namespace id3 {

// The deviance of held-out rows under the best card of each size, which is a number of conditions.
class HeldOutDeviance {
public:
    HeldOutDeviance() = default;

    // The steps were searched with the `training` responses, and `all` are those of every row.
    HeldOutDeviance(const Selection& test, std::span<const SearchStep> steps, const Responses& training,
                    const Responses& all, std::size_t max_conditions);

    void add(const HeldOutDeviance& more);

    // Of a row of average weight.
    [[nodiscard]] double mean(std::size_t size) const;

    // By how much one size does better than another, in standard errors of their difference. A group counts
    // as one row.
    [[nodiscard]] double lead_in_standard_errors(std::size_t better, std::size_t worse) const;

private:
    struct Row {
        GroupKey group = no_group;
        RowCount copies = 1;
        double weight = 1;  // of each copy
    };

    std::vector<Row> rows_;
    std::vector<std::vector<double>> by_size_;  // and then by row
};

// The search stops with no rules, or where the gains fall abruptly to those of chance, unless the size that
// validates best beats that by two standard errors. Where they fade slowly the later rules are weak but
// mostly real, so it keeps the largest size within one standard error of the best.
std::size_t chosen_step(std::span<const SearchStep> steps, const HeldOutDeviance& held_out);

// The steps are those of the search on all the `rows`.
SizeTable size_table(std::span<const SearchStep> steps, const HeldOutDeviance& held_out,
                     const Selection& rows, std::size_t chosen);

}  // namespace id3

// How the training rows lay over each column that a model tests, so that later rows can be compared with
// them.
#pragma once

#include "model/answers.hpp"

namespace id3 {

// A number falls between two `cuts`, and a category in one of the `sets` or else in a bin after them. The
// last bin is that of the missing cells.
struct ColumnBins {
    static constexpr std::size_t most_bounds = 19;  // more bins would leave too few rows in each

    ColumnId column = 0;
    std::vector<double> cuts{};             // ascending
    std::vector<std::vector<Code>> sets{};  // each ascending, and with no value in common
    std::vector<double> shares{};           // by bin

    [[nodiscard]] std::size_t size() const { return cuts.size() + sets.size() + 2; }
    [[nodiscard]] Condition condition_of(std::size_t bin) const;

    [[nodiscard]] Buffer<std::uint32_t> bins_of(const Cells& cells, Rows rows) const;  // for each of the rows
    // The weight of those rows in each bin.
    [[nodiscard]] std::vector<double> weights_of(const Cells& cells, Rows rows) const;
};

// The bounds are those of the model's own tests, and of too many, those that the most rows meet. Of over
// 100,000 rows, it counts a sample of that many.
std::vector<ColumnBins> bins_of_tested_columns(const Shape& shape, const Answers& answers,
                                               const Dataset& training);

// To twelve digits, since the last ones would differ with the unit of the weights.
std::vector<double> as_shares(std::vector<double> weights);

}  // namespace id3

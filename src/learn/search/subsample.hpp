// The rows that a search works on, as a table of their own. A search passes over them hundreds of times, so
// a large table is sampled, and numbers fall into few bins.
#pragma once

#include "learn/split/features.hpp"
#include "table/selection.hpp"

namespace id3 {

class Subsample {
public:
    // `source` gives the schema, the rounding, the constraints and any one-vs-rest class.
    Subsample(const Features& source, Cells cells);
    Subsample(const Subsample&) = delete;
    Subsample& operator=(const Subsample&) = delete;

    [[nodiscard]] const Features& features() const { return features_; }
    [[nodiscard]] const Selection& rows() const { return rows_; }

    // Scales a `min_rows` that is meant for the `whole` to these rows. A minimum of one stays one.
    [[nodiscard]] std::size_t share_of(std::size_t min_rows, const Selection& whole) const;

private:
    Dataset data_;
    Features features_;
    Selection rows_;
};

// A sample has as many rows as make `cells` cells, but within these bounds.
struct SampleSize {
    std::size_t cells = 0;
    std::size_t min_rows = 0;
    std::size_t max_rows = 0;
};

// All the rows if there are no more than that, and else a sample with every class in proportion.
Cells sample_of(const Selection& rows, SampleSize size, std::uint64_t seed);

// Data augmentation. Each row appears `times` times: once as it is, and then with some cells taken from other
// rows with a similar target. A test that fits only by chance fails on the augmented rows, so a search
// overfits a small table less.
Cells augmented(const Selection& rows, std::size_t times, std::uint64_t seed);

// The `times` that suit a table of that size. It is 1 for one that is large enough as it is.
std::size_t augmentation_for(std::size_t rows, std::size_t columns);

}  // namespace id3

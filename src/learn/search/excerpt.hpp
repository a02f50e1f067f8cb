// The rows that a search works on, as a table of their own. A search passes over them hundreds of times, so
// a large table is sampled, and numbers fall into few bins.
#pragma once

#include "learn/tally/features.hpp"
#include "table/selection.hpp"

namespace id3 {

class Excerpt {
public:
    // `source` gives the schema and any class that is singled out.
    Excerpt(const Features& source, Cells cells);
    Excerpt(const Excerpt&) = delete;
    Excerpt& operator=(const Excerpt&) = delete;

    [[nodiscard]] const Features& features() const { return features_; }
    [[nodiscard]] const Selection& rows() const { return rows_; }

    // A least number of rows in the `whole`, as it applies here. One row stays one.
    [[nodiscard]] std::size_t share_of(std::size_t min_rows, const Selection& whole) const;

private:
    Dataset data_;
    Features features_;
    Selection rows_;
};

// As many rows as hold so many cells, but within these bounds.
struct SampleSize {
    std::size_t cells = 0;
    std::size_t least_rows = 0;
    std::size_t most_rows = 0;
};

// All the rows if there are no more than that, and else a sample with every class in proportion.
Cells sample_of(const Selection& rows, SampleSize size, std::uint64_t seed);

// Each row `times` over: once as it is, and then with some cells borrowed from other rows of a like target.
// A test that fits only by luck fails on the blends, so a search on them overfits a small table less.
Cells blended(const Selection& rows, std::size_t times, std::uint64_t seed);

// The `times` that suit a table of that size. It is 1 for one that is large enough as it is.
std::size_t blends_for(std::size_t rows, std::size_t columns);

}  // namespace id3

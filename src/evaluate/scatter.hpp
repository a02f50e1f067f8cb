// Where estimates fall against the actual numbers, in memory that does not grow with the rows.
#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "table/extent.hpp"

namespace id3 {

// Rows are counted in squares whose side is a power of two: the least that covers them all with `most_across`
// squares. So the order of the rows makes no difference.
class Scatter {
public:
    static constexpr std::int64_t most_across = 80;

    struct Square {
        double actual = 0;  // at its middle
        double estimate = 0;
        std::size_t rows = 0;

        bool operator==(const Square&) const = default;
    };

    // An estimate that overflowed is left out.
    void record(double actual, double estimate, std::size_t rows);
    void add(const Scatter& more);

    // Those that hold rows, in ascending order.
    [[nodiscard]] std::vector<Square> squares() const;
    [[nodiscard]] double side() const { return side_; }

private:
    void cover(Extent more);
    void count(const Square& square);
    [[nodiscard]] std::int64_t step_of(double number) const;

    Extent extent_;
    double side_ = 0x1p-1000;
    // By the steps of the two numbers, each modulo `most_across`, which tells apart all that occur.
    std::unordered_map<std::int64_t, Square> squares_;
};

}  // namespace id3

// n·log2(n) for each n up to a limit. The logarithm of a product is exactly the sum of its factors',
// so gains that are equal on paper are equal here, which floating-point sums do not promise.
#pragma once

#include "learn/tally/statistic.hpp"

namespace id3 {

class LogTable {
public:
    explicit LogTable(std::size_t most_rows);

    [[nodiscard]] const ScaledImpurity* n_log_n() const { return n_log_n_.data(); }
    [[nodiscard]] double unit() const { return unit_; }  // one bit, scaled

private:
    double unit_;
    Buffer<ScaledImpurity> n_log_n_;
};

}  // namespace id3

// The engine's arithmetic: a node's impurity times its rows, as a fixed-point integer.
//
//   rows · entropy = n·log2(n) − Σ c·log2(c)        rows · gini = n − Σ c² / n
//
// where c is each class's count. Both need only n and a sum of one term per class, so a search that
// moves rows between branches updates the sum and never starts afresh.
#pragma once

#include <cstdint>
#include <id3/options.hpp>

#include "model/answer/class_counts.hpp"

namespace id3 {

using Cost = std::int64_t;

// n·log2(n) for each n up to a limit. The logarithm of a product is exactly the sum of its factors',
// so gains that are equal on paper are equal here, which floating-point sums do not promise.
class LogTable {
public:
    explicit LogTable(std::size_t most_rows);

    [[nodiscard]] const Cost* n_log_n() const { return n_log_n_.data(); }
    [[nodiscard]] double unit() const { return unit_; }  // the Cost of one bit

private:
    double unit_;
    Buffer<Cost> n_log_n_;
};

class Impurity {
public:
    Impurity(const LogTable& logs, Criterion criterion)
        : n_log_n_(logs.n_log_n()), unit_(logs.unit()), is_gini_(criterion == Criterion::gini) {}

    [[nodiscard]] Cost term(Count class_rows) const {
        return is_gini_ ? Cost{class_rows} * class_rows : n_log_n_[class_rows];
    }

    [[nodiscard]] Cost cost(Count rows, Cost terms) const {
        if (!is_gini_) return n_log_n_[rows] - terms;
        return rows == 0 ? 0
                         : static_cast<Cost>(static_cast<double>(Cost{rows} * rows - terms) / rows * unit_);
    }

    [[nodiscard]] Cost cost(ClassCounts counts) const {
        Cost terms = 0;
        for (const ClassCount& count : counts) terms += term(count.rows);
        return cost(total_rows(counts), terms);
    }

    [[nodiscard]] Cost n_log_n(Count rows) const { return n_log_n_[rows]; }
    [[nodiscard]] Cost log2(Count n) const { return n_log_n_[n] / n; }

    // Costs this close are a tie. Gini divides, so its equal values can round apart.
    [[nodiscard]] Cost tolerance(Count rows) const {
        return is_gini_ ? 64 + static_cast<Cost>(rows * unit_ * 1e-14) : 0;
    }

    // More than rounding can ever add to a cost, for bounds that rest on exact mathematics.
    [[nodiscard]] Cost rounding_margin(Count rows) const { return tolerance(rows) + 128 * Cost{rows}; }

    // Gini's maximum for two classes is half of entropy's, so a bit is worth half there.
    [[nodiscard]] Cost from_bits(double bits) const {
        return static_cast<Cost>(bits * unit_ * (is_gini_ ? 0.5 : 1));
    }
    [[nodiscard]] double per_row(Cost cost, Count rows) const {
        return static_cast<double>(cost) / unit_ / rows;
    }

private:
    const Cost* n_log_n_;
    double unit_;
    bool is_gini_;
};

}  // namespace id3

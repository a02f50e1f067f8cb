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

using ScaledImpurity = std::int64_t;

// n·log2(n) for each n up to a limit. The logarithm of a product is exactly the sum of its factors',
// so gains that are equal on paper are equal here, which floating-point sums do not promise.
class LogTable {
public:
    explicit LogTable(std::size_t most_rows);

    [[nodiscard]] const ScaledImpurity* n_log_n() const { return n_log_n_.data(); }
    [[nodiscard]] double unit() const { return unit_; }  // one bit, scaled

private:
    double unit_;
    Buffer<ScaledImpurity> n_log_n_;
};

class Impurity {
public:
    Impurity(const LogTable& logs, Criterion criterion)
        : n_log_n_(logs.n_log_n()), unit_(logs.unit()), is_gini_(criterion == Criterion::gini) {}

    [[nodiscard]] ScaledImpurity term(RowCount class_rows) const {
        return is_gini_ ? ScaledImpurity{class_rows} * class_rows : n_log_n_[class_rows];
    }

    [[nodiscard]] ScaledImpurity of(RowCount rows, ScaledImpurity terms) const {
        return is_gini_ ? scaled_gini(rows, terms) : scaled_entropy(rows, terms);
    }

    [[nodiscard]] ScaledImpurity of(ClassCounts counts) const {
        ScaledImpurity terms = 0;
        for (const ClassCount& count : counts) terms += term(count.rows);
        return of(total_rows(counts), terms);
    }

    [[nodiscard]] ScaledImpurity n_log_n(RowCount rows) const { return n_log_n_[rows]; }
    [[nodiscard]] ScaledImpurity log2(RowCount n) const { return n_log_n_[n] / n; }

    // Values this close are a tie. Gini divides, so its equal values can round apart.
    [[nodiscard]] ScaledImpurity tolerance(RowCount rows) const {
        return is_gini_ ? 64 + static_cast<ScaledImpurity>(rows * unit_ * 1e-14) : 0;
    }

    // More than rounding can ever add to a value, for bounds that rest on exact mathematics.
    [[nodiscard]] ScaledImpurity rounding_margin(RowCount rows) const {
        return tolerance(rows) + 128 * ScaledImpurity{rows};
    }

    [[nodiscard]] ScaledImpurity bits(int count) const { return static_cast<ScaledImpurity>(count * unit_); }

    // Every charge is reckoned in bits, and passes through here. Gini's maximum for two classes is half of
    // entropy's, so a bit is worth half there.
    [[nodiscard]] ScaledImpurity charge_for(ScaledImpurity bits) const { return is_gini_ ? bits / 2 : bits; }

    [[nodiscard]] double per_row(ScaledImpurity scaled, RowCount rows) const {
        return static_cast<double>(scaled) / unit_ / rows;
    }

private:
    [[nodiscard]] ScaledImpurity scaled_entropy(RowCount rows, ScaledImpurity terms) const {
        return n_log_n_[rows] - terms;
    }

    [[nodiscard]] ScaledImpurity scaled_gini(RowCount rows, ScaledImpurity terms) const {
        if (rows == 0) return 0;
        return static_cast<ScaledImpurity>(static_cast<double>(ScaledImpurity{rows} * rows - terms) / rows *
                                           unit_);
    }

    const ScaledImpurity* n_log_n_;
    double unit_;
    bool is_gini_;
};

}  // namespace id3

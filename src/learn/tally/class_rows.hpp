// The textbook's Statistic: how many rows each class has.
#pragma once

#include <id3/options.hpp>

#include "learn/tally/log_table.hpp"

namespace id3 {

class ClassRows {
public:
    using Sum = RowCount;
    using Terms = ScaledImpurity;
    static constexpr bool tells_classes_apart = true;

    ClassRows(const LogTable& logs, Criterion criterion)
        : n_log_n_(logs.n_log_n()), unit_(logs.unit()), is_gini_(criterion == Criterion::gini) {}

    // A 1 that takes no memory.
    [[nodiscard]] static std::integral_constant<RowCount, 1> of_row(RowId /*row*/) { return {}; }
    static void fetch(RowId /*row*/) {}
    [[nodiscard]] static RowCount rows_in(Sum rows) { return rows; }
    [[nodiscard]] static double share(Sum part, Sum whole) { return static_cast<double>(part) / whole; }

    [[nodiscard]] Terms term(Sum rows) const { return is_gini_ ? Terms{rows} * rows : n_log_n_[rows]; }
    [[nodiscard]] ScaledImpurity impurity(Sum rows, Terms terms) const {
        return is_gini_ ? scaled_gini(rows, terms) : n_log_n_[rows] - terms;
    }
    [[nodiscard]] ScaledImpurity n_log_n(Sum rows) const { return n_log_n_[rows]; }

    // Gini divides, so its equal values can round apart.
    [[nodiscard]] ScaledImpurity tolerance(Sum rows) const {
        return is_gini_ ? 64 + static_cast<ScaledImpurity>(rows * unit_ * 1e-14) : 0;
    }
    [[nodiscard]] ScaledImpurity rounding_margin(Sum rows) const {
        return tolerance(rows) + 128 * ScaledImpurity{rows};
    }

    [[nodiscard]] ScaledImpurity bits_to_choose(RowCount choices, Sum /*node*/) const {
        return n_log_n_[choices] / choices;
    }
    [[nodiscard]] double per_row(ScaledImpurity scaled, Sum rows) const {
        return static_cast<double>(scaled) / unit_ / rows;
    }

private:
    [[nodiscard]] ScaledImpurity scaled_gini(Sum rows, Terms terms) const {
        if (rows == 0) return 0;
        return static_cast<ScaledImpurity>(static_cast<double>(Terms{rows} * rows - terms) / rows * unit_);
    }

    const ScaledImpurity* n_log_n_;
    double unit_;
    bool is_gini_;
};

}  // namespace id3

// The terms of a linear model, and the short formula that a rule can answer with.
#pragma once

#include <vector>

#include "table/dataset.hpp"

namespace id3 {

// Brings a numeric column close to the range -1 to 1, where its powers stay distinct.
struct Scaling {
    double mean = 0;
    double scale = 1;  // a power of two, so that dividing by it loses nothing

    // A missing number takes the mean.
    double operator()(double number) const { return std::isnan(number) ? 0 : (number - mean) * (1 / scale); }
};

// Uses the first two members or the last, as its ColumnInfo's kind says.
struct Encoding {
    Scaling scaling{};
    Extent extent{0, 0};  // of the training numbers
    Code reference = 0;   // the value that has no term, and stands in for missing and unseen ones

    // With margins, since a held-out row often lies a little beyond the training rows.
    [[nodiscard]] Extent near_training() const {
        const double margin = extent.most / 4 - extent.least / 4;
        return {extent.least - margin, extent.most + margin};
    }
};

struct Term {
    enum class Kind { intercept, power, indicator };

    Kind kind = Kind::intercept;
    ColumnId column = 0;
    std::size_t power = 0;  // of a numeric column
    Code value = 0;         // of a categorical column

    bool operator==(const Term&) const = default;
};

struct Design {
    std::vector<Encoding> encodings{};  // by column
    // The intercept, then by column. Values rise, and powers run 1, 2, 3… without a gap.
    std::vector<Term> terms{};

    [[nodiscard]] const Scaling& scaling_of(const Term& term) const { return encodings[term.column].scaling; }

    // The columns that have a term, in order.
    [[nodiscard]] std::vector<ColumnId> used_columns() const;
};

// "intercept", "x", "x^2" or "island=Dream", with names and values as they are.
std::string name_of(const Schema& schema, const Term& term);

// A numeric column or the indicator of one category, with its coefficient.
struct Summand {
    Term term{};
    double coefficient = 0;
    double imputed = 0;  // what a missing number counts as, which is the same in all of a model's formulas

    [[nodiscard]] bool is_imputed(const Cells& cells, std::size_t row) const {
        return term.kind == Term::Kind::power && std::isnan(cells.columns[term.column].numbers[row]);
    }

    // What the coefficient multiplies. An indicator is 1 or 0.
    [[nodiscard]] double factor(const Cells& cells, std::size_t row) const {
        const Column& column = cells.columns[term.column];
        if (term.kind == Term::Kind::indicator) return column.codes[row] == term.value ? 1 : 0;
        return std::isnan(column.numbers[row]) ? imputed : column.numbers[row];
    }

    bool operator==(const Summand&) const = default;
};

struct Formula {
    // The bounds of a written formula that states none. An estimate must still be finite.
    static constexpr Extent unbounded{-1e300, 1e300};

    double intercept = 0;
    std::vector<Summand> summands{};  // by column, then by value
    Extent bounds{intercept, intercept};

    // From left to right, as the exports add.
    [[nodiscard]] double sum(const Cells& cells, std::size_t row) const {
        double total = intercept;
        for (const Summand& summand : summands) total += summand.coefficient * summand.factor(cells, row);
        return total;
    }

    // The same for many rows, a column at a time.
    [[nodiscard]] Buffer<double> sums(const Cells& cells, Rows rows) const;

    [[nodiscard]] double estimate(const Cells& cells, std::size_t row) const {
        return bounded(sum(cells, row));
    }

    // Always finite, even if the sum is not.
    [[nodiscard]] double bounded(double total) const {
        if (total > bounds.most) return bounds.most;
        return total > bounds.least ? total : bounds.least;
    }

    bool operator==(const Formula&) const = default;
};

}  // namespace id3

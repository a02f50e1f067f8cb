// The terms of a linear model: how the columns of a table become the columns of the textbook's X.
#pragma once

#include <vector>

#include "table/dataset.hpp"
#include "table/extent.hpp"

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

}  // namespace id3

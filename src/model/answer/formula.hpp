// What a rule answers when the answer is a number. It is worked out just as it is printed.
#pragma once

#include "model/answer/design.hpp"

namespace id3 {

// A numeric column or the indicator of one category, with its coefficient.
struct Summand {
    Term term{};
    double coefficient = 0;
    double stand_in = 0;  // for a missing number; a model has one for each column

    [[nodiscard]] bool stands_in(const Cells& cells, std::size_t row) const {
        return term.kind == Term::Kind::power && std::isnan(cells.columns[term.column].numbers[row]);
    }

    // What the coefficient multiplies. An indicator is 1 or 0.
    [[nodiscard]] double factor(const Cells& cells, std::size_t row) const {
        const Column& column = cells.columns[term.column];
        if (term.kind == Term::Kind::indicator) return column.codes[row] == term.value ? 1 : 0;
        return std::isnan(column.numbers[row]) ? stand_in : column.numbers[row];
    }

    bool operator==(const Summand&) const = default;
};

struct Formula {
    double intercept = 0;
    std::vector<Summand> summands{};  // by column, then by value
    Extent bounds{intercept, intercept};

    // From left to right, as the exports add.
    [[nodiscard]] double sum(const Cells& cells, std::size_t row) const {
        double total = intercept;
        for (const Summand& summand : summands) total += summand.coefficient * summand.factor(cells, row);
        return total;
    }

    // Always finite, even if the sum is not.
    [[nodiscard]] double estimate(const Cells& cells, std::size_t row) const {
        const double total = sum(cells, row);
        if (total > bounds.most) return bounds.most;
        return total > bounds.least ? total : bounds.least;
    }

    bool operator==(const Formula&) const = default;
};

}  // namespace id3

// The terms that one node's line may use.
#pragma once

#include "model/answer/formula.hpp"
#include "model/answer/spread.hpp"

namespace id3 {

// A term that varies among the node's rows.
struct Variable {
    Summand summand{};  // without its coefficient
    Spread spread{};
};

// By column, then by value.
using Basis = std::vector<Variable>;

// Writes each row's variables, standardised, and the next row's `stride` further on.
void read_rows(const Basis& basis, const Cells& cells, Rows rows, std::span<double> into, std::size_t stride);

class BasisChooser {
public:
    // It refers to both.
    BasisChooser(const Schema& schema, const Selection& selection);

    // Of too many terms, it takes those in `favoured`, then those that go most with the `residuals`, which
    // are by row of the table, and have that `spread`.
    [[nodiscard]] Basis choose(Rows rows, std::span<const double> residuals, const Spread& spread,
                               std::span<const Summand> favoured) const;

private:
    const Schema& schema_;
    const Selection& selection_;
    std::vector<double> stand_ins_;  // by column
};

}  // namespace id3

// Chooses the variables that a node of a model tree may regress on, and reads their values.
#pragma once

#include "learn/linear/vector_products.hpp"
#include "model/formula.hpp"
#include "model/spread.hpp"

namespace id3 {

// The time of a fit grows with the square of its variables. So a basis has a fixed number at most, or twice
// the `terms` of the formula that it starts from.
std::size_t max_variables(std::size_t terms);

// A term must set apart this many rows, or its coefficient would rest on a few.
std::size_t min_support_for(const Selection& selection);

// A term that varies among the node's rows.
struct Regressor {
    Summand summand{};  // without its coefficient
    Spread spread{};
};

// The variables that one node's line may use, ordered by column and then by value.
using Basis = std::vector<Regressor>;

// Some rows of a design matrix, each padded for vector instructions.
class DesignMatrix {
public:
    DesignMatrix() = default;

    // A row has `width` numbers: any ones that this leaves room for, the standardised basis, and a last one
    // for the caller to set.
    DesignMatrix(const Basis& basis, const Cells& cells, Rows rows, std::size_t width);

    std::span<double> operator[](std::size_t row) { return {&values_[row * padded_length(width_)], width_}; }
    std::span<const double> operator[](std::size_t row) const {
        return {&values_[row * padded_length(width_)], width_};
    }

private:
    std::size_t width_ = 0;
    Buffer<double> values_;
};

class BasisChooser {
public:
    // The schema and the selection must outlive it.
    BasisChooser(const Schema& schema, const Selection& selection);

    // `table` is the selection, or a copy of some of it. If there are too many terms, it takes those in
    // `favoured`, and then those most correlated with the `residuals`, which are by row of `table` and have
    // that `spread`.
    [[nodiscard]] Basis choose(const Selection& table, Rows rows, std::span<const double> residuals,
                               const Spread& spread, std::span<const Summand> favoured) const;

private:
    const Schema& schema_;
    const Selection& selection_;
    std::vector<double> imputed_;  // by column
};

}  // namespace id3

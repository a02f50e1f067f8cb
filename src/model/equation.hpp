// A fitted equation, and the one way in which it answers for a row.
#pragma once

#include <optional>

#include "model/double_double.hpp"
#include "model/formula.hpp"

namespace id3 {

// In the units of the columns as they were written.
struct Coefficient {
    double estimate = 0;
    std::optional<double> std_error{};  // unknown if there were as many terms as rows
};

struct Equation {
    Design design{};
    // Both by term. Predictions use those of the scaled terms, since the others may cancel.
    std::vector<double> scaled_coefficients{};
    std::vector<Coefficient> coefficients{};

    // Of the training rows:
    std::size_t rows = 0;
    double target_mean = 0;
    double r2 = 0;
    double rmse = 0;
};

// What a numeric column adds to an estimate.
struct Curve {
    ColumnId column = 0;
    Scaling scaling{};
    std::vector<double>
        coefficients{};  // from the highest power down to the first, as Horner's rule takes them

    [[nodiscard]] double at(double number) const;
};

// What a categorical column adds to an estimate.
struct Offsets {
    ColumnId column = 0;
    std::vector<double> by_value{};

    [[nodiscard]] double at(Code value) const { return value < by_value.size() ? by_value[value] : 0; }
};

// The scaled coefficients, gathered by column. The exports add these parts up in the same order.
struct Predictor {
    Predictor(const Design& design, std::span<const double> coefficients);
    explicit Predictor(const Equation& equation) : Predictor(equation.design, equation.scaled_coefficients) {}

    // Not finite if the row lies so far out that the estimate overflows.
    [[nodiscard]] double estimate(const Cells& cells, std::size_t row) const;

    double base = 0;  // the estimate when every cell is missing
    std::vector<Curve> curves;
    std::vector<Offsets> offsets;
};

// Multiplies out each ((x - mean) / scale)^k. The parts cancel heavily, hence the wide numbers.
std::vector<DoubleDouble> in_original_units(const Design& design, std::vector<DoubleDouble> coefficients);
std::vector<DoubleDouble> in_original_units(const Design& design, std::span<const double> coefficients);

// What each coefficient would be if none of its parts cancelled: the yardstick for its rounding error.
std::vector<double> uncancelled_sizes(Design design, std::vector<double> coefficients);

}  // namespace id3

#include "model/equation.hpp"

namespace id3 {
namespace {

// Horner's shift, which turns a polynomial in t - offset into one in t. Returns the constant that it gains.
DoubleDouble shift(std::span<DoubleDouble> powers, DoubleDouble offset) {
    const auto carry_down_to = [&](std::size_t lowest) {
        for (std::size_t k = powers.size() - 1; k > lowest; --k)
            powers[k - 1] = powers[k - 1] - offset * powers[k];
    };
    carry_down_to(0);
    const DoubleDouble constant = DoubleDouble{} - offset * powers.front();
    for (std::size_t lowest = 0; lowest < powers.size(); ++lowest) carry_down_to(lowest);
    return constant;
}

}  // namespace

double Curve::at(double number) const {
    const double scaled = scaling(number);
    double sum = 0;
    for (const double coefficient : coefficients) sum = (sum + coefficient) * scaled;
    return sum;
}

Predictor::Predictor(const Design& design, std::span<const double> coefficients)
    : base(coefficients.front()) {
    for (std::size_t i = 1; i < coefficients.size(); ++i) {
        const Term& term = design.terms[i];
        if (term.kind == Term::Kind::power) {
            if (term.power == 1) curves.push_back({term.column, design.scaling_of(term)});
            curves.back().coefficients.insert(curves.back().coefficients.begin(), coefficients[i]);
        } else {
            if (offsets.empty() || offsets.back().column != term.column) offsets.push_back({term.column});
            offsets.back().by_value.resize(term.value + 1);
            offsets.back().by_value.back() = coefficients[i];
        }
    }
}

double Predictor::estimate(const Cells& cells, std::size_t row) const {
    double sum = base;
    for (const Curve& curve : curves) sum += curve.at(cells.columns[curve.column].numbers[row]);
    for (const Offsets& each : offsets) sum += each.at(cells.columns[each.column].codes[row]);
    return sum;
}

std::vector<DoubleDouble> in_original_units(const Design& design, std::vector<DoubleDouble> coefficients) {
    // Backwards, so that the first power met of each column is its highest.
    for (std::size_t end = coefficients.size(); end > 1;) {
        const Term& last = design.terms[end - 1];
        if (last.kind != Term::Kind::power) {
            --end;
            continue;
        }
        end -= last.power;
        const std::span<DoubleDouble> powers = std::span(coefficients).subspan(end, last.power);
        const auto [mean, scale] = design.scaling_of(last);
        coefficients.front() = coefficients.front() + shift(powers, {mean / scale});
        int exponent = 0;
        for (DoubleDouble& power : powers) {
            exponent -= std::ilogb(scale);
            power = {std::ldexp(power.high, exponent), std::ldexp(power.low, exponent)};
        }
    }
    return coefficients;
}

std::vector<DoubleDouble> in_original_units(const Design& design, std::span<const double> coefficients) {
    std::vector<DoubleDouble> wide;
    for (const double coefficient : coefficients) wide.push_back({coefficient});
    return in_original_units(design, std::move(wide));
}

std::vector<double> uncancelled_sizes(Design design, std::vector<double> coefficients) {
    for (Encoding& encoding : design.encodings) encoding.scaling.mean = -std::abs(encoding.scaling.mean);
    for (double& coefficient : coefficients) coefficient = std::abs(coefficient);
    std::vector<double> sizes;
    for (const DoubleDouble& size : in_original_units(design, coefficients)) sizes.push_back(size.high);
    return sizes;
}

}  // namespace id3

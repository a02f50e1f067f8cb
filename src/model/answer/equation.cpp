#include "model/answer/equation.hpp"

namespace id3 {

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

}  // namespace id3

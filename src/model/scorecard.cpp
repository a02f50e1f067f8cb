#include "model/scorecard.hpp"

#include <fmt/format.h>

#include <numeric>

#include "table/limits.hpp"

namespace id3 {
namespace {

std::vector<double> all_but_the_highest(Extent totals) {
    std::vector<double> cuts(static_cast<std::size_t>(totals.most - totals.least));
    std::iota(cuts.begin(), cuts.end(), totals.least);
    return cuts;
}

}  // namespace

double Points::divisor() const {
    return parse_number(fmt::format("1e{}", decimals)).value();
}

Extent Points::totals() const {
    Extent extent{base, base};
    for (const double points : by_rule) (points < 0 ? extent.least : extent.most) += points;
    return extent;
}

bool Points::add_up_exactly() const {
    const auto [least, most] = totals();
    return std::max(-least, most) < (decimals == 0 ? HUGE_VAL : 1e15);
}

bool Points::suits_classes(std::size_t classes) const {
    const auto [least, most] = totals();
    return std::max(-least, most) < limits::class_points && most - least < limits::class_totals &&
           (most - least) * static_cast<double>(classes) <= limits::class_shares;
}

Scorecard::Scorecard(std::vector<Premise> premises, Points points, std::vector<double> cuts)
    : premises_(std::move(premises)),
      points_(std::move(points)),
      divisor_(points_.divisor()),
      cuts_(std::move(cuts)) {}

Scorecard::Scorecard(std::vector<Premise> premises, const Points& points)
    : Scorecard(std::move(premises), points, all_but_the_highest(points.totals())) {}

double Scorecard::total(const Cells& cells, std::size_t row) const {
    double sum = points_.base;
    for (std::size_t rule = 0; rule < premises_.size(); ++rule)
        sum += meets(premises_[rule], cells, row) ? points_.by_rule[rule] : 0;
    return sum;
}

AnswerId Scorecard::band_of(double total) const {
    return static_cast<AnswerId>(std::ranges::lower_bound(cuts_, total) - cuts_.begin() + 1);
}

std::vector<double> LogisticCurve::shares_at(double total, ClassCounts training) const {
    constexpr double surest = 20;  // in log-odds; beyond it, a probability would round to 1
    const double log_odds = std::clamp(intercept + slope * total, -surest, surest);
    const double lesser = rounded_to_digits(1 / (1 + std::exp(std::abs(log_odds))), 6);
    const double greater = rounded_to_digits(1 - lesser, 15);

    double others = 0;
    for (const ClassCount& count : training) others += count.label == label ? 0 : count.weight;
    std::vector<double> shares(std::max(label, training.back().label) + 1);
    const double rest = log_odds < 0 ? greater : lesser;
    for (const ClassCount& count : training) {
        if (count.label != label) shares[count.label] = rounded_to_digits(count.weight / others * rest, 15);
    }
    shares[label] = others == 0 ? 1 : log_odds < 0 ? lesser : greater;
    return shares;
}

}  // namespace id3

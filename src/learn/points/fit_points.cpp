#include "learn/points/fit_points.hpp"

#include <fmt/format.h>

#include <numeric>
#include <utility>

#include "learn/points/additive_fit.hpp"
#include "learn/points/card_model.hpp"
#include "text/message.hpp"

namespace id3 {
namespace {

constexpr int most_class_points = 20;

// The deviance that rounding may add: for a class, as a share of what the rules gain, and for a number, of
// what they leave.
constexpr double rounding_loss = 0.002;

// What is unset counts as 0.
Points points_of(const GivenPoints& given, int decimals) {
    Points points{.decimals = decimals};
    const auto whole = [divisor = points.divisor()](std::optional<double> amount) {
        return std::round(amount.value_or(0) * divisor) + 0.0;  // the sum turns -0 into 0
    };
    points.base = whole(given.base);
    std::ranges::transform(given.by_rule, std::back_inserter(points.by_rule), whole);
    return points;
}

// Whole multiples of one unit.
struct Rounded {
    double unit = 1;
    std::vector<double> multiples{};  // as in Estimates
    double loss = 0;                  // the rise in deviance
};

// The regression on the rules whose points are open. It refers to its arguments.
class OpenRules {
public:
    // A rule that would break a constraint is left out, and so gets no points.
    OpenRules(std::span<const Premise> premises, const GivenPoints& given, const Selection& rows,
              const Responses& responses, std::span<const double> offsets, const Constraints& constraints)
        : premises_(premises),
          constraints_(constraints),
          fit_(responses, offsets),
          deviance_without_(fit_.deviance()) {
        for (std::size_t rule = 0; rule < premises.size(); ++rule) {
            if (given.by_rule[rule]) continue;
            rules_.push_back(rule);
            fit_.add_rule(rows_meeting(premises[rule], rows.cells(), rows.rows()));
        }
        fit_.solve();
        for (std::size_t index = 0; index < rules_.size();) {
            if (constraints.allows(premises[rules_[index]], fit_.coefficient(index))) {
                ++index;
                continue;
            }
            rules_.erase(rules_.begin() + static_cast<std::ptrdiff_t>(index));
            fit_.remove_rule(std::exchange(index, 0));
            fit_.solve();
        }
    }

    [[nodiscard]] const Estimates& estimates() const { return fit_.estimates(); }
    [[nodiscard]] double deviance() const { return fit_.deviance(); }
    [[nodiscard]] double gain() const { return deviance_without_ - fit_.deviance(); }

    [[nodiscard]] double largest_coefficient() const {
        double largest = 0;
        for (std::size_t index = 0; index < fit_.size(); ++index)
            largest = std::max(largest, std::abs(fit_.coefficient(index)));
        return largest;
    }

    // Sequential rounding: the best known coefficient goes first, and the others make up for its error. The
    // intercept is left to the caller.
    [[nodiscard]] Rounded rounded(Estimates& estimates, double unit, double most) const {
        Rounded result{unit, std::vector<double>(rules_.size() + 1)};
        std::vector<std::size_t> left(rules_.size());
        std::iota(left.begin(), left.end(), 1);
        while (!left.empty()) {
            const std::size_t term = std::ranges::min(
                left, {}, [&](std::size_t each) { return estimates.covariance(each, each); });
            std::erase(left, term);
            const double multiple = std::clamp(std::round(estimates.coefficients[term] / unit), -most, most);
            if (constraints_.allows(premises_[rules_[term - 1]], multiple)) result.multiples[term] = multiple;
            result.loss += estimates.hold(term, result.multiples[term] * unit);
        }
        return result;
    }

    // Sets the open rules' points, where a unit is so many of them.
    void fill_in(FittedPoints& fitted, const Rounded& rounded, double points_in_a_unit) const {
        for (std::size_t index = 0; index < rules_.size(); ++index) {
            fitted.points.by_rule[rules_[index]] = rounded.multiples[index + 1] * points_in_a_unit + 0.0;
            fitted.unrounded[rules_[index]] =
                fit_.coefficient(index) / rounded.unit * points_in_a_unit / fitted.points.divisor();
        }
    }

private:
    std::span<const Premise> premises_;
    const Constraints& constraints_;
    AdditiveFit fit_;
    double deviance_without_;
    std::vector<std::size_t> rules_;  // by coefficient
};

void fill_in_smallest_points(FittedPoints& fitted, const OpenRules& open) {
    constexpr double negligible = 1e-6;  // in log-odds
    std::optional<Rounded> best;
    for (int most = 1; most <= most_class_points && open.largest_coefficient() > negligible; ++most) {
        Estimates estimates = open.estimates();
        const Rounded rounded = open.rounded(estimates, open.largest_coefficient() / most, most_class_points);
        if (!best || rounded.loss < best->loss) best = rounded;
        if (best->loss <= rounding_loss * open.gain()) break;
    }
    if (best) open.fill_in(fitted, *best, 1);
}

// `slope` is the log-odds that a point should stand for, as far as `most` points allow.
void fill_in_on_scale(FittedPoints& fitted, const OpenRules& open, double slope, double most) {
    const double unit = std::max({std::abs(slope), open.largest_coefficient() / most, 1e-9});
    Estimates estimates = open.estimates();
    open.fill_in(fitted, open.rounded(estimates, std::copysign(unit, slope), most), 1);
}

double most_points_beside(const Points& others) {
    return std::max<double>(most_class_points, others.totals().most - others.totals().least);
}

FittedPoints class_points(std::span<const Premise> premises, const GivenPoints& given, const Selection& rows,
                          ClassId positive, const Constraints& constraints) {
    const Points written = points_of(given, decimals_of(given).value());
    FittedPoints fitted{written, std::vector<double>(premises.size())};
    const Responses responses(rows, positive);
    if (written.totals().least == written.totals().most) {
        const OpenRules open(premises, given, rows, responses, {}, constraints);
        if (const auto& scale = given.scale) {
            fitted.points = {scale->points.base, written.by_rule, scale->points.decimals};
            fill_in_on_scale(fitted, open, scale->slope / fitted.points.divisor(),
                             most_points_beside(scale->points));
        } else {
            fill_in_smallest_points(fitted, open);
        }
        return fitted;
    }
    // The written points set the scale, which is better known once the open rules have points too.
    const int rounds = given.open_rules() > 0 ? 4 : 0;
    for (int round = 0; round < rounds; ++round) {
        const double slope = fit_curve(totals_of(premises, fitted.points, rows), 1, rows, positive).slope;
        Buffer<double> offsets = totals_of(premises, written, rows);
        for (double& offset : offsets) offset = slope * (offset - written.base);
        fill_in_on_scale(fitted, OpenRules(premises, given, rows, responses, offsets, constraints), slope,
                         most_points_beside(written));
    }
    return fitted;
}

FittedPoints amounts(std::span<const Premise> premises, const GivenPoints& given, const Selection& rows,
                     const Constraints& constraints) {
    const Responses responses(rows, std::nullopt);
    const double mean = responses.spread.value().mean;
    const double sd = responses.spread->sd > 0 ? responses.spread->sd : mean == 0 ? 1 : std::abs(mean) * 1e-9;
    const Points written = points_of(given, decimals_of(given).value());
    Buffer<double> offsets = totals_of(premises, written, rows);
    for (double& offset : offsets) offset = ((offset - written.base) / sd) / written.divisor();
    const OpenRules open(premises, given, rows, responses, offsets, constraints);

    // Units run 100, 50, 10, 5, 1… from the standard deviation down, while a double can count them.
    const double finest = std::max({sd / 1e4, std::abs(mean) / 1e14, 1e-299});
    for (int halves = 2 * static_cast<int>(std::floor(std::log10(std::max(sd, finest))));; --halves) {
        const int exponent = halves >> 1;
        const double unit = parse_number(fmt::format("{}e{}", halves % 2 == 0 ? 1 : 5, exponent)).value();
        Estimates estimates = open.estimates();
        if (given.base) estimates.hold(0, *given.base / sd - mean / sd);
        Rounded rounded = open.rounded(estimates, unit / sd, HUGE_VAL);
        const double base = std::round(mean / unit + estimates.coefficients.front() * (sd / unit));
        if (!given.base) rounded.loss += estimates.hold(0, (base - mean / unit) * (unit / sd));
        if (rounded.loss > rounding_loss * open.deviance() + 1e-9 && unit > finest) continue;
        if (rounded.loss > 0.05 * static_cast<double>(rows.size()))
            throw data_error(
                "the target's numbers are too small, or differ by too little, for points of 15 digits; give "
                "it another unit or origin");

        FittedPoints fitted{points_of(given, std::max(written.decimals, -exponent)),
                            std::vector<double>(premises.size())};
        const double points_in_a_unit = std::round(unit * fitted.points.divisor());
        open.fill_in(fitted, rounded, points_in_a_unit);
        if (!given.base) fitted.points.base = base * points_in_a_unit + 0.0;
        return fitted;
    }
}

}  // namespace

std::optional<int> decimals_of(const GivenPoints& given) {
    for (int decimals = 0; decimals <= Points::most_decimals; ++decimals) {
        const Points points = points_of(given, decimals);
        const auto is_kept = [divisor = points.divisor()](std::optional<double> amount, double whole) {
            return !amount || whole / divisor == *amount;
        };
        if (!points.add_up_exactly()) break;
        if (is_kept(given.base, points.base) && std::ranges::equal(given.by_rule, points.by_rule, is_kept))
            return decimals;
    }
    return std::nullopt;
}

GivenPoints open_points_of(const RuleSet& model) {
    const Points& points = model.shape.card().points();
    GivenPoints open{.by_rule = std::vector<std::optional<double>>(points.by_rule.size())};
    if (!model.curve) return open;
    const bool are_large =
        std::ranges::any_of(points.by_rule, [](double each) { return std::abs(each) > most_class_points; });
    if (are_large || points.base != 0 || points.decimals > 0 || model.curve->slope < 0)
        open.scale = {model.curve->slope, points};
    return open;
}

FittedPoints fit_points(std::span<const Premise> premises, const GivenPoints& given, const Selection& rows,
                        std::optional<ClassId> positive, const Constraints& constraints) {
    return positive ? class_points(premises, given, rows, *positive, constraints)
                    : amounts(premises, given, rows, constraints);
}

}  // namespace id3

#include "learn/points/additive_fit.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Core>
#include <bit>
#include <map>
#include <numeric>

namespace id3 {
namespace {

// The ridge is a normal prior on each rule's coefficient, with this variance. It shrinks the rules of few
// rows, and keeps the coefficient of one that has only one class finite.
constexpr double prior_variance_of_log_odds = 0.5;
constexpr double prior_variance_of_amounts = 0.05;  // as a share of the target's

// Likewise for the intercept, where all the rows are of one class.
constexpr double intercept_ridge = 1e-9;

template <typename Visit>
void for_each_bit(std::uint64_t bits, const Visit& visit) {
    for (; bits != 0; bits &= bits - 1) visit(static_cast<std::size_t>(std::countr_zero(bits)));
}

// log(1 + exp(x)), which cannot overflow.
double softplus(double number) {
    return std::max(number, 0.0) + std::log1p(std::exp(-std::abs(number)));
}

}  // namespace

Responses::Responses(const Selection& selection, std::optional<ClassId> positive)
    : rows(selection.rows()), values(selection.cells().rows, 0), weights(selection.cells().rows, 0) {
    if (!positive) spread = spread_of_target(selection, rows);
    const Column& target = selection.cells().target;
    for (const RowId row : rows) {
        weights[row] = selection.scaled_weight(row);
        if (positive) values[row] = target.codes[row] == *positive ? 1 : 0;
        if (spread && spread->sd > 0) values[row] = spread->standardised(target.numbers[row]);
    }
}

double Responses::deviance(double value, double predictor) const {
    return spread ? (value - predictor) * (value - predictor) : 2 * (softplus(predictor) - value * predictor);
}

double Estimates::hold(std::size_t index, double value) {
    const std::size_t size = coefficients.size();
    const auto first = covariances.begin() + static_cast<std::ptrdiff_t>(index * size);
    const std::vector<double> with_held(first, first + static_cast<std::ptrdiff_t>(size));
    const double move = value - coefficients[index];
    const double variance = std::max(with_held[index], std::numeric_limits<double>::min());
    for (std::size_t i = 0; i < size; ++i) {
        const double ratio = with_held[i] / variance;
        coefficients[i] += ratio * move;
        for (std::size_t j = 0; j < size; ++j) covariances[i * size + j] -= ratio * with_held[j];
    }
    coefficients[index] = value;
    return move * move / variance;
}

AdditiveFit::AdditiveFit(const Responses& responses, std::span<const double> offsets)
    : responses_(&responses), pattern_of_(responses.values.size(), 0) {
    std::map<double, std::uint32_t> by_offset;
    for (const RowId row : responses.rows) {
        const double offset = offsets.empty() ? 0 : offsets[row];
        const auto [place, is_new] = by_offset.try_emplace(offset, patterns_.size());
        if (is_new) patterns_.push_back({.offset = offset});
        const double weight = responses.weights[row];
        Pattern& pattern = patterns_[pattern_of_[row] = place->second];
        pattern.weight += weight;
        pattern.sum += weight * responses.values[row];
        weight_ += weight;
        sum_of_squares_ += weight * responses.values[row] * responses.values[row];
    }
    deviance_ = sum_of_squares_;
    solve();
}

void AdditiveFit::add_rule(Rows fitting) {
    estimates_.coefficients.push_back(0);
    set_rows(size() - 1, fitting);
}

// Each pattern parts into its rows that fit the rule and those that do not.
void AdditiveFit::set_rows(std::size_t rule, Rows fitting) {
    const std::uint64_t bit = std::uint64_t{2} << rule;
    for (const RowId row : responses_->rows) pattern_of_[row] *= 2;
    for (const RowId row : fitting) ++pattern_of_[row];
    constexpr std::uint32_t none = UINT32_MAX;
    std::vector<std::uint32_t> new_places(2 * patterns_.size(), none);
    std::vector<Pattern> parted;
    for (const RowId row : responses_->rows) {
        const std::uint32_t part = pattern_of_[row];
        if (new_places[part] == none) {
            new_places[part] = static_cast<std::uint32_t>(parted.size());
            const Pattern& whole = patterns_[part / 2];
            parted.push_back({part % 2 == 1 ? whole.terms | bit : whole.terms & ~bit, whole.offset});
        }
        Pattern& pattern = parted[pattern_of_[row] = new_places[part]];
        pattern.weight += responses_->weights[row];
        pattern.sum += responses_->weights[row] * responses_->values[row];
    }
    patterns_ = std::move(parted);
}

void AdditiveFit::remove_rule(std::size_t rule) {
    const std::uint64_t earlier = (std::uint64_t{2} << rule) - 1;
    for (Pattern& pattern : patterns_)
        pattern.terms = (pattern.terms & earlier) | (pattern.terms >> 1 & ~earlier);
    estimates_.coefficients.erase(estimates_.coefficients.begin() + static_cast<std::ptrdiff_t>(rule) + 1);
}

double AdditiveFit::dispersion() const {
    constexpr double least = 1e-8;  // where the fit is exact
    return responses_->spread ? std::clamp(deviance_ / weight_, least, 1.0) : 1;
}

double AdditiveFit::ridge() const {
    return dispersion() / (responses_->spread ? prior_variance_of_amounts : prior_variance_of_log_odds);
}

// Renews each pattern's estimate, and returns the deviance.
double AdditiveFit::evaluate() {
    double deviance = responses_->spread ? sum_of_squares_ : 0;
    for (Pattern& pattern : patterns_) {
        double predictor = pattern.offset;
        for_each_bit(pattern.terms, [&](std::size_t term) { predictor += estimates_.coefficients[term]; });
        if (responses_->spread) {
            pattern.mean = predictor;
            pattern.variance = 1;
            deviance += (pattern.weight * predictor - 2 * pattern.sum) * predictor;
            continue;
        }
        const double odds = std::exp(-std::abs(predictor));  // of the less likely outcome
        pattern.mean = (predictor < 0 ? odds : 1) / (1 + odds);
        pattern.variance = pattern.mean * (1 - pattern.mean);
        deviance +=
            2 * (pattern.weight * (std::max(predictor, 0.0) + std::log(1 + odds)) - pattern.sum * predictor);
    }
    return std::max(deviance, 0.0);
}

// It also renews the covariances.
std::vector<double> AdditiveFit::newton_step() {
    const auto terms = static_cast<Eigen::Index>(size() + 1);
    const Eigen::Map<const Eigen::VectorXd> coefficients(estimates_.coefficients.data(), terms);
    Eigen::VectorXd ridges = Eigen::VectorXd::Constant(terms, ridge());
    ridges[0] = intercept_ridge;
    Eigen::VectorXd slope = -ridges.cwiseProduct(coefficients);
    Eigen::MatrixXd curvature = ridges.asDiagonal();
    for (const Pattern& pattern : patterns_) {
        const double gradient = pattern.sum - pattern.weight * pattern.mean;
        const double hessian = pattern.weight * pattern.variance;
        for (std::uint64_t rest = pattern.terms; rest != 0; rest &= rest - 1) {
            const int term = std::countr_zero(rest);
            slope[term] += gradient;
            for_each_bit(rest, [&, column = curvature.col(term).data()](std::size_t later) {
                column[later] += hessian;
            });
        }
    }
    estimates_.covariances.resize(estimates_.coefficients.size() * estimates_.coefficients.size());
    Eigen::Map<Eigen::MatrixXd> covariances(estimates_.covariances.data(), terms, terms);
    covariances = curvature.ldlt().solve(Eigen::MatrixXd::Identity(terms, terms));
    const Eigen::VectorXd step = covariances.lazyProduct(slope);
    return {step.begin(), step.end()};
}

double AdditiveFit::penalised_deviance() const {
    const std::vector<double>& coefficients = estimates_.coefficients;
    return deviance_ + ridge() * std::inner_product(coefficients.begin() + 1, coefficients.end(),
                                                    coefficients.begin() + 1, 0.0);
}

void AdditiveFit::solve() {
    constexpr int most_steps = 50;
    constexpr double short_step = 0.02;  // in log-odds; the next would be about its square
    deviance_ = evaluate();
    for (int steps = 0; steps < most_steps; ++steps) {
        const double before = penalised_deviance();
        const double dispersion_before = dispersion();
        const std::vector<double> start = estimates_.coefficients;
        const std::vector<double> step = newton_step();
        double length = 0;
        for (const double part : step) length = std::max(length, std::abs(part));
        // A logistic step can overshoot, and is then halved.
        for (int halvings = 0;; ++halvings) {
            for (std::size_t term = 0; term < step.size(); ++term)
                estimates_.coefficients[term] = start[term] + std::ldexp(step[term], -halvings);
            deviance_ = evaluate();
            if (responses_->spread || !(std::ldexp(length, -halvings) > short_step) ||
                penalised_deviance() <= before)
                break;
        }
        // Least squares takes one step, unless the ridge has fallen much with the errors.
        if (responses_->spread ? dispersion() > 0.9 * dispersion_before : length < short_step) return;
    }
}

double AdditiveFit::cost_of_shifting(RowId row, double shift) const {
    if (responses_->spread) return shift * (shift * hessian(row) - 2 * gradient(row));
    const double mean = patterns_[pattern_of_[row]].mean;
    return 2 * responses_->weights[row] *
           (std::log(1 - mean + mean * std::exp(shift)) - responses_->values[row] * shift);
}

AdditiveFit::Addition AdditiveFit::try_adding(Rows fitting) const {
    double slope = 0;
    std::vector<double> overlaps(size() + 1);  // with each term; that with the intercept is its own curvature
    for (const RowId row : fitting) {
        slope += gradient(row);
        for_each_bit(patterns_[pattern_of_[row]].terms,
                     [&, curvature = hessian(row)](std::size_t term) { overlaps[term] += curvature; });
    }
    double net_curvature = overlaps.front();
    double held_back =
        0;  // the part of the slope that is there only because the ridge holds other rules back
    for (std::size_t term = 0; term < overlaps.size(); ++term) {
        double substitute = 0;  // how much of this term best stands in for the rule
        for (std::size_t other = 0; other < overlaps.size(); ++other)
            substitute += estimates_.covariance(term, other) * overlaps[other];
        net_curvature -= substitute * overlaps[term];
        if (term > 0) held_back += substitute * ridge() * estimates_.coefficients[term];
    }
    // A near copy of a rule would only get round the ridge.
    if (held_back * slope > slope * slope / 2) return {};
    const double coefficient = slope / (std::max(net_curvature, 0.0) + ridge());
    return {coefficient, coefficient * slope};
}

double AdditiveFit::cost_of_removing(std::size_t rule) const {
    return coefficient(rule) * coefficient(rule) / estimates_.covariance(rule + 1, rule + 1);
}

}  // namespace id3

#include "learn/formula/line_fitter.hpp"

#include <numeric>
#include <set>

#include "learn/formula/short_formula.hpp"
#include "learn/formula/stepwise.hpp"

namespace id3 {
namespace {

// A line that leaves less than this share of the target's sd has left only rounding errors.
constexpr double exact_share = 1e-9;

constexpr double spare_rows_of_parent = 5;

// Counts the rows that differ, as far as noise_of needs to know.
class DistinctRows {
public:
    void add(const std::vector<double>& row) {
        if (seen_.size() < 2 * row.size()) seen_.insert(row);
    }
    [[nodiscard]] std::size_t count() const { return seen_.size(); }

private:
    std::set<std::vector<double>> seen_;
};

// The noise that a free fit leaves, drawn towards the parent's where few rows are spare.
double noise_of(CrossProducts products, std::size_t rows, const DistinctRows& distinct, double parent_noise) {
    const std::size_t last = products.size() - 1;
    const std::size_t terms = sweep_all(products).size();
    const double left = std::max(products(last, last), 0.0);
    const double spare = std::max(static_cast<double>(rows - 1) - static_cast<double>(terms), 0.0);
    const double trust = spare / (spare + spare_rows_of_parent);
    // A line passes through a few points by luck, however often each is repeated.
    if (spare == 0 || distinct.count() <= 1 + terms + terms / 2)
        return (left + spare_rows_of_parent * parent_noise) / (spare + spare_rows_of_parent);
    // Geometric, so that rows which lie on a line get just that line.
    return std::pow(left / spare, trust) * std::pow(parent_noise, 1 - trust);
}

// Ridge regression, as if `pull` more rows had asked for no slope at all.
std::vector<double> shrunk_slopes(CrossProducts products, double pull) {
    const std::size_t last = products.size() - 1;
    for (std::size_t i = 0; i < last; ++i) products(i, i) += pull;
    std::vector<double> slopes(last);
    for (const std::size_t i : sweep_all(products)) slopes[i] = products(i, last);
    return slopes;
}

}  // namespace

LineFitter::LineFitter(const Schema& schema, const Selection& selection)
    : selection_(selection),
      chooser_(schema, selection),
      overall_(spread_of_target(selection, selection.rows())),
      residuals_(selection.cells().rows) {
    for (const RowId row : selection.rows())
        residuals_[row] = overall_.sd == 0 ? 0 : overall_.standardised(selection.cells().target.numbers[row]);
}

Line LineFitter::fit(Rows rows, const Spread& target, const Line* parent) {
    if (target.sd == 0) return {.is_exact = true};
    const Cells& cells = selection_.cells();
    const auto residual_at = [&](RowId row) { return residuals_[row]; };
    const auto rows_in = [&](RowId row) {
        return selection_.amount_of(row).weight / target.amount.weight *
               static_cast<double>(target.amount.rows);
    };
    const Spread inherited = spread_of(selection_, rows, residual_at);
    Line line{chooser_.choose(rows, residuals_, inherited,
                              parent != nullptr ? parent->formula.summands : std::span<const Summand>())};

    // The last variable is first what the parent's line leaves, and then this node's line itself.
    const std::size_t last = line.basis.size();
    std::vector<double> values(last + 1);
    CrossProducts products(last + 1);
    DistinctRows distinct;
    for (const RowId row : rows) {
        read_row(line.basis, cells, row, values);
        values[last] = residuals_[row] - inherited.mean;
        products.add(values, rows_in(row));
        distinct.add(values);
    }
    const double parent_noise = parent != nullptr ? parent->noise : 1;
    line.noise = noise_of(products, target.amount.rows, distinct, parent_noise);
    // As if each variable were expected to explain an equal share of the parent's noise.
    const double pull = parent_noise > 0 ? static_cast<double>(last + 1) * line.noise / parent_noise : 0;
    const std::vector<double> slopes = shrunk_slopes(products, pull);

    for (std::size_t i = 0; i <= last; ++i) products(i, last) = 0;
    for (const RowId row : rows) {
        read_row(line.basis, cells, row, values);
        residuals_[row] -= std::inner_product(slopes.begin(), slopes.end(), values.begin(), inherited.mean);
        values[last] = towards_line(row, target, 1);
        const double weighted = rows_in(row) * values[last];
        for (std::size_t i = 0; i <= last; ++i) products(i, last) += weighted * values[i];
    }
    line.residuals = spread_of(selection_, rows, residual_at);
    line.is_exact = in_sds(line.residuals.sd, target) <= exact_share;
    line.formula =
        short_formula(line.basis, std::move(products), target, in_sds(std::sqrt(line.noise), target));
    return line;
}

double LineFitter::towards_line(RowId row, const Spread& target, double share) const {
    return target.standardised(selection_.cells().target.numbers[row]) -
           share * in_sds(residuals_[row], target);
}

double LineFitter::in_sds(double residual, const Spread& target) const {
    return Spread{.sd = target.sd}.standardised(residual * overall_.sd);
}

}  // namespace id3

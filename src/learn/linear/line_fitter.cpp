#include "learn/linear/line_fitter.hpp"

#include <utility>
#include <valarray>

#include "learn/linear/stepwise.hpp"
#include "model/answers.hpp"
#include "table/threads.hpp"
#include "text/number.hpp"
#include "text/wide_numbers.hpp"

namespace id3 {
namespace {

// A longer formula is hard to read, so it gets more terms only while it errs this much more than its line.
constexpr std::size_t terms_to_read = 10;
constexpr double max_shortfall = 1.1;

constexpr double min_noise = 1e-7;          // anything less is rounding in the cross products
constexpr double rounding_in_error = 0.02;  // the share of the error by which one rounding may move estimates

// The fall in squared error, in variances of the noise, that keeps a term in a formula. The term must be
// significant and, among many rows, also large enough to matter.
double min_fall_for_a_term(double rows) {
    constexpr double times_bic = 1.5;       // the Bayesian information criterion asks for ln(rows)
    constexpr double parts_of_error = 500;  // a term must save one of these
    return std::max(times_bic * std::log(rows), rows / parts_of_error);
}

// Shortens a line to the terms that matter, with round coefficients. `products` are of the standardised basis
// and, last, of the line. The line and `noise` are in standard deviations of the target. The result is the
// mean if no term matters, or if the sum could overflow.
Formula short_formula(const Basis& basis, CrossProducts products, const Spread& target, double noise,
                      std::size_t max_terms) {
    noise = std::max(noise, min_noise);
    const auto rows = static_cast<double>(target.amount.rows);
    const std::size_t line = basis.size();
    const double min_fall = noise * noise * min_fall_for_a_term(rows);
    std::vector<std::size_t> kept =
        eliminate_backwards(products, select_forwards(products),
                            [&](std::size_t /*terms*/, double rise) { return rise <= min_fall; });
    const double max_error =
        products(line, line) + (max_shortfall * max_shortfall - 1) * noise * noise * rows;
    kept = eliminate_backwards(products, std::move(kept), [&](std::size_t terms, double rise) {
        return rise <= min_fall || terms > max_terms ||
               (terms > terms_to_read && products(line, line) + rise <= max_error);
    });

    // Each coefficient is rounded within a small part of the error, and the coefficients not yet rounded are
    // adjusted to make up for it.
    std::vector<double> slopes(line);
    double variance = noise * noise + std::max(products(line, line), 0.0) / rows;
    for (const std::size_t i : kept) {
        slopes[i] = products(i, line);
        variance += min_noise * min_noise * slopes[i] * slopes[i];  // steep slopes cancel
    }
    const double tolerance = rounding_in_error * std::sqrt(variance);
    Formula formula{.bounds = target.extent};
    WideFloat intercept = target.mean;
    double largest_sum = 0;
    for (const std::size_t i : kept) {
        auto [summand, spread] = basis[i];
        const double unit = target.sd / spread.sd;
        summand.coefficient =
            rounded_within(slopes[i] * unit, tolerance * std::sqrt(-rows * products(i, i)) * unit);
        const double moved = summand.coefficient / unit - slopes[i];
        for (const std::size_t other : kept) slopes[other] += moved * products(other, i) / products(i, i);
        products.sweep(i);

        intercept -= static_cast<WideFloat>(summand.coefficient) * spread.mean;
        largest_sum += std::abs(summand.coefficient) * std::max(-spread.extent.least, spread.extent.most);
        if (summand.coefficient != 0) formula.summands.push_back(summand);
    }
    formula.intercept = rounded_within(static_cast<double>(intercept), tolerance * target.sd);
    const bool is_sound =
        !formula.summands.empty() && std::isfinite(largest_sum + std::abs(formula.intercept));
    return is_sound ? formula : Formula{mean_answer(target).mean, {}, target.extent};
}

struct RowSums {
    CrossProducts products;
    DistinctRows distinct{};

    RowSums& operator+=(const RowSums& more) {
        products += more.products;
        distinct.add(more.distinct);
        return *this;
    }
};

// A line that leaves less than this share of the target's sd has left only rounding errors.
constexpr double exact_share = 1e-9;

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
    if (target.sd == 0) return {.formula = {target.mean}, .is_exact = true};
    constexpr std::size_t cells_in_a_cache_line = 8;
    if (rows.size() * cells_in_a_cache_line > selection_.cells().rows)
        return fit_in({selection_, rows, residuals_}, target, parent);

    // A fit reads each cell several times, and these are so far apart that each would be a wait for memory.
    const Cells cells = selection_.copied(rows);
    const Selection copy(cells);
    Buffer<double> residuals;
    append_items(residuals, residuals_, rows);
    Line line = fit_in({copy, copy.rows(), residuals}, target, parent);
    for (std::size_t i = 0; i < rows.size(); ++i) residuals_[rows[i]] = residuals[i];
    return line;
}

// A formula that takes over half of its variables may well need more, so its line is corrected on a wider
// basis.
Line LineFitter::fit_in(const NodeView& node, const Spread& target, const Line* parent) const {
    Line line = corrected(node, target, parent);
    const std::size_t terms = line.formula.summands.size();
    const std::size_t offered = max_variables(parent != nullptr ? parent->formula.summands.size() : 0);
    const bool needs_more = line.basis.size() == offered && offered < max_variables(terms);
    return needs_more ? fit_in(node, target, &line) : line;
}

Line LineFitter::corrected(const NodeView& node, const Spread& target, const Line* parent) const {
    const Cells& cells = node.table.cells();
    const Rows rows = node.rows;
    const std::span<double> residuals = node.residuals;
    const auto residual_at = [&](RowId row) { return residuals[row]; };
    const auto rows_in = [&](RowId row) {
        return node.table.amount_of(row).weight / target.amount.weight *
               static_cast<double>(target.amount.rows);
    };
    const Spread inherited = spread_of(node.table, rows, residual_at);
    Line line{chooser_.choose(node.table, rows, residuals, inherited,
                              parent != nullptr ? parent->formula.summands : std::span<const Summand>())};

    // The last variable is first what the parent's line leaves, and then this node's line itself.
    const std::size_t last = line.basis.size();
    const auto read = [&](Rows some) { return DesignMatrix(line.basis, cells, some, last + 1); };
    constexpr std::size_t rows_in_a_block = 8192;
    std::optional<DesignMatrix> of_all;  // a node of one block is read only once
    if (rows.size() <= rows_in_a_block) of_all = read(rows);
    const auto sum_over_rows = [&](const auto& sum_of) {
        return sum_by_blocks(rows, rows_in_a_block, [&](Rows some) {
            std::optional<DesignMatrix> own;
            return sum_of(some, of_all ? *of_all : own.emplace(read(some)));
        });
    };
    auto [products, distinct] = sum_over_rows([&](Rows some, DesignMatrix& variables) {
        RowSums sums{CrossProducts(last + 1)};
        for (std::size_t i = 0; i < some.size(); ++i) {
            variables[i].back() = residuals[some[i]] - inherited.mean;
            sums.distinct.add(variables[i]);
        }
        sums.products.add_all(some.size(), [&](std::size_t i) {
            return WeightedRow{variables[i].data(), rows_in(some[i])};
        });
        return sums;
    });
    const ShrunkFit fitted =
        shrunk_fit(products, target.amount.rows, distinct, parent != nullptr ? parent->noise : 1);
    line.noise = fitted.noise;

    const std::valarray<double> with_line = sum_over_rows([&](Rows some, DesignMatrix& variables) {
        std::valarray<double> sums(last + 1);
        for (std::size_t place = 0; const RowId row : some) {
            const std::span<double> values = variables[place++];
            const double correction = inherited.mean + sum_of_products(fitted.slopes, values);
            residuals[row] -= correction;
            values[last] = moved_towards_line(cells.target.numbers[row], residuals[row], target, 1);
            const double weighted = rows_in(row) * values[last];
            for (std::size_t i = 0; i <= last; ++i) sums[i] += weighted * values[i];
        }
        return sums;
    });
    for (std::size_t i = 0; i <= last; ++i) products(i, last) = with_line[i];
    line.residuals = spread_of(node.table, rows, residual_at);
    line.is_exact = in_sds(line.residuals.sd, target) <= exact_share;
    // Below the root, a few rows that a split has picked would fit any number of terms.
    const bool is_root = target.amount.rows == selection_.size();
    const std::size_t max_terms =
        is_root || line.is_exact ? last : target.amount.rows / min_support_for(selection_);
    line.formula = short_formula(line.basis, std::move(products), target,
                                 in_sds(std::sqrt(line.noise), target), max_terms);
    return line;
}

double LineFitter::towards_line(RowId row, const Spread& target, double share) const {
    return moved_towards_line(selection_.cells().target.numbers[row], residuals_[row], target, share);
}

double LineFitter::moved_towards_line(double number, double residual, const Spread& target,
                                      double share) const {
    return target.standardised(number) - share * in_sds(residual, target);
}

double LineFitter::in_sds(double residual, const Spread& target) const {
    return Spread{.sd = target.sd}.standardised(residual * overall_.sd);
}

}  // namespace id3

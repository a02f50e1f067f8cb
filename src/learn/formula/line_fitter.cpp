#include "learn/formula/line_fitter.hpp"

#include <numeric>

#include "learn/formula/short_formula.hpp"
#include "learn/formula/shrinkage.hpp"

namespace id3 {
namespace {

// A line that leaves less than this share of the target's sd has left only rounding errors.
constexpr double exact_share = 1e-9;

constexpr double most_shortfall = 1.1;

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
    constexpr std::size_t block_rows = 64;
    std::vector<double> block(block_rows * (last + 1));
    const auto values_at = [&](std::size_t i) { return std::span(block).subspan(i * (last + 1), last + 1); };
    const auto for_each_block = [&](const auto& visit) {
        for (std::size_t first = 0; first < rows.size(); first += block_rows) {
            const Rows some = rows.subspan(first, std::min(block_rows, rows.size() - first));
            read_rows(line.basis, cells, some, block, last + 1);
            visit(some);
        }
    };
    CrossProducts products(last + 1);
    DistinctRows distinct;
    for_each_block([&](Rows some) {
        for (std::size_t i = 0; i < some.size(); ++i) {
            values_at(i).back() = residuals_[some[i]] - inherited.mean;
            distinct.add(values_at(i));
        }
        products.add_all(some.size(), [&](std::size_t i) {
            return CrossProducts::Row{values_at(i).data(), rows_in(some[i])};
        });
    });
    const auto [slopes, noise] =
        shrunk_fit(products, target.amount.rows, distinct, parent != nullptr ? parent->noise : 1);
    line.noise = noise;

    std::vector<double> with_line(last + 1);
    for_each_block([&, &fitted = slopes](Rows some) {
        for (std::size_t place = 0; const RowId row : some) {
            const std::span<double> values = values_at(place++);
            residuals_[row] -=
                std::inner_product(fitted.begin(), fitted.end(), values.begin(), inherited.mean);
            values[last] = towards_line(row, target, 1);
            const double weighted = rows_in(row) * values[last];
            for (std::size_t i = 0; i <= last; ++i) with_line[i] += weighted * values[i];
        }
    });
    for (std::size_t i = 0; i <= last; ++i) products(i, last) = with_line[i];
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

bool LineFitter::falls_short(const Line& line, double rmse) const {
    return line.formula.summands.size() == most_terms &&
           rmse / overall_.sd > most_shortfall * std::sqrt(line.noise);
}

Line LineFitter::formula_as_line(const Line& line, Rows rows, std::span<double> residuals) const {
    const Cells& cells = selection_.cells();
    for (const RowId row : rows)
        residuals[row] = overall_.standardised(cells.target.numbers[row]) -
                         overall_.standardised(line.formula.sum(cells, row));
    Line shortened{.residuals = spread_of(selection_, rows, [&](RowId row) { return residuals[row]; })};
    std::ranges::copy_if(line.basis, std::back_inserter(shortened.basis), [&](const Variable& variable) {
        return std::ranges::count(line.formula.summands, variable.summand.term, &Summand::term) > 0;
    });
    return shortened;
}

double LineFitter::in_sds(double residual, const Spread& target) const {
    return Spread{.sd = target.sd}.standardised(residual * overall_.sd);
}

}  // namespace id3

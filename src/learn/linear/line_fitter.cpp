#include "learn/linear/line_fitter.hpp"

#include <array>
#include <map>
#include <utility>

#include "learn/linear/stepwise.hpp"
#include "model/answers.hpp"
#include "table/limits.hpp"
#include "text/number.hpp"
#include "text/wide_numbers.hpp"

namespace id3 {
namespace {

// The time of a fit grows with the square of its variables. So a line has this many, or twice the terms of
// the formula that it starts from.
std::size_t max_variables(std::size_t terms) {
    constexpr std::size_t usual = 22;  // which fill three vectors, with the intercept and the residual
    return std::clamp(2 * terms, usual, limits::formula_terms);
}

// A term must set apart this many rows, or its coefficient would rest on a few.
std::size_t min_support_for(const Selection& selection) {
    return static_cast<std::size_t>(std::clamp(std::sqrt(selection.size()) / 5, 3.0, 10.0));
}

// The mean of the filled cells, rounded. It is the imputed value of a missing one.
double mean_of(const Selection& selection, std::span<const double> numbers) {
    std::vector<RowId> filled;
    std::ranges::copy_if(selection.rows(), std::back_inserter(filled),
                         [&](RowId row) { return !std::isnan(numbers[row]); });
    if (filled.empty()) return 0;
    const Spread spread = spread_of(selection, filled, [&](RowId row) { return numbers[row]; });
    return rounded_within(spread.mean, spread.sd / 100);
}

// In four running sums, since each addition to one must wait for the one before.
double sum_of_products(std::span<const double> first, std::span<const double> second) {
    std::array<double, 4> sums{};
    std::size_t i = 0;
    for (; i + sums.size() <= first.size(); i += sums.size()) {
        for (std::size_t lane = 0; lane < sums.size(); ++lane)
            sums[lane] += first[i + lane] * second[i + lane];
    }
    for (; i < first.size(); ++i) sums[0] += first[i] * second[i];
    return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

struct CandidateTerm {
    Regressor variable;
    double relevance = 0;  // its covariance with the residuals, for an sd of 1
};

class CandidateTerms {
public:
    CandidateTerms(const Selection& selection, Rows rows, std::span<const double> residuals,
                   const Spread& spread)
        : selection_(selection),
          min_support_(min_support_for(selection)),
          rows_(rows),
          all_(spread),
          shares_(rows.size()),
          excesses_(rows.size()),
          numbers_(rows.size()),
          codes_(rows.size()) {
        for (std::size_t i = 0; i < rows.size(); ++i) {
            shares_[i] = selection.amount_of(rows[i]).weight / spread.amount.weight;
            excesses_[i] = shares_[i] * (residuals[rows[i]] - spread.mean);
        }
    }

    void add_number(ColumnId column, double imputed) {
        const double* const cells = selection_.cells().columns[column].numbers.data();
        // A loop of loads alone lets the waits for scattered rows overlap.
        std::ranges::transform(rows_, numbers_.begin(), [cells](RowId row) { return cells[row]; });
        Extent extent;
        for (double& number : numbers_) {
            if (std::isnan(number)) number = imputed;
            extent.include(number);
        }
        const double half_range = extent.most / 2 - extent.least / 2;
        if (half_range == 0 || !has_support()) return;
        // Scaled to lie between 0 and 1, the numbers can neither overflow nor cancel.
        for (double& number : numbers_) number = (number / 2 - extent.least / 2) / half_range;
        const double mean = sum_of_products(shares_, numbers_);
        for (double& number : numbers_) number -= mean;
        const double covariance = sum_of_products(excesses_, numbers_);
        for (double& number : numbers_) number *= number;
        const double variance = sum_of_products(shares_, numbers_);
        const Spread spread{all_.amount, std::lerp(extent.least, extent.most, mean),
                            2 * std::sqrt(variance) * half_range, extent};
        if (spread.sd == 0) return;
        found_.push_back({{{{Term::Kind::power, column, 1}, 0, imputed}, spread},
                          std::abs(covariance) / std::sqrt(variance)});
    }

    // The rare values of a wide column are left to the splits, which take hundreds at once.
    void add_categories(ColumnId column, std::size_t values) {
        const std::size_t min_rows = values > max_narrow_values
                                         ? std::max(min_support_, selection_.size() / max_narrow_values)
                                         : min_support_;
        struct Sums {
            std::size_t rows = 0;
            double share = 0;
            double excess = 0;
        };
        std::map<Code, Sums> by_value;
        std::array<Sums*, 256> shortcuts{};  // for the lowest codes
        selection_.cells().columns[column].codes.with_reader(
            [&](auto code_at) { std::ranges::transform(rows_, codes_.begin(), code_at); });
        for (std::size_t i = 0; i < rows_.size(); ++i) {
            const Code code = codes_[i];
            const bool is_low = code < shortcuts.size();
            Sums* const sums = is_low && shortcuts[code] != nullptr ? shortcuts[code] : &by_value[code];
            if (is_low) shortcuts[code] = sums;
            sums->rows += selection_.copies_of(rows_[i]);
            sums->share += shares_[i];
            sums->excess += excesses_[i];
        }
        // With two values, the indicator of one determines the other's.
        if (by_value.size() == 2 && !by_value.contains(missing_code)) by_value.erase(by_value.begin());
        by_value.erase(missing_code);
        for (const auto& [value, sums] : by_value) {
            const double share = sums.share;
            const double sd = std::sqrt(share * (1 - share));
            if (sums.rows < min_rows || all_.amount.rows - sums.rows < min_support_ || !(sd > 0)) continue;
            found_.push_back({{{{Term::Kind::indicator, column, 0, value}}, {all_.amount, share, sd, {0, 1}}},
                              std::abs(sums.excess) / sd});
        }
    }

    Basis best(std::span<const Summand> favoured) && {
        for (CandidateTerm& candidate : found_) {
            if (std::ranges::count(favoured, candidate.variable.summand.term, &Summand::term) > 0)
                candidate.relevance = HUGE_VAL;
        }
        std::ranges::stable_sort(found_, std::greater{}, &CandidateTerm::relevance);
        Basis basis(std::min(found_.size(), max_variables(favoured.size())));
        for (std::size_t i = 0; i < basis.size(); ++i) basis[i] = found_[i].variable;
        std::ranges::sort(basis, {}, [](const Regressor& variable) {
            return std::pair(variable.summand.term.column, variable.summand.term.value);
        });
        return basis;
    }

private:
    // Whether enough rows differ from the commonest number. For a measurement, the first few rows show it.
    [[nodiscard]] bool has_support() {
        tallies_.clear();
        std::size_t rows = 0;
        std::size_t commonest = 0;
        for (std::size_t i = 0; i < rows_.size() && rows - commonest < min_support_; ++i) {
            auto tally = std::ranges::find(tallies_, numbers_[i], &Tally::number);
            if (tally == tallies_.end()) tally = tallies_.insert(tally, {numbers_[i]});
            rows += selection_.copies_of(rows_[i]);
            commonest = std::max(commonest, tally->rows += selection_.copies_of(rows_[i]));
        }
        return rows - commonest >= min_support_;
    }

    struct Tally {
        double number = 0;
        std::size_t rows = 0;
    };

    const Selection& selection_;
    std::size_t min_support_;
    Rows rows_;
    Spread all_;
    // These are in the order of `rows_`.
    Buffer<double> shares_;    // of the weight
    Buffer<double> excesses_;  // the weighted, centred residuals
    Buffer<double> numbers_;   // of the column in hand
    Buffer<Code> codes_;       // likewise
    std::vector<Tally> tallies_;
    std::vector<CandidateTerm> found_;
};

}  // namespace

void read_rows(const Basis& basis, const Cells& cells, Rows rows, std::span<double> into,
               std::size_t stride) {
    // So few rows stay in the cache while each variable is written across them.
    constexpr std::size_t rows_at_once = 64;
    std::array<double, rows_at_once> cells_of{};
    for (std::size_t first = 0; first < rows.size(); first += rows_at_once) {
        const Rows some = rows.subspan(first, std::min(rows_at_once, rows.size() - first));
        for (std::size_t place = 0; place < basis.size(); ++place) {
            const Summand summand = basis[place].summand;
            const Spread spread = basis[place].spread;
            const Column& column = cells.columns[summand.term.column];
            double* const values = &into[first * stride + place];
            if (summand.term.kind != Term::Kind::indicator) {
                std::ranges::transform(some, cells_of.begin(),
                                       [&](RowId row) { return column.numbers[row]; });
                for (std::size_t i = 0; i < some.size(); ++i)
                    values[i * stride] =
                        spread.standardised(std::isnan(cells_of[i]) ? summand.imputed : cells_of[i]);
                continue;
            }
            const std::array if_equal{spread.standardised(0), spread.standardised(1)};
            column.codes.with_reader([&](auto code_at) {
                for (std::size_t i = 0; i < some.size(); ++i)
                    values[i * stride] = if_equal[code_at(some[i]) == summand.term.value ? 1 : 0];
            });
        }
    }
}

BasisChooser::BasisChooser(const Schema& schema, const Selection& selection)
    : schema_(schema), selection_(selection), imputed_(schema.columns.size()) {
    for (ColumnId column = 0; column < imputed_.size(); ++column) {
        if (schema.columns[column].is_numeric())
            imputed_[column] = mean_of(selection, selection.cells().columns[column].numbers);
    }
}

Basis BasisChooser::choose(Rows rows, std::span<const double> residuals, const Spread& spread,
                           std::span<const Summand> favoured) const {
    CandidateTerms candidates(selection_, rows, residuals, spread);
    for (ColumnId column = 0; column < imputed_.size(); ++column) {
        schema_.columns[column].is_numeric()
            ? candidates.add_number(column, imputed_[column])
            : candidates.add_categories(column, schema_.columns[column].values.size());
    }
    return std::move(candidates).best(favoured);
}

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

// A formula that takes over half of its variables may well need more, so its line is corrected on a wider
// basis.
Line LineFitter::fit(Rows rows, const Spread& target, const Line* parent) {
    Line line = corrected(rows, target, parent);
    const std::size_t terms = line.formula.summands.size();
    const std::size_t offered = max_variables(parent != nullptr ? parent->formula.summands.size() : 0);
    const bool needs_more = line.basis.size() == offered && offered < max_variables(terms);
    return needs_more ? fit(rows, target, &line) : line;
}

Line LineFitter::corrected(Rows rows, const Spread& target, const Line* parent) {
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
    const std::size_t stride = padded_length(last + 1);
    const std::size_t block_rows = std::min<std::size_t>(rows.size(), 16'384);
    std::vector<double> block(block_rows * stride);
    const auto values_at = [&](std::size_t i) { return std::span(block).subspan(i * stride, last + 1); };
    std::optional<std::size_t> first_in_block;  // a node of one block is read only once
    const auto for_each_block = [&](const auto& visit) {
        for (std::size_t first = 0; first < rows.size(); first += block_rows) {
            const Rows some = rows.subspan(first, std::min(block_rows, rows.size() - first));
            if (std::exchange(first_in_block, first) != first)
                read_rows(line.basis, cells, some, block, stride);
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
            return WeightedRow{values_at(i).data(), rows_in(some[i])};
        });
    });
    const auto [slopes, noise] =
        shrunk_fit(products, target.amount.rows, distinct, parent != nullptr ? parent->noise : 1);
    line.noise = noise;

    std::vector<double> with_line(last + 1);
    for_each_block([&, &fitted = slopes](Rows some) {
        // Scattered rows are read in a loop of their own, so that the waits for them overlap.
        for (std::size_t place = 0; const RowId row : some)
            values_at(place++)[last] = towards_line(row, target, 1);
        for (std::size_t place = 0; const RowId row : some) {
            const std::span<double> values = values_at(place++);
            const double correction = inherited.mean + sum_of_products(fitted, values);
            residuals_[row] -= correction;
            values[last] += in_sds(correction, target);
            const double weighted = rows_in(row) * values[last];
            for (std::size_t i = 0; i <= last; ++i) with_line[i] += weighted * values[i];
        }
    });
    for (std::size_t i = 0; i <= last; ++i) products(i, last) = with_line[i];
    line.residuals = spread_of(selection_, rows, residual_at);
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
    return target.standardised(selection_.cells().target.numbers[row]) -
           share * in_sds(residuals_[row], target);
}

double LineFitter::in_sds(double residual, const Spread& target) const {
    return Spread{.sd = target.sd}.standardised(residual * overall_.sd);
}

}  // namespace id3

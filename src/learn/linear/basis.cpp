#include "learn/linear/basis.hpp"

#include <array>
#include <map>
#include <utility>

#include "table/limits.hpp"
#include "table/threads.hpp"
#include "text/number.hpp"

namespace id3 {

std::size_t max_variables(std::size_t terms) {
    constexpr std::size_t usual = 22;  // which fill three vectors, with the intercept and the residual
    return std::clamp(2 * terms, usual, limits::formula_terms);
}

std::size_t min_support_for(const Selection& selection) {
    return static_cast<std::size_t>(std::clamp(std::sqrt(selection.size()) / 5, 3.0, 10.0));
}

namespace {

// The mean of the filled cells, rounded. It is the imputed value of a missing one.
double mean_of(const Selection& selection, std::span<const double> numbers) {
    std::vector<RowId> filled;
    std::ranges::copy_if(selection.rows(), std::back_inserter(filled),
                         [&](RowId row) { return !std::isnan(numbers[row]); });
    if (filled.empty()) return 0;
    const Spread spread = spread_of(selection, filled, [&](RowId row) { return numbers[row]; });
    return rounded_within(spread.mean, spread.sd / 100);
}

// Extent::include is several times slower, since it tests each number and keeps its result in memory.
[[gnu::noinline]] std::pair<double, double> least_and_most(std::span<const double> numbers) {
    double least = HUGE_VAL;
    double most = -HUGE_VAL;
    for (const double number : numbers) {
        least = std::min(least, number);
        most = std::max(most, number);
    }
    return {least, most};
}

struct CandidateTerm {
    Regressor variable;
    double relevance = 0;  // its covariance with the residuals, for an sd of 1
};

// Measures each column's terms on the rows of one node.
class TermScreen {
public:
    TermScreen(const Selection& root, const Selection& table, Rows rows, std::span<const double> residuals,
               const Spread& spread)
        : root_rows_(root.size()),
          min_support_(min_support_for(root)),
          table_(table),
          rows_(rows),
          all_(spread.amount),
          shares_(rows.size()),
          excesses_(rows.size()) {
        for (std::size_t i = 0; i < rows.size(); ++i) {
            shares_[i] = table.amount_of(rows[i]).weight / spread.amount.weight;
            excesses_[i] = shares_[i] * (residuals[rows[i]] - spread.mean);
        }
    }

    [[nodiscard]] std::vector<CandidateTerm> of_numbers(ColumnId column, double imputed) const {
        Buffer<double> numbers;
        append_items(numbers, table_.cells().columns[column].numbers, rows_);
        for (double& number : numbers) number = std::isnan(number) ? imputed : number;
        const auto [least, most] = least_and_most(numbers);
        const double half_range = most / 2 - least / 2;
        if (half_range == 0 || !has_support(numbers)) return {};
        // Scaled to lie between 0 and 1, the numbers can neither overflow nor cancel.
        for (double& number : numbers) number = (number / 2 - least / 2) / half_range;
        const double mean = sum_of_products(shares_, numbers);
        for (double& number : numbers) number -= mean;
        const double covariance = sum_of_products(excesses_, numbers);
        for (double& number : numbers) number *= number;
        const double variance = sum_of_products(shares_, numbers);
        const Spread spread{
            all_, std::lerp(least, most, mean), 2 * std::sqrt(variance) * half_range, {least, most}};
        if (spread.sd == 0) return {};
        return {{{{{Term::Kind::power, column, 1}, 0, imputed}, spread},
                 std::abs(covariance) / std::sqrt(variance)}};
    }

    // The rare values of a wide column are left to the splits, which take hundreds at once.
    [[nodiscard]] std::vector<CandidateTerm> of_categories(ColumnId column, std::size_t values) const {
        const std::size_t min_rows = values > max_narrow_values
                                         ? std::max(min_support_, root_rows_ / max_narrow_values)
                                         : min_support_;
        struct Sums {
            std::size_t rows = 0;
            double share = 0;
            double excess = 0;
        };
        std::map<Code, Sums> by_value;
        std::array<Sums*, 256> shortcuts{};  // for the lowest codes
        table_.cells().columns[column].codes.with_reader([&](auto code_at) {
            for (std::size_t i = 0; i < rows_.size(); ++i) {
                const Code code = code_at(rows_[i]);
                const bool is_low = code < shortcuts.size();
                Sums* const sums = is_low && shortcuts[code] != nullptr ? shortcuts[code] : &by_value[code];
                if (is_low) shortcuts[code] = sums;
                sums->rows += table_.copies_of(rows_[i]);
                sums->share += shares_[i];
                sums->excess += excesses_[i];
            }
        });
        // With two values, the indicator of one determines the other's.
        if (by_value.size() == 2 && !by_value.contains(missing_code)) by_value.erase(by_value.begin());
        by_value.erase(missing_code);
        std::vector<CandidateTerm> found;
        for (const auto& [value, sums] : by_value) {
            const double share = sums.share;
            const double sd = std::sqrt(share * (1 - share));
            if (sums.rows < min_rows || all_.rows - sums.rows < min_support_ || !(sd > 0)) continue;
            found.push_back({{{{Term::Kind::indicator, column, 0, value}}, {all_, share, sd, {0, 1}}},
                             std::abs(sums.excess) / sd});
        }
        return found;
    }

private:
    // Whether enough rows differ from the commonest number. For a measurement, the first few rows show it.
    [[nodiscard]] bool has_support(std::span<const double> numbers) const {
        struct Tally {
            double number = 0;
            std::size_t rows = 0;
        };
        std::vector<Tally> tallies;
        std::size_t rows = 0;
        std::size_t commonest = 0;
        for (std::size_t i = 0; i < rows_.size() && rows - commonest < min_support_; ++i) {
            auto tally = std::ranges::find(tallies, numbers[i], &Tally::number);
            if (tally == tallies.end()) tally = tallies.insert(tally, {numbers[i]});
            rows += table_.copies_of(rows_[i]);
            commonest = std::max(commonest, tally->rows += table_.copies_of(rows_[i]));
        }
        return rows - commonest >= min_support_;
    }

    std::size_t root_rows_;
    std::size_t min_support_;
    const Selection& table_;
    Rows rows_;
    Amount all_;
    // These are in the order of `rows_`.
    Buffer<double> shares_;    // of the weight
    Buffer<double> excesses_;  // the weighted, centred residuals
};

Basis most_relevant(std::vector<CandidateTerm> found, std::span<const Summand> favoured) {
    for (CandidateTerm& candidate : found) {
        if (std::ranges::count(favoured, candidate.variable.summand.term, &Summand::term) > 0)
            candidate.relevance = HUGE_VAL;
    }
    std::ranges::stable_sort(found, std::greater{}, &CandidateTerm::relevance);
    Basis basis(std::min(found.size(), max_variables(favoured.size())));
    for (std::size_t i = 0; i < basis.size(); ++i) basis[i] = found[i].variable;
    std::ranges::sort(basis, {}, [](const Regressor& variable) {
        return std::pair(variable.summand.term.column, variable.summand.term.value);
    });
    return basis;
}

}  // namespace

DesignMatrix::DesignMatrix(const Basis& basis, const Cells& cells, Rows rows, std::size_t width)
    : width_(width), values_(rows.size() * padded_length(width)) {
    const std::size_t stride = padded_length(width);
    // So few rows stay in the cache while each variable is written across them.
    constexpr std::size_t rows_at_once = 64;
    std::array<double, rows_at_once> cells_of{};
    for (std::size_t first = 0; first < rows.size(); first += rows_at_once) {
        const Rows some = rows.subspan(first, std::min(rows_at_once, rows.size() - first));
        std::fill_n(&values_[first * stride], some.size() * stride, 1);
        for (std::size_t place = 0; place < basis.size(); ++place) {
            const Summand summand = basis[place].summand;
            const Spread spread = basis[place].spread;
            const Column& column = cells.columns[summand.term.column];
            double* const values = &values_[first * stride + place + width - 1 - basis.size()];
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
    for_each_part(imputed_.size(), imputed_.size() * selection.rows().size(), [&](std::size_t column) {
        if (schema.columns[column].is_numeric())
            imputed_[column] = mean_of(selection, selection.cells().columns[column].numbers);
    });
}

Basis BasisChooser::choose(const Selection& table, Rows rows, std::span<const double> residuals,
                           const Spread& spread, std::span<const Summand> favoured) const {
    const TermScreen screen(selection_, table, rows, residuals, spread);
    std::vector<std::vector<CandidateTerm>> by_column(imputed_.size());
    for_each_part(by_column.size(), by_column.size() * rows.size(), [&](std::size_t index) {
        const auto column = static_cast<ColumnId>(index);
        const ColumnInfo& info = schema_.columns[column];
        by_column[column] = info.is_numeric() ? screen.of_numbers(column, imputed_[column])
                                              : screen.of_categories(column, info.values.size());
    });
    std::vector<CandidateTerm> found;
    for (const std::vector<CandidateTerm>& own : by_column) found.insert(found.end(), own.begin(), own.end());
    return most_relevant(std::move(found), favoured);
}

}  // namespace id3

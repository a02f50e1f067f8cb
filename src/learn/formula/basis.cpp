#include "learn/formula/basis.hpp"

#include <array>
#include <map>

#include "text/rounding.hpp"

namespace id3 {
namespace {

constexpr std::size_t most_variables = 32;  // a fit takes time for their square
constexpr std::size_t least_rows_for_an_indicator = 3;

// Of the filled cells, rounded.
double mean_of(const Selection& selection, std::span<const double> numbers) {
    std::vector<RowId> filled;
    std::ranges::copy_if(selection.rows(), std::back_inserter(filled),
                         [&](RowId row) { return !std::isnan(numbers[row]); });
    if (filled.empty()) return 0;
    const Spread spread = spread_of(selection, filled, [&](RowId row) { return numbers[row]; });
    return rounded_within(spread.mean, spread.sd / 100);
}

struct Contender {
    Variable variable;
    double promise = 0;  // its covariance with the residuals, for an sd of 1
};

class Contenders {
public:
    Contenders(const Selection& selection, Rows rows, std::span<const double> residuals, const Spread& spread)
        : selection_(selection), rows_(rows), all_(spread), excesses_(rows.size()) {
        std::ranges::transform(rows, excesses_.begin(), [&](RowId row) {
            return selection.amount_of(row).weight / spread.amount.weight * (residuals[row] - spread.mean);
        });
    }

    void add_number(ColumnId column, double stand_in) {
        const Summand summand{{Term::Kind::power, column, 1}, 0, stand_in};
        const auto number_at = [&](RowId row) { return summand.factor(selection_.cells(), row); };
        const Spread spread = spread_of(selection_, rows_, number_at);
        if (spread.sd == 0) return;
        double covariance = 0;
        for (std::size_t i = 0; i < rows_.size(); ++i)
            covariance += excesses_[i] * spread.standardised(number_at(rows_[i]));
        found_.push_back({{summand, spread}, std::abs(covariance)});
    }

    void add_categories(ColumnId column) {
        struct Sums {
            Amount amount;
            double excess = 0;
        };
        std::map<Code, Sums> by_value;
        std::array<Sums*, 256> shortcuts{};  // for the lowest codes
        selection_.cells().columns[column].codes.with_reader([&](auto code_at) {
            for (std::size_t i = 0; i < rows_.size(); ++i) {
                const Code code = code_at(rows_[i]);
                const bool is_low = code < shortcuts.size();
                Sums* const sums = is_low && shortcuts[code] != nullptr ? shortcuts[code] : &by_value[code];
                if (is_low) shortcuts[code] = sums;
                sums->amount += selection_.amount_of(rows_[i]);
                sums->excess += excesses_[i];
            }
        });
        // Of two values, one tells all.
        if (by_value.size() == 2 && !by_value.contains(missing_code)) by_value.erase(by_value.begin());
        by_value.erase(missing_code);
        for (const auto& [value, sums] : by_value) {
            const double share = sums.amount.weight / all_.amount.weight;
            const double sd = std::sqrt(share * (1 - share));
            if (sums.amount.rows < least_rows_for_an_indicator || sums.amount.rows == all_.amount.rows ||
                !(sd > 0))
                continue;
            found_.push_back({{{{Term::Kind::indicator, column, 0, value}}, {all_.amount, share, sd, {0, 1}}},
                              std::abs(sums.excess) / sd});
        }
    }

    Basis best(std::span<const Summand> favoured) && {
        for (Contender& contender : found_) {
            if (std::ranges::count(favoured, contender.variable.summand.term, &Summand::term) > 0)
                contender.promise = HUGE_VAL;
        }
        std::ranges::stable_sort(found_, std::greater{}, &Contender::promise);
        Basis basis(std::min(found_.size(), most_variables));
        for (std::size_t i = 0; i < basis.size(); ++i) basis[i] = found_[i].variable;
        std::ranges::sort(basis, {}, [](const Variable& variable) {
            return std::pair(variable.summand.term.column, variable.summand.term.value);
        });
        return basis;
    }

private:
    const Selection& selection_;
    Rows rows_;
    Spread all_;
    Buffer<double> excesses_;  // beside the rows: each one's weighted residual, less the mean
    std::vector<Contender> found_;
};

}  // namespace

void read_rows(const Basis& basis, const Cells& cells, Rows rows, std::span<double> into,
               std::size_t stride) {
    for (std::size_t place = 0; place < basis.size(); ++place) {
        const Summand summand = basis[place].summand;
        const Spread spread = basis[place].spread;
        if (summand.term.kind != Term::Kind::indicator) {
            for (std::size_t i = 0; i < rows.size(); ++i)
                into[i * stride + place] = spread.standardised(summand.factor(cells, rows[i]));
            continue;
        }
        const std::array if_equal{spread.standardised(0), spread.standardised(1)};
        cells.columns[summand.term.column].codes.with_reader([&](auto code_at) {
            for (std::size_t i = 0; i < rows.size(); ++i)
                into[i * stride + place] = if_equal[code_at(rows[i]) == summand.term.value ? 1 : 0];
        });
    }
}

BasisChooser::BasisChooser(const Schema& schema, const Selection& selection)
    : schema_(schema), selection_(selection), stand_ins_(schema.columns.size()) {
    for (ColumnId column = 0; column < stand_ins_.size(); ++column) {
        if (schema.columns[column].is_numeric())
            stand_ins_[column] = mean_of(selection, selection.cells().columns[column].numbers);
    }
}

Basis BasisChooser::choose(Rows rows, std::span<const double> residuals, const Spread& spread,
                           std::span<const Summand> favoured) const {
    Contenders contenders(selection_, rows, residuals, spread);
    for (ColumnId column = 0; column < stand_ins_.size(); ++column) {
        schema_.columns[column].is_numeric() ? contenders.add_number(column, stand_ins_[column])
                                             : contenders.add_categories(column);
    }
    return std::move(contenders).best(favoured);
}

}  // namespace id3

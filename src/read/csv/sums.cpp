#include "read/csv/sums.hpp"

#include <algorithm>
#include <cmath>

namespace id3 {
namespace {

constexpr std::size_t most_groups_in_a_subtotal = 16;

// A report rounds each figure by itself, so its totals can be a little off.
bool is_about(double shown, double worked_out) {
    return std::abs(shown - worked_out) <= 0.002 * std::abs(worked_out);
}

}  // namespace

Sums::Sums(std::span<const RowNumbers> rows, const std::vector<bool>& is_border)
    : rows_(rows),
      is_border_(is_border),
      above_(1, std::vector<Tally>(rows.empty() ? 0 : rows.front().size())) {
    above_.reserve(rows.size() + 1);
    for (std::size_t row = 0; row < rows.size(); ++row) {
        std::vector<Tally>& tallies = above_.emplace_back(above_.back());
        for (std::size_t column = 0; column < tallies.size() && !is_border[row]; ++column) {
            const std::optional<double> number = rows[row][column];
            if (!number) continue;
            tallies[column].sum += *number;
            tallies[column].numbers += 1;
            tallies[column].nonzero += *number == 0 ? 0 : 1;
        }
    }
}

template <typename Test>
std::size_t Sums::count_columns(std::size_t row, Run run, const Test& test) const {
    std::size_t count = 0;
    for (std::size_t column = 0; column < rows_[row].size(); ++column) {
        if (const auto number = rows_[row][column]; number && test(*number, tally_of(run, row, column)))
            ++count;
    }
    return count;
}

bool Sums::adds_up_groups(std::size_t row) const {
    return std::ranges::any_of(groups_beside(row), [&](Run run) {
        const std::size_t sums = count_columns(row, run, [](double number, const Tally& others) {
            return others.nonzero >= 2 && is_about(number, others.sum);
        });
        return sums > 0 && 2 * sums >= numbers_in(row);
    });
}

bool Sums::describes_groups(std::size_t row) const {
    return numbers_in(row) > 0 && std::ranges::any_of(groups_beside(row), [&](Run run) {
               return numbers_in(row) == count_columns(row, run, [](double number, const Tally& others) {
                          return others.numbers > 0 &&
                                 is_about(number, others.sum / static_cast<double>(others.numbers));
                      });
           });
}

std::size_t Sums::columns_added_up(std::size_t row) const {
    std::size_t most = 0;
    for (const Run run : {Run{0, row}, Run{row, rows_.size()}, Run{0, rows_.size()}}) {
        most = std::max(most, count_columns(row, run, [](double number, const Tally& others) {
                            return others.nonzero >= 3 && number != 0 && is_about(number, others.sum);
                        }));
    }
    return 2 * most > numbers_in(row) ? most : 0;
}

std::vector<Sums::Run> Sums::groups_beside(std::size_t row) const {
    std::vector<Run> runs{{0, row}, {row, rows_.size()}, {0, rows_.size()}};
    for (std::size_t other = row, groups = 0; other-- > 0 && groups < most_groups_in_a_subtotal;) {
        if (!is_border_[other]) continue;
        runs.push_back({other, row});
        ++groups;
    }
    for (std::size_t other = row + 1, groups = 0; other < rows_.size() && groups < most_groups_in_a_subtotal;
         ++other) {
        if (!is_border_[other]) continue;
        runs.push_back({row, other});
        ++groups;
    }
    return runs;
}

Sums::Tally Sums::tally_of(Run run, std::size_t row, std::size_t column) const {
    const auto less = [](const Tally& all, const Tally& part) {
        return Tally{all.sum - part.sum, all.numbers - part.numbers, all.nonzero - part.nonzero};
    };
    const Tally tally = less(above_[run.end][column], above_[run.first][column]);
    const bool holds_row = run.first <= row && row < run.end;
    return holds_row ? less(tally, less(above_[row + 1][column], above_[row][column])) : tally;
}

std::size_t Sums::numbers_in(std::size_t row) const {
    return rows_[row].size() -
           static_cast<std::size_t>(std::ranges::count(rows_[row], std::optional<double>()));
}

}  // namespace id3

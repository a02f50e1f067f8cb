#include "read/layout/sums.hpp"

#include <algorithm>

namespace id3 {
namespace {

constexpr std::size_t most_groups_in_a_subtotal = 16;

}  // namespace

Sums::Sums(std::span<const RowNumbers> rows, std::vector<bool> is_border)
    : rows_(rows),
      is_border_(std::move(is_border)),
      above_(1, std::vector<Tally>(rows.empty() ? 0 : rows.front().size())) {
    above_.reserve(rows.size() + 1);
    for (std::size_t row = 0; row < rows.size(); ++row) {
        std::vector<Tally>& tallies = above_.emplace_back(above_.back());
        for (std::size_t column = 0; column < tallies.size() && !is_border_[row]; ++column) {
            const std::optional<double> number = rows[row][column];
            if (!number) continue;
            tallies[column].sum += *number;
            tallies[column].squares += *number * *number;
            tallies[column].numbers += 1;
            tallies[column].nonzero += *number == 0 ? 0 : 1;
        }
    }
}

template <typename Test>
std::size_t Sums::most_columns(std::size_t row, const std::vector<Run>& runs, const Test& test) const {
    std::size_t most = 0;
    for (const Run run : runs) {
        std::size_t count = 0;
        for (std::size_t column = 0; column < rows_[row].size(); ++column) {
            if (const auto number = rows_[row][column]; number && test(*number, tally_of(run, row, column)))
                ++count;
        }
        most = std::max(most, count);
    }
    return most;
}

std::size_t Sums::columns_adding_groups(std::size_t row) const {
    const std::size_t sums = most_columns(row, groups_beside(row), [](double number, const Tally& others) {
        return others.nonzero >= 2 && is_about(number, others.sum);
    });
    return 2 * sums >= numbers_in(row) ? sums : 0;
}

std::size_t Sums::columns_averaging(std::size_t row, std::size_t least_rows) const {
    const std::size_t means = most_columns(row, groups_beside(row), [&](double number, const Tally& others) {
        return others.numbers >= least_rows &&
               is_about(number, others.sum / static_cast<double>(others.numbers));
    });
    return means == numbers_in(row) ? means : 0;
}

std::size_t Sums::columns_adding_all(std::size_t row) const {
    const std::size_t sums = most_columns(row, all_beside(row), [](double number, const Tally& others) {
        return others.nonzero >= 3 && others.is_shared() && is_about(number, others.sum);
    });
    return 2 * sums > numbers_in(row) ? sums : 0;
}

bool Sums::has_sum_of_the_rest(std::size_t row) const {
    return 0 < most_columns(row, {{0, rows_.size()}}, [](double number, const Tally& others) {
               return others.nonzero >= 4 && others.is_shared() && is_about(number, others.sum);
           });
}

std::vector<Sums::Run> Sums::all_beside(std::size_t row) const {
    return {{0, row}, {row, rows_.size()}, {0, rows_.size()}};
}

std::vector<Sums::Run> Sums::groups_beside(std::size_t row) const {
    std::vector<Run> runs = all_beside(row);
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
        return Tally{all.sum - part.sum, all.squares - part.squares, all.numbers - part.numbers,
                     all.nonzero - part.nonzero};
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

#include "read/layout/totals.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "read/columns/decimal_mark.hpp"
#include "read/layout/totals_words.hpp"

namespace id3 {
namespace {

constexpr std::size_t rows_that_show_a_type = 20;

bool is_gap(TotalsJudge::Cells cells, std::size_t column) {
    return column >= cells.size() || cells[column].empty() || cells[column] == "-";
}

template <typename Test>
bool holds_for_most(std::span<const std::size_t> rows, const Test& test) {
    return 2 * static_cast<std::size_t>(std::ranges::count_if(rows, test)) > rows.size();
}

// A gap or a word that no other row has in that column.
bool has_odd_cell(const SampleRecord& row, SampleRecords rows) {
    for (std::size_t column = 0; column < std::min(row.cells.size(), TotalsJudge::most_columns); ++column) {
        const auto is_same = [&](const SampleRecord& other) {
            return column < other.cells.size() && other.cells[column] == row.cells[column];
        };
        if (!reads_as_number(row.cells[column]) && std::ranges::count_if(rows, is_same) == 1) return true;
    }
    return false;
}

}  // namespace

TotalsJudge::TotalsJudge(SampleRecords rows, std::size_t width, DecimalMark usual_mark)
    : columns_(std::min(width, most_columns)) {
    for (std::size_t column = 0; column < columns_.size(); ++column) {
        MarkEvidence evidence;
        for (const SampleRecord& row : rows.first(std::min(rows.size(), rows_that_show_a_type))) {
            if (column < row.cells.size()) evidence.add(row.cells[column]);
        }
        columns_[column].mark = evidence.likeliest(usual_mark);
        columns_[column].is_text =
            evidence.words > 0 && evidence.point + evidence.comma + evidence.either == 0;
    }
    std::vector<RowNumbers> numbers;
    std::vector<bool> is_labelled;
    for (const SampleRecord& row : rows) {
        numbers.push_back(numbers_of(row.cells));
        const auto label = label_of(row.cells);
        is_labelled.push_back(label.has_value());
        if (label && totals_word_in(row.cells[*label]) == TotalsWord::strong) continue;
        for (std::size_t column = 0; column < columns_.size(); ++column) {
            UsualColumn& usual = columns_[column];
            usual.largest = std::max(usual.largest, std::abs(numbers.back()[column].value_or(0)));
            usual.has_gaps = usual.has_gaps || is_gap(row.cells, column);
        }
    }
    if (std::ranges::count(is_labelled, true) > 0) learn_labels(rows, Sums(numbers, is_labelled));
    find_suspect(rows, numbers);
}

RowKind TotalsJudge::kind_of(Cells cells) const {
    const auto label = label_of(cells);
    return label && columns_[*label].has_proven_totals ? RowKind::totals : kind_by_shape(cells, label);
}

std::optional<std::size_t> TotalsJudge::label_of(Cells cells) const {
    for (std::size_t column = 0; column < std::min(cells.size(), columns_.size()); ++column) {
        if (is_label(cells[column])) return column;
    }
    return std::nullopt;
}

bool TotalsJudge::is_label(std::string_view value) const {
    return !ordinary_labels_.contains(value) && totals_word_in(value) != TotalsWord::none;
}

RowNumbers TotalsJudge::numbers_of(Cells cells) const {
    RowNumbers numbers(columns_.size());
    for (std::size_t column = 0; column < std::min(cells.size(), columns_.size()); ++column) {
        if (!columns_[column].is_text) numbers[column] = parse_amount(cells[column], columns_[column].mark);
    }
    return numbers;
}

RowKind TotalsJudge::kind_by_shape(Cells cells, std::optional<std::size_t> label) const {
    const RowNumbers numbers = numbers_of(cells);
    std::size_t filled = 0;
    const bool has_text = has_other_text(cells, label);
    bool has_new_gap = false;
    std::vector<double> excesses;  // of each number over its column's largest
    for (std::size_t column = 0; column < columns_.size(); ++column) {
        const UsualColumn& usual = columns_[column];
        filled += is_gap(cells, column) ? 0 : 1;
        has_new_gap = has_new_gap || (is_gap(cells, column) && !usual.has_gaps);
        if (numbers[column] && usual.largest > 0)
            excesses.push_back(std::abs(*numbers[column]) / usual.largest);
    }
    const auto numbers_above = [&](double factor) {
        return static_cast<std::size_t>(
            std::ranges::count_if(excesses, [&](double excess) { return excess > factor; }));
    };
    if (!label || totals_word_in(cells[*label]) == TotalsWord::weak) {
        const bool dwarfs_others = !excesses.empty() && numbers_above(10) == excesses.size();
        return dwarfs_others && !has_text && (label || has_new_gap) ? RowKind::suspected_totals
                                                                    : RowKind::data;
    }
    const bool stands_alone = filled == 1 && columns_.size() > 1;
    if (!has_text && (stands_alone || has_new_gap || numbers_above(2) > 0)) return RowKind::totals;
    return 2 * numbers_above(has_text ? 2 : 1) > excesses.size() ? RowKind::suspected_totals : RowKind::data;
}

bool TotalsJudge::has_other_text(Cells cells, std::optional<std::size_t> label) const {
    for (std::size_t column = 0; column < std::min(cells.size(), columns_.size()); ++column) {
        if (column != label && !is_gap(cells, column) && !reads_as_number(cells[column])) return true;
    }
    return false;
}

// A label is an ordinary value unless most of its rows are unlike the others.
void TotalsJudge::learn_labels(SampleRecords rows, const Sums& sums) {
    std::map<std::pair<std::size_t, std::string>, std::vector<std::size_t>> rows_by_label;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        if (const auto label = label_of(rows[row].cells))
            rows_by_label[{*label, rows[row].cells[*label]}].push_back(row);
    }
    const auto adds_up = [&](std::size_t row) { return sums.columns_adding_groups(row) > 0; };
    // One number can be a sum by chance. Proof takes two, or a row with nothing else in it.
    std::vector<std::size_t> signs(columns_.size());
    for (const auto& [label, own] : rows_by_label) {
        if (!holds_for_most(own, [&](std::size_t row) { return adds_up(row) || sums.describes_groups(row); }))
            continue;
        for (const std::size_t row : own) {
            const bool is_bare = adds_up(row) && !has_other_text(rows[row].cells, label.first);
            signs[label.first] += sums.columns_adding_groups(row) + (is_bare ? 1 : 0);
        }
        columns_[label.first].has_proven_totals = signs[label.first] > 1;
    }
    for (const auto& [label, own] : rows_by_label) {
        const std::size_t column = label.first;
        const bool is_proven = columns_[column].has_proven_totals;
        const auto sums_up = [&](std::size_t row) {
            return adds_up(row) ||
                   (sums.describes_groups(row) && (is_proven || !has_other_text(rows[row].cells, column)));
        };
        const auto stands_out = [&](std::size_t row) {
            return kind_by_shape(rows[row].cells, column) != RowKind::data || (is_proven && sums_up(row));
        };
        if (holds_for_most(own, stands_out)) {
            label_columns_.insert(column);
        } else {
            ordinary_labels_.insert(label.second);
            if (own.size() == 1 && sums_up(own.front())) suspect(rows[own.front()]);
        }
    }
}

// Arithmetic alone, where no label is known.
void TotalsJudge::find_suspect(SampleRecords rows, std::span<const RowNumbers> numbers) {
    std::vector<bool> is_aside(rows.size());
    std::vector<std::size_t> starting_with_a_gap;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        is_aside[row] = !label_columns_.empty() && kind_of(rows[row].cells) == RowKind::totals;
        if (!is_aside[row] && is_gap(rows[row].cells, 0)) starting_with_a_gap.push_back(row);
    }
    const Sums sums(numbers, is_aside);
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const std::size_t columns = is_aside[row] ? 0 : sums.columns_adding_all(row);
        if (columns > 1 || (columns == 1 && has_odd_cell(rows[row], rows))) suspect(rows[row]);
    }

    if (starting_with_a_gap.size() < 2) return;
    for (const std::size_t row : starting_with_a_gap) is_aside[row] = true;
    const Sums between_gaps(numbers, is_aside);
    if (holds_for_most(starting_with_a_gap,
                       [&](std::size_t row) { return between_gaps.columns_adding_groups(row) > 0; }))
        suspect(rows[starting_with_a_gap.front()]);
}

void TotalsJudge::suspect(const SampleRecord& row) {
    suspected_line_ = std::min(row.line, suspected_line_.value_or(row.line));
}

}  // namespace id3

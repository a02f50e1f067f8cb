#include "read/csv/totals.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "read/columns/decimal_mark.hpp"
#include "read/csv/totals_words.hpp"

namespace id3 {
namespace {

bool is_gap(TotalsJudge::Cells cells, std::size_t column) {
    return column >= cells.size() || cells[column].empty() || cells[column] == "-";
}

}  // namespace

TotalsJudge::TotalsJudge(SampleRecords rows, std::size_t width, DecimalMark usual_mark)
    : columns_(std::min(width, most_columns)) {
    for (std::size_t column = 0; column < columns_.size(); ++column) {
        MarkEvidence evidence;
        for (const SampleRecord& row : rows.first(std::min(rows.size(), sample_records))) {
            if (column < row.cells.size()) evidence.add(row.cells[column]);
        }
        columns_[column].mark = evidence.likeliest(usual_mark);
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

    std::vector<bool> is_totals;
    for (const SampleRecord& row : rows) is_totals.push_back(kind_of(row.cells) == RowKind::totals);
    find_suspect(rows, Sums(numbers, is_totals));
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
    for (std::size_t column = 0; column < std::min(cells.size(), columns_.size()); ++column)
        numbers[column] = parse_amount(cells[column], columns_[column].mark);
    return numbers;
}

RowKind TotalsJudge::kind_by_shape(Cells cells, std::optional<std::size_t> label) const {
    const RowNumbers numbers = numbers_of(cells);
    std::size_t filled = 0;
    bool has_text = false;
    bool has_new_gap = false;
    std::vector<double> excesses;  // of each number over its column's largest
    for (std::size_t column = 0; column < columns_.size(); ++column) {
        const UsualColumn& usual = columns_[column];
        filled += is_gap(cells, column) ? 0 : 1;
        has_new_gap = has_new_gap || (is_gap(cells, column) && !usual.has_gaps);
        has_text = has_text || (!is_gap(cells, column) && !numbers[column] && column != label);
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
    return 2 * numbers_above(1) > excesses.size() ? RowKind::suspected_totals : RowKind::data;
}

// A label is an ordinary value unless half of its rows are unlike the others.
void TotalsJudge::learn_labels(SampleRecords rows, const Sums& sums) {
    std::map<std::pair<std::size_t, std::string>, std::vector<std::size_t>> rows_by_label;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        if (const auto label = label_of(rows[row].cells))
            rows_by_label[{*label, rows[row].cells[*label]}].push_back(row);
    }
    const auto holds_for_half = [](const std::vector<std::size_t>& own, const auto& test) {
        return 2 * static_cast<std::size_t>(std::ranges::count_if(own, test)) >= own.size();
    };
    for (const auto& [label, own] : rows_by_label) {
        if (holds_for_half(own, [&](std::size_t row) { return sums.adds_up_groups(row); }))
            columns_[label.first].has_proven_totals = true;
    }
    for (const auto& [label, own] : rows_by_label) {
        const std::size_t column = label.first;
        const auto is_unlike_others = [&](std::size_t row) {
            return kind_by_shape(rows[row].cells, column) != RowKind::data ||
                   (columns_[column].has_proven_totals &&
                    (sums.adds_up_groups(row) || sums.describes_groups(row)));
        };
        if (holds_for_half(own, is_unlike_others)) {
            label_columns_.insert(column);
        } else {
            ordinary_labels_.insert(label.second);
        }
    }
}

void TotalsJudge::find_suspect(SampleRecords rows, const Sums& sums) {
    const auto has_odd_cell = [&](const SampleRecord& row) {
        for (std::size_t column = 0; column < std::min(row.cells.size(), columns_.size()); ++column) {
            const std::string& cell = row.cells[column];
            const auto is_same = [&](const SampleRecord& other) {
                return column < other.cells.size() && other.cells[column] == cell;
            };
            if (!reads_as_number(cell) && std::ranges::count_if(rows, is_same) == 1) return true;
        }
        return false;
    };
    for (std::size_t row = 0; row < rows.size() && !suspected_line_; ++row) {
        // One column alone adds up by chance too often.
        const std::size_t columns = sums.columns_added_up(row);
        if (columns > 0 && (columns > 1 || has_odd_cell(rows[row])) &&
            kind_of(rows[row].cells) != RowKind::totals)
            suspected_line_ = rows[row].line;
    }
}

}  // namespace id3

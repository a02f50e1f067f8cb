#include "read/layout/usual_rows.hpp"

#include <algorithm>
#include <cmath>

#include "read/columns/decimal_mark.hpp"
#include "read/layout/totals_words.hpp"

namespace id3 {
namespace {

constexpr std::size_t rows_that_show_a_type = 20;

// As multiples of a column's largest number. The more rows there are, the further off their total lies.
constexpr double larger = 1;
constexpr double much_larger = 2;
double as_large_as_a_total(std::size_t rows) {
    return std::clamp(static_cast<double>(rows) / 20, much_larger, 10.0);
}

bool is_gap(RowValues values, std::size_t column) {
    return column >= values.size() || values[column].empty() || values[column] == "-";
}

}  // namespace

UsualRows::UsualRows(SampleRecords rows, std::size_t width, DecimalMark usual_mark)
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
}

RowNumbers UsualRows::numbers_of(RowValues values) const {
    RowNumbers numbers(width());
    for (std::size_t column = 0; column < std::min(values.size(), width()); ++column) {
        if (!columns_[column].is_text) numbers[column] = parse_amount(values[column], columns_[column].mark);
    }
    return numbers;
}

void UsualRows::include(RowValues values, const RowNumbers& numbers) {
    ++rows_;
    for (std::size_t column = 0; column < width(); ++column) {
        UsualColumn& usual = columns_[column];
        usual.largest = std::max(usual.largest, std::abs(numbers[column].value_or(0)));
        usual.has_gaps = usual.has_gaps || is_gap(values, column);
    }
}

bool UsualRows::has_text_besides(RowValues values, std::size_t label) const {
    for (std::size_t column = 0; column < width(); ++column) {
        if (column != label && !is_gap(values, column) && !reads_as_number(values[column])) return true;
    }
    return false;
}

RowKind UsualRows::kind_by_shape(RowValues values, std::size_t label) const {
    const RowNumbers numbers = numbers_of(values);
    std::size_t gaps = 0;
    bool has_new_gap = false;
    std::vector<double> multiples;
    for (std::size_t column = 0; column < width(); ++column) {
        const UsualColumn& usual = columns_[column];
        gaps += is_gap(values, column) ? 1 : 0;
        has_new_gap = has_new_gap || (is_gap(values, column) && !usual.has_gaps);
        if (numbers[column] && usual.largest > 0)
            multiples.push_back(std::abs(*numbers[column]) / usual.largest);
    }
    const auto count_above = [&](double least) {
        return static_cast<std::size_t>(
            std::ranges::count_if(multiples, [&](double multiple) { return multiple > least; }));
    };
    const TotalsLabel kind = totals_label_in(values[label]);
    const bool is_bare = kind == TotalsLabel::plain && !has_text_besides(values, label);
    const bool stands_alone = gaps > 0 && gaps + 1 == width();
    if (is_bare && (stands_alone || count_above(has_new_gap ? larger : as_large_as_a_total(rows_)) > 0))
        return RowKind::totals;
    const bool is_mostly_large = 2 * count_above(is_bare ? larger : much_larger) > multiples.size();
    return kind != TotalsLabel::doubtful && is_mostly_large ? RowKind::suspected_totals : RowKind::data;
}

}  // namespace id3

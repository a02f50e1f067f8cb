#include "read/layout/totals.hpp"

#include <algorithm>

#include "read/layout/totals_words.hpp"
#include "read/layout/unlabelled_totals.hpp"

namespace id3 {
namespace {

// One number is often a sum by chance, above all beside a word such as "Average".
constexpr std::size_t sums_that_prove = 2;
constexpr std::size_t sums_that_prove_a_doubtful_label = 4;

bool mostly_sum_up_groups(std::span<const std::size_t> rows, const Sums& sums) {
    const auto sums_up = [&](std::size_t row) {
        return sums.columns_adding_groups(row) > 0 || sums.columns_averaging(row, 1) > 0;
    };
    return 2 * static_cast<std::size_t>(std::ranges::count_if(rows, sums_up)) > rows.size();
}

std::size_t sums_in(std::span<const std::size_t> rows, const Sums& sums) {
    std::size_t found = 0;
    for (const std::size_t row : rows) found += sums.columns_adding_groups(row);
    return found;
}

// Whether arithmetic shows the rows to be totals, or shows that they need not be. Empty if it shows neither.
std::optional<bool> are_sure_totals(TotalsLabel label, std::span<const std::size_t> rows, const Sums& sums) {
    std::size_t numbers = 0;
    for (const std::size_t row : rows) numbers += sums.numbers_in(row);
    const std::size_t found = sums_in(rows, sums);
    if (label != TotalsLabel::plain)
        return label == TotalsLabel::mention && found >= sums_that_prove && found == numbers;
    if (found >= sums_that_prove) return true;
    return found == 0 && numbers > 0 ? std::optional(false) : std::nullopt;
}

}  // namespace

TotalsJudge::TotalsJudge(SampleRecords rows, std::size_t width, DecimalMark usual_mark)
    : usual_(rows, width, usual_mark) {
    std::vector<RowNumbers> numbers;
    std::vector<bool> is_labelled;
    std::vector<Labelled> labels;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const RowValues values = rows[row].cells;
        const auto column = label_of(values);
        numbers.push_back(usual_.numbers_of(values));
        is_labelled.push_back(column.has_value());
        if (!column) {
            usual_.include(values, numbers.back());
        } else if (const auto same = std::ranges::find(labels, values[*column], &Labelled::label);
                   same == labels.end()) {
            labels.push_back({*column, values[*column], {row}});
        } else if (same->column == *column) {
            same->rows.push_back(row);
        }
    }

    std::vector<std::size_t> suspects;
    if (!labels.empty()) suspects = learn_labels(labels, rows, Sums(numbers, is_labelled));

    std::vector<bool> is_totals(rows.size());
    for (std::size_t row = 0; row < rows.size(); ++row)
        is_totals[row] = is_labelled[row] && kind_of(rows[row].cells) == RowKind::totals;
    if (const auto row = find_unlabelled_totals(rows, numbers, is_totals)) suspects.push_back(*row);
    if (!suspects.empty()) suspected_line_ = rows[*std::ranges::min_element(suspects)].line;
}

RowKind TotalsJudge::kind_of(RowValues values) const {
    const auto column = label_of(values);
    if (!column) return RowKind::data;
    const std::string& label = values[*column];
    const bool is_proven =
        proven_columns_.contains(*column) && totals_label_in(label) != TotalsLabel::doubtful;
    return is_proven || means_totals_.contains(label) ? RowKind::totals
                                                      : usual_.kind_by_shape(values, *column);
}

bool TotalsJudge::is_sure(RowValues values, bool is_last) const {
    const std::size_t column = label_of(values).value();
    if (const auto known = is_sure_.find(values[column]); known != is_sure_.end()) return known->second;
    return totals_label_in(values[column]) == TotalsLabel::plain &&
           (is_last || usual_.kind_by_shape(values, column) == RowKind::totals);
}

bool TotalsJudge::is_label(std::string_view value) const {
    const auto known = means_totals_.find(value);
    return known != means_totals_.end() ? known->second : totals_label_in(value) != TotalsLabel::none;
}

std::optional<std::size_t> TotalsJudge::label_of(RowValues values) const {
    for (std::size_t column = 0; column < std::min(values.size(), usual_.width()); ++column) {
        if (is_label(values[column])) return column;
    }
    return std::nullopt;
}

std::vector<std::size_t> TotalsJudge::learn_labels(std::span<const Labelled> labels, SampleRecords rows,
                                                   const Sums& sums) {
    for (const Labelled& labelled : labels) {
        if (proves_its_column(labelled, rows, sums)) proven_columns_.insert(labelled.column);
    }
    std::vector<std::size_t> suspects;
    for (const Labelled& labelled : labels) {
        const RowKind kind = kind_of(labelled, rows, sums);
        means_totals_.emplace(labelled.label, kind == RowKind::totals);
        if (kind == RowKind::totals) label_columns_.insert(labelled.column);
        if (const auto is_sure = are_sure_totals(totals_label_in(labelled.label), labelled.rows, sums))
            is_sure_.emplace(labelled.label, *is_sure);
        if (kind == RowKind::suspected_totals) suspects.push_back(labelled.rows.front());
    }
    return suspects;
}

bool TotalsJudge::proves_its_column(const Labelled& labelled, SampleRecords rows, const Sums& sums) const {
    if (!mostly_sum_up_groups(labelled.rows, sums)) return false;
    const std::size_t found = sums_in(labelled.rows, sums);
    const std::size_t first = labelled.rows.front();
    const TotalsLabel label = totals_label_in(labelled.label);
    if (label == TotalsLabel::doubtful)
        return found >= sums_that_prove_a_doubtful_label || sums.columns_adding_all(first) >= sums_that_prove;
    const bool is_bare =
        label == TotalsLabel::plain && !usual_.has_text_besides(rows[first].cells, labelled.column);
    return found >= (is_bare ? 1 : sums_that_prove);
}

RowKind TotalsJudge::kind_of(const Labelled& labelled, SampleRecords rows, const Sums& sums) const {
    const std::size_t first = labelled.rows.front();
    const bool is_single = labelled.rows.size() == 1;
    if (proven_columns_.contains(labelled.column)) {
        const bool follows_totals =
            first > 0 && !label_columns_.empty() && kind_of(rows[first - 1].cells) == RowKind::totals;
        if (mostly_sum_up_groups(labelled.rows, sums) || (is_single && follows_totals))
            return RowKind::totals;
    }
    const RowKind by_shape = usual_.kind_by_shape(rows[first].cells, labelled.column);
    const TotalsLabel label = totals_label_in(labelled.label);
    // A label that recurs is a category, as "Total loss" is, unless arithmetic says otherwise.
    if (!is_single) return by_shape == RowKind::totals ? RowKind::suspected_totals : RowKind::data;
    if (by_shape != RowKind::data) return by_shape;
    const bool adds_up = label != TotalsLabel::doubtful && sums.columns_adding_groups(first) > 0;
    const bool averages =
        sums.columns_averaging(first, 3) >= (first + 1 == rows.size() ? 1 : sums_that_prove) &&
        !usual_.has_text_besides(rows[first].cells, labelled.column);
    return adds_up || averages ? RowKind::suspected_totals : RowKind::data;
}

}  // namespace id3

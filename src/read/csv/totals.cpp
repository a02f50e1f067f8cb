#include "read/csv/totals.hpp"

#include <algorithm>
#include <cmath>

#include "read/batch/text_values.hpp"

namespace id3 {
namespace {

bool is_gap(RowValues values, std::size_t column) {
    return column >= values.size() || values[column].empty() || values[column] == "-";
}

// How a row's numbers compare with those of some other rows.
struct Match {
    std::size_t numbers = 0;
    std::size_t sums = 0;   // of two numbers or more
    std::size_t means = 0;  // of three or more
    std::size_t fits = 0;   // the sum or the mean of any count

    [[nodiscard]] bool is_whole() const { return numbers > 0 && fits == numbers; }
};

// Running sums of the rows that are not left out.
class Sums {
public:
    Sums(std::span<const RowNumbers> rows, const std::vector<bool>& is_left_out)
        : above_(1, std::vector<Tally>(rows.front().size())) {
        for (std::size_t row = 0; row < rows.size(); ++row) {
            std::vector<Tally> tallies = above_.back();
            for (std::size_t column = 0; column < tallies.size() && !is_left_out[row]; ++column) {
                const std::optional<double> number = rows[row][column];
                if (!number) continue;
                tallies[column].sum += *number;
                tallies[column].squares += *number * *number;
                tallies[column].numbers += 1;
                tallies[column].nonzero += *number == 0 ? 0 : 1;
            }
            above_.push_back(std::move(tallies));
        }
    }

    // With the rows from `first` up to `end`. A sum must have `least_terms` that are not 0.
    [[nodiscard]] Match match(const RowNumbers& row, std::size_t first, std::size_t end,
                              double least_terms) const {
        Match found;
        double last_shape = 0;
        for (std::size_t column = 0; column < row.size(); ++column) {
            const std::optional<double> number = row[column];
            if (!number) continue;
            // A report rounds each figure by itself, so its totals can be a little off.
            const auto is_about = [&](double exact) {
                return std::abs(*number - exact) <= 0.002 * std::abs(exact);
            };
            const auto over_rows = [&](double Tally::*part) {
                return above_[end][column].*part - above_[first][column].*part;
            };
            const double count = over_rows(&Tally::numbers);
            const bool is_sum = count > 0 && is_about(over_rows(&Tally::sum));
            const bool is_mean = count > 0 && is_about(over_rows(&Tally::sum) / count);
            ++found.numbers;
            // Where one term makes up the sum, or terms cancel, a match is mostly chance.
            const bool is_shared = *number * *number > 1.05 * over_rows(&Tally::squares);
            // In y = 2x, one coincidence makes two sums, which is too little for a row with no label.
            const double shape = over_rows(&Tally::squares) / (*number * *number);
            const bool is_copy =
                least_terms > 2 && is_sum && std::abs(std::exchange(last_shape, shape) - shape) < 1e-9;
            found.sums +=
                is_sum && is_shared && !is_copy && over_rows(&Tally::nonzero) >= least_terms ? 1 : 0;
            found.means += is_mean && over_rows(&Tally::nonzero) >= 3 ? 1 : 0;
            found.fits += is_sum || is_mean ? 1 : 0;
        }
        return found;
    }

private:
    struct Tally {
        double sum = 0, squares = 0, numbers = 0, nonzero = 0;
    };

    std::vector<std::vector<Tally>> above_;  // by row, and one more; then by column
};

// The best match with whole groups of rows right above or below. `borders` are the rows that may be totals.
Match match_with_groups(const Sums& sums, std::span<const RowNumbers> rows,
                        std::span<const std::size_t> borders, std::size_t index) {
    constexpr std::size_t most_groups = 16;
    const std::size_t row = borders[index];
    std::vector<std::size_t> ends{0, rows.size()};
    std::ranges::copy(borders.first(std::min(index + most_groups, borders.size()))
                          .subspan(index - std::min(index, most_groups)),
                      std::back_inserter(ends));
    Match best;
    for (const std::size_t end : ends) {
        const Match match = sums.match(rows[row], std::min(row, end), std::max(row, end), 2);
        if (std::pair(match.sums, match.fits) >= std::pair(best.sums, best.fits)) best = match;
    }
    return best;
}

// "North total" and "South total" have one form, and "Total Wine" has another.
std::string form_of(const std::string& label) {
    if (totals_label_in(label) != TotalsLabel::mention) return label;
    return totals_label_in(label.substr(0, label.find(' '))) == TotalsLabel::plain ? "total *" : "* total";
}

}  // namespace

TotalsDetector::TotalsDetector(SampleRecords rows, bool are_all_rows, std::size_t width,
                               DecimalMark usual_mark)
    : has_all_rows_(are_all_rows), columns_(std::min(width, most_columns)) {
    if (rows.empty()) return;
    constexpr std::size_t rows_that_show_a_mark = 20;
    for (std::size_t column = 0; column < columns_.size(); ++column) {
        MarkEvidence evidence;
        for (const SampleRecord& row : rows.first(std::min(rows.size(), rows_that_show_a_mark))) {
            if (column < row.cells.size()) evidence.add(row.cells[column]);
        }
        columns_[column].mark = evidence.likeliest(usual_mark);
    }
    std::vector<RowNumbers> numbers;
    for (const SampleRecord& row : rows) numbers.push_back(numbers_of(row.cells));

    // The first row of a long file and the last of a short one may be the totals that are looked for.
    for (std::size_t row = has_all_rows_ ? 0 : 1; row + 1 < rows.size(); ++row) {
        const auto has_number = [](const std::optional<double>& number) { return number.has_value(); };
        if (label_of(rows[row].cells) || (row > 0 && std::ranges::none_of(numbers[row], has_number)))
            continue;
        for (std::size_t column = 0; TypicalColumn & usual : columns_) {
            usual.largest = std::max(usual.largest, std::abs(numbers[row][column].value_or(0)));
            usual.has_gaps |= is_gap(rows[row].cells, column++);
        }
    }
    add_up(rows, numbers);
    if (!label_of(rows.front().cells) && kind_by_size(rows.front().cells, RowValues()) != RowKind::data)
        doubtful_line_ = rows.front().line;
}

RowKind TotalsDetector::kind_of(RowValues values, std::optional<RowValues> above) const {
    const std::optional<std::size_t> column = label_of(values);
    if (!column)
        return std::ranges::equal(values, unlabelled_total_) ? RowKind::totals : kind_by_size(values, above);
    auto known = means_totals_.find(values[*column]);
    if (known == means_totals_.end()) known = means_totals_.find(form_of(values[*column]));
    return known != means_totals_.end() && known->second ? RowKind::totals : kind_by_size(values, above);
}

std::optional<std::size_t> TotalsDetector::label_of(RowValues values) const {
    for (std::size_t column = 0; column < std::min(values.size(), columns_.size()); ++column) {
        if (totals_label_in(values[column]) != TotalsLabel::none) return column;
    }
    return std::nullopt;
}

RowNumbers TotalsDetector::numbers_of(RowValues values) const {
    RowNumbers numbers(columns_.size());
    for (std::size_t column = 0; column < std::min(values.size(), columns_.size()); ++column) {
        if (const auto quantity = parse_quantity(values[column], columns_[column].mark))
            numbers[column] = quantity->value;
    }
    return numbers;
}

bool TotalsDetector::has_text_besides(RowValues values, std::size_t label) const {
    const RowNumbers numbers = numbers_of(values);
    for (std::size_t column = 0; column < columns_.size(); ++column) {
        if (column != label && !is_gap(values, column) && !numbers[column]) return true;
    }
    return false;
}

bool TotalsDetector::has_new_gap(RowValues values) const {
    for (std::size_t column = 0; column < columns_.size(); ++column) {
        if (is_gap(values, column) && !columns_[column].has_gaps) return true;
    }
    return false;
}

// For a row that arithmetic has not settled. Only the first row and the last have a `neighbour`.
RowKind TotalsDetector::kind_by_size(RowValues values, std::optional<RowValues> neighbour) const {
    const RowNumbers numbers = numbers_of(values);
    const RowNumbers beside = numbers_of(neighbour.value_or(RowValues()));
    const auto label = label_of(values);
    const auto count_above = [&](double multiple) {
        std::size_t count = 0;
        for (std::size_t column = 0; column < numbers.size(); ++column) {
            // A column may grow all through a long file, so a row without a label must dwarf its neighbour
            // too.
            const double usual =
                std::max(columns_[column].largest, label ? 0 : std::abs(beside[column].value_or(0)));
            count += usual > 0 && std::abs(numbers[column].value_or(0)) > multiple * usual ? 1 : 0;
        }
        return count;
    };
    const auto count =
        numbers.size() - static_cast<std::size_t>(std::ranges::count(numbers, std::optional<double>()));
    const bool is_bare = !has_text_besides(values, label.value_or(0));
    const TotalsLabel kind = label ? totals_label_in(values[*label]) : TotalsLabel::none;
    if (kind == TotalsLabel::plain && is_bare) {
        if (count == 0) return columns_.size() > 1 ? RowKind::totals : RowKind::data;
        if (has_new_gap(values) && count_above(1) > 0) return RowKind::totals;
        if (means_totals_.contains(values[label.value()])) return RowKind::data;
        if (!has_all_rows_ && count_above(10) > 0) return RowKind::totals;
        return neighbour && 2 * count_above(1) > count ? RowKind::doubtful : RowKind::data;
    }
    const std::size_t huge = count_above(50);
    const bool dwarfs_the_rest = 2 * huge > count && (huge > 1 || !numbers.front());
    if (has_all_rows_ || !dwarfs_the_rest || !(neighbour || kind == TotalsLabel::plain)) return RowKind::data;
    return is_bare && has_new_gap(values) ? RowKind::totals : RowKind::doubtful;
}

// Labels of one form mean totals if most of their rows add up groups. One sum alone is too often chance, but
// for a row that has no other text, at either end of the table.
void TotalsDetector::add_up(SampleRecords rows, std::span<const RowNumbers> numbers) {
    const auto column_of = [&](std::size_t row) { return label_of(rows[row].cells).value_or(0); };
    const auto label_in = [&](std::size_t row) -> const std::string& {
        return rows[row].cells[column_of(row)];
    };
    const auto is_bare = [&](std::size_t row) {
        return !has_text_besides(rows[row].cells, column_of(row)) && !numbers[row][column_of(row)];
    };
    std::vector<bool> is_border(rows.size());
    std::size_t last = 0;  // of the rows that are surely data, or else may be an unlabelled total
    for (std::size_t row = 0; row < rows.size(); ++row) {
        is_border[row] = label_of(rows[row].cells) || (label_in(row).empty() && is_bare(row));
        if (!is_border[row] && numbers[row] != RowNumbers(columns_.size())) last = row;
    }
    std::vector<std::size_t> borders;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        if (is_border[row] || (has_all_rows_ && (row == 0 || row == last))) borders.push_back(row);
    }

    struct Form {
        std::vector<std::size_t> adding_up;
        std::size_t rows = 0, sums = 0, most_sums = 0;
        bool is_whole = true;
    };
    std::map<std::pair<std::size_t, std::string>, Form> forms;
    const Sums sums(numbers, is_border);
    for (std::size_t index = 0; index < borders.size(); ++index) {
        const std::size_t row = borders[index];
        const TotalsLabel kind = totals_label_in(label_in(row));
        const Match match = is_border[row]
                                ? match_with_groups(sums, numbers, borders, index)
                                : sums.match(numbers[row], row == 0 ? 1 : 0, row == 0 ? rows.size() : row, 3);
        Form& form = forms[{column_of(row), form_of(label_in(row))}];
        if (++form.rows > 1 || kind == TotalsLabel::mention) means_totals_.emplace(label_in(row), false);
        if (kind == TotalsLabel::plain) label_columns_.insert(column_of(row));
        // A total may also show a rate, which is neither a sum nor a mean.
        const bool may_show_rates = kind != TotalsLabel::ambiguous && form_of(label_in(row)) != "total *";
        if (!match.is_whole() && !(may_show_rates && match.sums > 0 && 2 * match.fits >= match.numbers))
            continue;
        const std::size_t evidence = std::max(match.sums, kind == TotalsLabel::ambiguous ? match.means : 0);
        form.adding_up.push_back(row);
        form.sums += evidence;
        form.most_sums = std::max(form.most_sums, evidence);
        form.is_whole &= match.is_whole() && match.sums > 0;
    }
    for (const auto& [key, form] : forms) {
        if (2 * form.adding_up.size() <= form.rows) continue;
        const std::size_t row = form.adding_up.front();
        const TotalsLabel kind = totals_label_in(key.second);
        const bool is_proven = form.most_sums > 1 || form.sums > (kind > TotalsLabel::ambiguous ? 1 : 2);
        const bool is_new = std::ranges::count(rows, label_in(row), [&](const SampleRecord& each) {
                                return each.cells.front();
                            }) <= 1;
        const bool ends_table =
            has_all_rows_ && (row == 0 || row >= last) && form.sums == 1 && is_bare(row) &&
            (kind == TotalsLabel::plain || (form.is_whole && rows.size() > (is_border[row] ? 3 : 6)));
        if (!(is_proven || ends_table) || !(is_border[row] || is_new)) continue;
        if (kind != TotalsLabel::none && (is_proven || (kind == TotalsLabel::plain && form.is_whole))) {
            label_columns_.insert(key.first);
            means_totals_[key.second] = true;
            for (const std::size_t each : form.adding_up) means_totals_[label_in(each)] = true;
        } else if (kind == TotalsLabel::none && row >= last && is_bare(row) && has_new_gap(rows[row].cells)) {
            unlabelled_total_ = rows[row].cells;
        } else {
            doubtful_line_ = rows[row].line;
        }
    }
}

}  // namespace id3

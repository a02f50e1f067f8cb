#include "read/csv/totals.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "read/batch/source.hpp"
#include "text/number_styles.hpp"

namespace id3 {
namespace {

bool is_gap(RowValues values, std::size_t column) {
    return column >= values.size() || values[column].empty() || values[column] == "-" ||
           values[column] == uncalculated_cell;
}

// How a row's numbers compare with those of some other rows.
struct Match {
    std::size_t numbers = 0;
    std::size_t sums = 0;   // of two numbers or more
    std::size_t means = 0;  // of three or more
    std::size_t fits = 0;   // the sum or the mean of any count

    [[nodiscard]] bool is_whole() const { return numbers > 0 && fits == numbers; }
};

// Running sums, by column.
class Sums {
public:
    explicit Sums(std::size_t width) : above_(1, std::vector<Tally>(width)) {}

    // A row that is left out has no numbers.
    void add(const RowNumbers& row) {
        std::vector<Tally>& tallies = above_.emplace_back(above_.back());
        for (std::size_t column = 0; column < row.size(); ++column) {
            const double number = row[column].value_or(0);
            Tally& tally = tallies[column];
            tally = {tally.sum + number, tally.squares + number * number,
                     tally.numbers + (row[column] ? 1 : 0), tally.nonzero + (number == 0 ? 0 : 1)};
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

// The best match with whole groups of rows right above or below, which end at one of the nearest `borders`.
Match match_with_groups(const Sums& sums, const RowNumbers& numbers, std::size_t row,
                        std::span<const std::size_t> borders) {
    constexpr std::ptrdiff_t most_groups = 16;
    const auto own = std::ranges::lower_bound(borders, row);
    std::vector<std::size_t> ends(own - std::min(most_groups, own - borders.begin()),
                                  own + std::min(most_groups, borders.end() - own));
    ends.insert(ends.end(), {borders.front(), borders.back()});
    Match best;
    for (const std::size_t end : ends) {
        const Match match = sums.match(numbers, std::min(row, end), std::max(row, end), 2);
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

struct TotalsDetector::Row {
    RowValues values{};
    RowNumbers numbers{};
    std::size_t count = 0;   // of its numbers
    std::size_t column = 0;  // of its word for totals, or else the first
    TotalsLabel kind = TotalsLabel::none;
    bool is_bare = true;  // its label is no number, and it has no other text
    std::size_t line = 0;

    [[nodiscard]] const std::string& label() const { return values[column]; }
    [[nodiscard]] bool is_border() const { return kind != TotalsLabel::none || (label().empty() && is_bare); }
};

// The rows that have one form of label in one column.
struct TotalsDetector::Form {
    std::vector<std::size_t> adding_up{};
    std::size_t rows = 0, sums = 0, most_sums = 0;
    bool is_whole = true;

    void add(std::size_t index, const Row& row, const Match& match) {
        ++rows;
        // A total may also show a rate, which is neither a sum nor a mean.
        const bool may_show_rates = row.kind != TotalsLabel::ambiguous && form_of(row.label()) != "total *";
        if (!match.is_whole() && !(may_show_rates && match.sums > 0 && 2 * match.fits >= match.numbers))
            return;
        const std::size_t evidence =
            std::max(match.sums, row.kind == TotalsLabel::ambiguous ? match.means : 0);
        if (evidence == 0 && row.kind <= TotalsLabel::ambiguous) return;
        adding_up.push_back(index);
        sums += evidence;
        most_sums = std::max(most_sums, evidence);
        is_whole &= match.is_whole() && match.sums > 0;
    }
};

TotalsDetector::TotalsDetector(SampleRecords records, bool are_all_rows, std::size_t width,
                               DecimalMark usual_mark)
    : has_all_rows_(are_all_rows), columns_(std::min(width, most_columns)) {
    if (records.empty()) return;
    constexpr std::size_t rows_that_show_a_mark = 20;
    for (std::size_t column = 0; column < columns_.size(); ++column) {
        MarkEvidence evidence;
        for (const SampleRecord& record : records.first(std::min(records.size(), rows_that_show_a_mark))) {
            if (column < record.cells.size()) evidence.add(record.cells[column]);
        }
        columns_[column].mark = evidence.likeliest(usual_mark);
    }
    std::vector<Row> rows;
    for (const SampleRecord& record : records) rows.emplace_back(read_row(record.cells)).line = record.line;

    // The first row of a long file and the last of a short one may be the totals that are looked for.
    for (std::size_t i = has_all_rows_ ? 0 : 1; i + 1 < rows.size(); ++i) {
        for (std::size_t column = 0;
             column < columns_.size() && rows[i].kind == TotalsLabel::none && rows[i].count > 0; ++column) {
            TypicalColumn& usual = columns_[column];
            usual.largest = std::max(usual.largest, std::abs(rows[i].numbers[column].value_or(0)));
            usual.has_gaps |= is_gap(rows[i].values, column);
        }
    }
    add_up(rows);
    if (rows.front().kind == TotalsLabel::none && kind_by_size(rows.front(), RowValues()) != RowKind::data)
        doubtful_line_ = rows.front().line;
}

RowKind TotalsDetector::kind_of(RowValues values, std::optional<RowValues> above) const {
    if (std::ranges::equal(values, unlabelled_total_)) return RowKind::totals;
    if (!above && !label_of(values)) return RowKind::data;
    const Row row = read_row(values);
    auto known = means_totals_.find(row.label());
    if (known == means_totals_.end()) known = means_totals_.find(form_of(row.label()));
    return known != means_totals_.end() && known->second ? RowKind::totals : kind_by_size(row, above);
}

std::optional<std::size_t> TotalsDetector::label_of(RowValues values) const {
    for (std::size_t column = 0; column < std::min(values.size(), columns_.size()); ++column) {
        if (totals_label_in(values[column]) != TotalsLabel::none) return column;
    }
    return std::nullopt;
}

TotalsDetector::Row TotalsDetector::read_row(RowValues values) const {
    Row row{values, RowNumbers(columns_.size()), 0, label_of(values).value_or(0)};
    for (std::size_t column = 0; column < std::min(values.size(), columns_.size()); ++column) {
        const auto quantity = parse_quantity(values[column], columns_[column].mark);
        if (quantity) row.numbers[column] = quantity->value;
        row.count += quantity ? 1 : 0;
        row.is_bare &= column == row.column ? !quantity : quantity || is_gap(values, column);
        if (column == row.column) row.kind = totals_label_in(values[column]);
    }
    return row;
}

bool TotalsDetector::has_new_gap(const Row& row) const {
    for (std::size_t column = 0; column < columns_.size(); ++column) {
        if (is_gap(row.values, column) && !columns_[column].has_gaps) return true;
    }
    return false;
}

// Of its numbers, those that exceed so many times both the usual rows' and the neighbour's.
std::size_t TotalsDetector::count_above(double multiple, const Row& row, const Row& neighbour) const {
    std::size_t count = 0;
    for (std::size_t column = 0; column < columns_.size(); ++column) {
        const double usual =
            std::max(columns_[column].largest, std::abs(neighbour.numbers[column].value_or(0)));
        count += usual > 0 && std::abs(row.numbers[column].value_or(0)) > multiple * usual ? 1 : 0;
    }
    return count;
}

// For a row that arithmetic has not settled. Only the first row and the last have a `neighbour`.
RowKind TotalsDetector::kind_by_size(const Row& row, std::optional<RowValues> neighbour) const {
    // A column may grow all through a long file, so a row without a label must dwarf its neighbour too.
    const Row beside =
        read_row(row.kind == TotalsLabel::none ? neighbour.value_or(RowValues()) : RowValues());
    if (row.kind == TotalsLabel::plain && row.is_bare) {
        const std::size_t larger = count_above(1, row, beside);
        if (row.count == 0 ? columns_.size() > 1 : has_new_gap(row) && larger > 0) return RowKind::totals;
        if (means_totals_.contains(row.label())) return RowKind::data;
        if (!has_all_rows_ && count_above(10, row, beside) > 0) return RowKind::totals;
        return neighbour && 2 * larger > row.count ? RowKind::doubtful : RowKind::data;
    }
    const std::size_t huge = count_above(50, row, beside);
    const bool dwarfs_the_rest = 2 * huge > row.count && (huge > 1 || !row.numbers.front());
    if (has_all_rows_ || !dwarfs_the_rest || !(neighbour || row.kind == TotalsLabel::plain))
        return RowKind::data;
    return row.is_bare && has_new_gap(row) ? RowKind::totals : RowKind::doubtful;
}

// Compares each labelled row with the groups beside it, and the first and last of the others with all the
// rest.
void TotalsDetector::add_up(std::span<const Row> rows) {
    Sums sums(columns_.size());
    std::vector<std::size_t> borders{0};
    std::size_t last = 0;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        sums.add(rows[i].is_border() ? RowNumbers() : rows[i].numbers);
        if (rows[i].is_border()) borders.push_back(i);
        if (!rows[i].is_border() && rows[i].count > 0) last = i;
    }
    borders.push_back(rows.size());

    std::map<std::pair<std::size_t, std::string>, Form> forms;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const Row& row = rows[i];
        if (!row.is_border() && !(has_all_rows_ && (i == 0 || i == last))) continue;
        const auto [first, end] = i == 0 ? std::pair(i + 1, rows.size()) : std::pair(std::size_t{0}, i);
        Form& form = forms[{row.column, form_of(row.label())}];
        form.add(i, row,
                 row.is_border() ? match_with_groups(sums, row.numbers, i, borders)
                                 : sums.match(row.numbers, first, end, 3));
        if (form.rows > 1 || row.kind == TotalsLabel::mention) means_totals_.emplace(row.label(), false);
        if (row.kind == TotalsLabel::plain) label_columns_.insert(row.column);
    }
    for (const auto& [key, form] : forms) {
        // Small numbers often add up by chance, so a word such as "All" needs each of its rows to.
        const bool is_weak = form.most_sums < 2 && totals_label_in(key.second) == TotalsLabel::ambiguous;
        if (form.adding_up.size() > (is_weak ? form.rows - 1 : form.rows / 2)) judge(form, rows, last);
    }
}

// For a form whose rows mostly add up. One sum alone is too often chance, but for a row that has no other
// text, at either end of the table.
void TotalsDetector::judge(const Form& form, std::span<const Row> rows, std::size_t last) {
    const std::size_t index = form.adding_up.front();
    const Row& row = rows[index];
    const auto is_alike = [&](const Row& other) { return other.label() == row.label(); };
    const bool is_plain = row.kind == TotalsLabel::plain;
    const bool is_proven = form.most_sums > 1 || form.sums > (row.kind > TotalsLabel::ambiguous ? 1U : 2U);
    const bool ends_table = has_all_rows_ && (index == 0 || index >= last) && form.sums == 1 && row.is_bare &&
                            (is_plain || (form.is_whole && rows.size() > (row.is_border() ? 3U : 6U)));
    if (!(is_proven || ends_table) ||
        (!row.is_border() && (rows.size() < 5 || std::ranges::count_if(rows, is_alike) > 1)))
        return;
    if (row.kind != TotalsLabel::none && (is_proven || (is_plain && form.is_whole))) {
        label_columns_.insert(row.column);
        means_totals_[form_of(row.label())] = true;
        for (const std::size_t each : form.adding_up) means_totals_[rows[each].label()] = true;
    } else if (row.kind == TotalsLabel::none && index >= last && row.is_bare && has_new_gap(row)) {
        unlabelled_total_.assign(row.values.begin(), row.values.end());
    } else {
        doubtful_line_ = row.line;
    }
}

}  // namespace id3

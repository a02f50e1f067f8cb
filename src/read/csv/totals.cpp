#include "read/csv/totals.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <unordered_map>

#include "read/batch/text_values.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

// The capitals of Cyrillic are here for the quick test, which folds only ASCII.
constexpr std::array<std::string_view, 35> total_words{
    "total",  "totals",      "subtotal",       "subtotals", "sum",    "summe",   "zwischensumme",
    "gesamt", "gesamtsumme", "gesamtergebnis", "insgesamt", "totale", "totales", "totaux",
    "totaal", "eindtotaal",  "totalt",         "razem",     "celkem", "toplam",  "итого",
    "Итого",  "ИТОГО",       "всего",          "Всего",     "ВСЕГО",  "합계",    "총계",
    "소계",   "合計",        "総計",           "小計",      "合计",   "总计",    "小计"};

constexpr std::array<std::string_view, 6> words_beside_total{"grand",   "sub",     "sous",
                                                             "overall", "general", "général"};

constexpr std::array<std::string_view, 19> ambiguous_words{
    "all",     "overall", "result",     "ergebnis",     "suma",   "soma", "summa",
    "average", "avg",     "mean",       "median",       "min",    "max",  "minimum",
    "maximum", "count",   "mittelwert", "durchschnitt", "moyenne"};

constexpr std::size_t longest_label = 64;

// The first four bytes of a text that is not empty, with ASCII letters in lower case. Most punctuation counts
// as the end.
constexpr std::uint32_t start_of(std::string_view text) {
    std::uint32_t start = 0;
    for (std::size_t i = 0; i < 4; ++i) {
        // Without a branch instruction, since every row of a file is asked.
        const unsigned byte = static_cast<unsigned char>(text[std::min(i, text.size() - 1)]);
        start = start << 8 |
                (byte | 0x20) * (static_cast<unsigned>(i < text.size()) & static_cast<unsigned>(byte >= 'A'));
    }
    return start;
}

// Whether one of the words may start the text. A chance hit of the hash costs only time.
bool starts_like_a_word(std::string_view text) {
    static constexpr auto slot_of = [](std::string_view start) {
        return start_of(start) * 0x9E3779B1U >> 20;
    };
    static constexpr auto starts = [] {
        std::array<bool, 1 << 12> known{};
        for (const std::string_view word : total_words) known[slot_of(word)] = true;
        for (const std::string_view word : ambiguous_words) known[slot_of(word)] = true;
        for (const std::string_view word : words_beside_total) known[slot_of(word)] = true;
        return known;
    }();
    return text.size() >= 3 && starts[slot_of(text)];
}

// Calls `visit` with each run of letters.
template <typename Visit>
void for_each_word(std::string_view text, const Visit& visit) {
    const auto parts_words = [](char letter) {
        return static_cast<unsigned char>(letter) < 0x80 && !is_ascii_letter(letter);
    };
    while (!text.empty()) {
        const std::string_view word(text.begin(), std::ranges::find_if(text, parts_words));
        text.remove_prefix(std::min(word.size() + 1, text.size()));
        if (!word.empty()) visit(word);
    }
}

bool is_among(std::span<const std::string_view> words, std::string_view word) {
    return std::ranges::find(words, case_folded(word)) != words.end();
}

constexpr std::size_t most_groups_in_a_subtotal = 16;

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

TotalsLabel totals_label_in(std::string_view value) {
    if (value.size() > longest_label) return TotalsLabel::none;
    TotalsLabel label = TotalsLabel::none;
    for_each_word(value, [&](std::string_view word) {
        if (!starts_like_a_word(word)) return;
        if (is_among(ambiguous_words, word)) label = std::max(label, TotalsLabel::ambiguous);
        if (is_among(total_words, word)) label = TotalsLabel::plain;
    });
    if (label != TotalsLabel::plain) return label;
    for_each_word(value.substr(0, value.find_first_of(":(")), [&](std::string_view word) {
        if (!is_among(total_words, word) && !is_among(words_beside_total, word)) label = TotalsLabel::mention;
    });
    return label;
}

bool may_start_totals(std::string_view cell) {
    if (cell.size() < 3) return false;
    if (static_cast<unsigned char>(cell.front()) >= 'A' && starts_like_a_word(cell)) return true;
    return (cell.back() | 0x20) == 'l' && cell.size() > 5 &&
           start_of(cell.substr(cell.size() - 4)) == start_of("otal");
}

Sums::Sums(std::span<const RowNumbers> rows, std::vector<bool> is_border)
    : rows_(rows),
      is_border_(std::move(is_border)),
      above_(1, std::vector<RunningSum>(rows.empty() ? 0 : rows.front().size())) {
    above_.reserve(rows.size() + 1);
    for (std::size_t row = 0; row < rows.size(); ++row) {
        std::vector<RunningSum>& tallies = above_.emplace_back(above_.back());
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
    const std::size_t sums =
        most_columns(row, groups_beside(row), [](double number, const RunningSum& others) {
            return others.nonzero >= 2 && is_about(number, others.sum);
        });
    return 2 * sums >= numbers_in(row) ? sums : 0;
}

std::size_t Sums::columns_averaging(std::size_t row, std::size_t least_rows) const {
    const std::size_t means =
        most_columns(row, groups_beside(row), [&](double number, const RunningSum& others) {
            return others.numbers >= least_rows &&
                   is_about(number, others.sum / static_cast<double>(others.numbers));
        });
    return means == numbers_in(row) ? means : 0;
}

std::size_t Sums::columns_adding_all(std::size_t row) const {
    const std::size_t sums = most_columns(row, all_beside(row), [](double number, const RunningSum& others) {
        return others.nonzero >= 3 && others.is_shared() && is_about(number, others.sum);
    });
    return 2 * sums > numbers_in(row) ? sums : 0;
}

bool Sums::has_sum_of_the_rest(std::size_t row) const {
    return 0 < most_columns(row, {{0, rows_.size()}}, [](double number, const RunningSum& others) {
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

Sums::RunningSum Sums::tally_of(Run run, std::size_t row, std::size_t column) const {
    const auto less = [](const RunningSum& all, const RunningSum& part) {
        return RunningSum{all.sum - part.sum, all.squares - part.squares, all.numbers - part.numbers,
                          all.nonzero - part.nonzero};
    };
    const RunningSum tally = less(above_[run.end][column], above_[run.first][column]);
    const bool holds_row = run.first <= row && row < run.end;
    return holds_row ? less(tally, less(above_[row + 1][column], above_[row][column])) : tally;
}

std::size_t Sums::numbers_in(std::size_t row) const {
    return rows_[row].size() -
           static_cast<std::size_t>(std::ranges::count(rows_[row], std::optional<double>()));
}

TypicalRows::TypicalRows(SampleRecords rows, std::size_t width, DecimalMark usual_mark)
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

RowNumbers TypicalRows::numbers_of(RowValues values) const {
    RowNumbers numbers(width());
    for (std::size_t column = 0; column < std::min(values.size(), width()); ++column) {
        if (!columns_[column].is_text) numbers[column] = parse_amount(values[column], columns_[column].mark);
    }
    return numbers;
}

void TypicalRows::include(RowValues values, const RowNumbers& numbers) {
    ++rows_;
    for (std::size_t column = 0; column < width(); ++column) {
        TypicalColumn& usual = columns_[column];
        usual.largest = std::max(usual.largest, std::abs(numbers[column].value_or(0)));
        usual.has_gaps = usual.has_gaps || is_gap(values, column);
    }
}

bool TypicalRows::has_text_besides(RowValues values, std::size_t label) const {
    for (std::size_t column = 0; column < width(); ++column) {
        if (column != label && !is_gap(values, column) && !reads_as_number(values[column])) return true;
    }
    return false;
}

RowKind TypicalRows::kind_by_shape(RowValues values, std::size_t label) const {
    const RowNumbers numbers = numbers_of(values);
    std::size_t gaps = 0;
    bool has_new_gap = false;
    std::vector<double> multiples;
    for (std::size_t column = 0; column < width(); ++column) {
        const TypicalColumn& usual = columns_[column];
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
    return kind != TotalsLabel::ambiguous && is_mostly_large ? RowKind::suspected_totals : RowKind::data;
}

namespace {

// The rows that start with a gap, or with a word that no other row starts with.
std::vector<std::size_t> rows_that_start_oddly(SampleRecords rows, const std::vector<bool>& is_excluded) {
    std::unordered_map<std::string_view, std::size_t> counts;
    for (const SampleRecord& row : rows) ++counts[row.cells.front()];
    std::vector<std::size_t> odd;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const std::string& first = rows[row].cells.front();
        if (!is_excluded[row] && (first.empty() || (counts[first] == 1 && !reads_as_number(first))))
            odd.push_back(row);
    }
    return odd;
}

// Finds a row that adds up others, though it has no known label. `is_excluded` marks the totals that are
// known already.
std::optional<std::size_t> find_unlabelled_totals(SampleRecords rows, std::span<const RowNumbers> numbers,
                                                  std::vector<bool> is_excluded) {
    const std::vector<std::size_t> odd = rows_that_start_oddly(rows, is_excluded);
    const Sums sums(numbers, is_excluded);
    for (std::size_t row = 0; row < rows.size(); ++row) {
        if (is_excluded[row]) continue;
        const std::size_t columns = sums.columns_adding_all(row);
        if (columns > 1) return row;
        // One column alone adds up by chance too often.
        if (std::ranges::binary_search(odd, row) && (columns == 1 || sums.has_sum_of_the_rest(row)))
            return row;
    }

    // Subtotals, each of which needs two rows to add up.
    if (odd.size() < 2 || 3 * odd.size() > rows.size()) return std::nullopt;
    for (const std::size_t row : odd) is_excluded[row] = true;
    const Sums between_odd_rows(numbers, is_excluded);
    const auto adds_up = [&](std::size_t row) { return between_odd_rows.columns_adding_groups(row) > 0; };
    const bool most_add_up = 2 * static_cast<std::size_t>(std::ranges::count_if(odd, adds_up)) > odd.size();
    return most_add_up ? std::optional(*std::ranges::find_if(odd, adds_up)) : std::nullopt;
}

// One number is often a sum by chance, above all beside a word such as "Average".
constexpr std::size_t sums_that_prove = 2;
constexpr std::size_t sums_that_prove_an_ambiguous_label = 4;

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

TotalsDetector::TotalsDetector(SampleRecords rows, std::size_t width, DecimalMark usual_mark)
    : typical_(rows, width, usual_mark) {
    std::vector<RowNumbers> numbers;
    std::vector<bool> is_labelled;
    std::vector<Labelled> labels;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const RowValues values = rows[row].cells;
        const auto column = label_of(values);
        numbers.push_back(typical_.numbers_of(values));
        is_labelled.push_back(column.has_value());
        if (!column) {
            typical_.include(values, numbers.back());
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

RowKind TotalsDetector::kind_of(RowValues values) const {
    const auto column = label_of(values);
    if (!column) return RowKind::data;
    const std::string& label = values[*column];
    const bool is_proven =
        proven_columns_.contains(*column) && totals_label_in(label) != TotalsLabel::ambiguous;
    return is_proven || means_totals_.contains(label) ? RowKind::totals
                                                      : typical_.kind_by_shape(values, *column);
}

bool TotalsDetector::is_sure(RowValues values, bool is_last) const {
    const std::size_t column = label_of(values).value();
    if (const auto known = is_sure_.find(values[column]); known != is_sure_.end()) return known->second;
    return totals_label_in(values[column]) == TotalsLabel::plain &&
           (is_last || typical_.kind_by_shape(values, column) == RowKind::totals);
}

bool TotalsDetector::is_label(std::string_view value) const {
    const auto known = means_totals_.find(value);
    return known != means_totals_.end() ? known->second : totals_label_in(value) != TotalsLabel::none;
}

std::optional<std::size_t> TotalsDetector::label_of(RowValues values) const {
    for (std::size_t column = 0; column < std::min(values.size(), typical_.width()); ++column) {
        if (is_label(values[column])) return column;
    }
    return std::nullopt;
}

std::vector<std::size_t> TotalsDetector::learn_labels(std::span<const Labelled> labels, SampleRecords rows,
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

bool TotalsDetector::proves_its_column(const Labelled& labelled, SampleRecords rows, const Sums& sums) const {
    if (!mostly_sum_up_groups(labelled.rows, sums)) return false;
    const std::size_t found = sums_in(labelled.rows, sums);
    const std::size_t first = labelled.rows.front();
    const TotalsLabel label = totals_label_in(labelled.label);
    if (label == TotalsLabel::ambiguous)
        return found >= sums_that_prove_an_ambiguous_label ||
               sums.columns_adding_all(first) >= sums_that_prove;
    const bool is_bare =
        label == TotalsLabel::plain && !typical_.has_text_besides(rows[first].cells, labelled.column);
    return found >= (is_bare ? 1 : sums_that_prove);
}

RowKind TotalsDetector::kind_of(const Labelled& labelled, SampleRecords rows, const Sums& sums) const {
    const std::size_t first = labelled.rows.front();
    const bool is_single = labelled.rows.size() == 1;
    if (proven_columns_.contains(labelled.column)) {
        const bool follows_totals =
            first > 0 && !label_columns_.empty() && kind_of(rows[first - 1].cells) == RowKind::totals;
        if (mostly_sum_up_groups(labelled.rows, sums) || (is_single && follows_totals))
            return RowKind::totals;
    }
    const RowKind by_shape = typical_.kind_by_shape(rows[first].cells, labelled.column);
    const TotalsLabel label = totals_label_in(labelled.label);
    // A label that recurs is a category, as "Total loss" is, unless arithmetic says otherwise.
    if (!is_single) return by_shape == RowKind::totals ? RowKind::suspected_totals : RowKind::data;
    if (by_shape != RowKind::data) return by_shape;
    const bool adds_up = label != TotalsLabel::ambiguous && sums.columns_adding_groups(first) > 0;
    const bool averages =
        sums.columns_averaging(first, 3) >= (first + 1 == rows.size() ? 1 : sums_that_prove) &&
        !typical_.has_text_besides(rows[first].cells, labelled.column);
    return adds_up || averages ? RowKind::suspected_totals : RowKind::data;
}

}  // namespace id3

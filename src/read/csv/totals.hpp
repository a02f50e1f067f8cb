// Tells a row of totals from data, by the rule of docs/input.md: it has a label such as "Total", and either
// adds up the rows around it or stands out from all of them.
#pragma once

#include <map>
#include <set>

#include "read/csv/sample.hpp"
#include "text/totals_words.hpp"

namespace id3 {

using RowValues = std::span<const std::string>;  // which may be too few
using RowNumbers = std::vector<std::optional<double>>;

enum class RowKind { data, doubtful, totals };

// Learns from the first rows, and then judges any row by itself, so in any order.
class TotalsDetector {
public:
    // Columns further right are ignored.
    static constexpr std::size_t most_columns = 32;

    TotalsDetector() = default;
    TotalsDetector(SampleRecords records, bool are_all_rows, std::size_t width, DecimalMark usual_mark);

    // `above` is the row above, and is given only for the last row.
    [[nodiscard]] RowKind kind_of(RowValues values, std::optional<RowValues> above = {}) const;
    // The first column whose value has a word for totals.
    [[nodiscard]] std::optional<std::size_t> label_of(RowValues values) const;
    // Where the first rows had labels of totals.
    [[nodiscard]] const std::set<std::size_t>& label_columns() const { return label_columns_; }
    // The line, from 0 at the start of the data, of one of the first rows that is doubtful.
    [[nodiscard]] std::optional<std::size_t> doubtful_line() const { return doubtful_line_; }

private:
    // What the ordinary rows have in a column.
    struct TypicalColumn {
        DecimalMark mark = DecimalMark::point;
        bool has_gaps = false;
        double largest = 0;  // in size
    };

    struct Row;
    struct Form;

    [[nodiscard]] Row read_row(RowValues values) const;
    [[nodiscard]] bool has_new_gap(const Row& row) const;
    [[nodiscard]] std::size_t count_above(double multiple, const Row& row, const Row& neighbour) const;
    [[nodiscard]] RowKind kind_by_size(const Row& row, std::optional<RowValues> neighbour) const;
    void add_up(std::span<const Row> rows);
    void judge(const Form& form, std::span<const Row> rows, std::size_t last);

    bool has_all_rows_ = true;
    std::vector<TypicalColumn> columns_;
    std::map<std::string, bool, std::less<>>
        means_totals_;  // by label, or by a label's form such as "* total"
    std::vector<std::string> unlabelled_total_;
    std::set<std::size_t> label_columns_;
    std::optional<std::size_t> doubtful_line_;
};

}  // namespace id3

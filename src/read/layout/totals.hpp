// Tells a row of totals from data. It needs a label such as "Total", and must be unlike the rows around it:
// it adds them up, or is far larger. With half of that evidence, it is only suspected.
#pragma once

#include <map>
#include <set>

#include "read/layout/usual_rows.hpp"

namespace id3 {

// Learns from the first rows, and then judges any row by itself, so in any order.
class TotalsJudge {
public:
    TotalsJudge() = default;
    TotalsJudge(SampleRecords rows, std::size_t width, DecimalMark usual_mark);

    [[nodiscard]] RowKind kind_of(RowValues values) const;

    // Of a row whose kind is totals: whether no person or firm could explain it. Arithmetic decides where it
    // can. Otherwise the label must say no more than "Total", and the row be the last or far above the
    // others.
    [[nodiscard]] bool is_sure(RowValues values, bool is_last) const;

    // Whether the value has a word for totals, and the first rows did not show it to be an ordinary one.
    [[nodiscard]] bool is_label(std::string_view value) const;
    [[nodiscard]] std::optional<std::size_t> label_of(RowValues values) const;  // the first such column

    // Where the first rows had labels of totals.
    [[nodiscard]] const std::set<std::size_t>& label_columns() const { return label_columns_; }

    // The line, from 0 at the start of the data, of the first row there that is suspected.
    [[nodiscard]] std::optional<std::size_t> suspected_line() const { return suspected_line_; }

private:
    // One label, and the first rows that have it.
    struct Labelled {
        std::size_t column;
        std::string_view label;
        std::vector<std::size_t> rows;
    };

    // Returns the rows that it only suspects.
    std::vector<std::size_t> learn_labels(std::span<const Labelled> labels, SampleRecords rows,
                                          const Sums& sums);
    [[nodiscard]] bool proves_its_column(const Labelled& labelled, SampleRecords rows,
                                         const Sums& sums) const;
    [[nodiscard]] RowKind kind_of(const Labelled& labelled, SampleRecords rows, const Sums& sums) const;

    UsualRows usual_;
    std::map<std::string, bool, std::less<>> means_totals_;  // for each label in the first rows
    std::map<std::string, bool, std::less<>> is_sure_;       // for those of them that arithmetic settles
    std::set<std::size_t> label_columns_;
    std::set<std::size_t> proven_columns_;  // those whose labelled rows add up others
    std::optional<std::size_t> suspected_line_;
};

}  // namespace id3

// Tells a row of totals from data. It needs a label such as "Total", and must be unlike the rows around it:
// it adds them up, or is far larger, or has gaps where they have none. With half of that, it is suspected.
#pragma once

#include <set>

#include "read/layout/sample.hpp"
#include "read/layout/sums.hpp"

namespace id3 {

enum class RowKind { data, suspected_totals, totals };

// Learns from the first rows what is usual, and then judges any row by itself, so in any order.
class TotalsJudge {
public:
    using Cells = std::span<const std::string>;  // a row's values, which may be too few

    // Columns further right have no say.
    static constexpr std::size_t most_columns = 32;

    TotalsJudge() = default;
    TotalsJudge(SampleRecords rows, std::size_t width, DecimalMark usual_mark);

    [[nodiscard]] RowKind kind_of(Cells cells) const;

    // The first of its cells with a word for totals.
    [[nodiscard]] std::optional<std::size_t> label_of(Cells cells) const;

    // Whether the value makes its row worth judging.
    [[nodiscard]] bool is_label(std::string_view value) const;

    // Where the first rows had labels of totals, besides their first filled cell.
    [[nodiscard]] const std::set<std::size_t>& label_columns() const { return label_columns_; }
    [[nodiscard]] bool has_gaps(std::size_t column) const { return columns_[column].has_gaps; }

    // The line, as the sample counts them, of a row that adds up others but is not set aside.
    [[nodiscard]] std::optional<std::size_t> suspected_line() const { return suspected_line_; }

private:
    struct UsualColumn {
        DecimalMark mark = DecimalMark::point;
        double largest = 0;  // in size
        bool is_text = false;
        bool has_gaps = false;
        bool has_proven_totals = false;  // a row labelled here adds up others
    };

    [[nodiscard]] RowNumbers numbers_of(Cells cells) const;
    [[nodiscard]] RowKind kind_by_shape(Cells cells, std::optional<std::size_t> label) const;
    void learn_labels(SampleRecords rows, const Sums& sums);
    void find_suspect(SampleRecords rows, std::span<const RowNumbers> numbers);
    void suspect(const SampleRecord& row);
    [[nodiscard]] bool has_other_text(Cells cells, std::optional<std::size_t> label) const;

    std::vector<UsualColumn> columns_;
    std::set<std::string, std::less<>> ordinary_labels_;  // such as a brand called Total
    std::set<std::size_t> label_columns_;
    std::optional<std::size_t> suspected_line_;
};

}  // namespace id3

// What a table's first rows are like, and whether a row that is labelled as totals stands out from them.
#pragma once

#include "read/layout/sample.hpp"
#include "read/layout/sums.hpp"
#include "text/number.hpp"

namespace id3 {

using RowValues = std::span<const std::string>;  // which may be too few

enum class RowKind { data, suspected_totals, totals };

class UsualRows {
public:
    // Columns further right have no say.
    static constexpr std::size_t most_columns = 32;

    UsualRows() = default;
    UsualRows(SampleRecords rows, std::size_t width, DecimalMark usual_mark);

    [[nodiscard]] std::size_t width() const { return columns_.size(); }
    [[nodiscard]] RowNumbers numbers_of(RowValues values) const;
    void include(RowValues values, const RowNumbers& numbers);

    // `label` is the column of the row's label.
    [[nodiscard]] bool has_text_besides(RowValues values, std::size_t label) const;
    [[nodiscard]] RowKind kind_by_shape(RowValues values, std::size_t label) const;

private:
    struct UsualColumn {
        DecimalMark mark = DecimalMark::point;
        bool is_text = false;
        bool has_gaps = false;
        double largest = 0;  // in size
    };

    std::vector<UsualColumn> columns_;
    std::size_t rows_ = 0;
};

}  // namespace id3

// Some of a table's rows, such as a fold. It may hold only some of a row's copies.
#pragma once

#include "table/dataset.hpp"

namespace id3 {

// It refers to the cells.
class Selection {
public:
    // Every copy of every row.
    explicit Selection(const Cells& cells) : Selection(cells, all_rows(cells.rows), cells.copies) {}

    // `rows` ascend. `copies` has an item for each of the table's rows, or none if the table has no copies.
    Selection(const Cells& cells, Buffer<RowId> rows, Buffer<RowCount> copies = {});

    // `copies` has an item for each of the table's rows, which is 0 for one that is left out.
    static Selection of_copies(const Cells& cells, Buffer<RowCount> copies);

    [[nodiscard]] Selection with(const Selection& more) const;
    [[nodiscard]] Selection without(const Selection& part) const;

    [[nodiscard]] const Cells& cells() const { return *cells_; }
    [[nodiscard]] Rows rows() const { return rows_; }

    // With every copy counted.
    [[nodiscard]] std::size_t size() const { return amount_.rows; }
    [[nodiscard]] Amount amount() const { return amount_; }
    [[nodiscard]] double mean_weight() const { return amount_.weight / static_cast<double>(amount_.rows); }

    // Whether each row counts once, and all count alike.
    [[nodiscard]] bool is_plain() const { return copies_.empty() && cells_->weights.empty(); }
    [[nodiscard]] bool has_copies() const { return !copies_.empty(); }

    [[nodiscard]] RowCount copies_of(RowId row) const { return copies_.empty() ? 1 : copies_[row]; }
    [[nodiscard]] Amount amount_of(RowId row) const {
        return {copies_of(row), cells_->weights.empty() ? copies_of(row) : cells_->weights[row]};
    }

    // In the unit in which the selection weighs as much as it has rows.
    [[nodiscard]] double scaled_weight(RowId row) const { return amount_of(row).weight / mean_weight(); }

    // A numeric target has one class.
    [[nodiscard]] Code class_of(RowId row) const {
        return cells_->target.numbers.empty() ? cells_->target.codes[row] : 0;
    }

    // Those of the rows for which `keeps(row)` holds, each with all its copies.
    template <typename Keeps>
    [[nodiscard]] Selection where(const Keeps& keeps) const {
        Buffer<RowId> kept;
        std::ranges::copy_if(rows_, std::back_inserter(kept), keeps);
        return {*cells_, std::move(kept), copies_};
    }

    // Its rows, or some of them, as a table of their own.
    [[nodiscard]] Cells copied() const { return copied(rows_); }
    [[nodiscard]] Cells copied(Rows rows) const;

private:
    const Cells* cells_;
    Buffer<RowId> rows_;
    Buffer<RowCount> copies_;
    Amount amount_;
};

// The rows of each class, with every copy counted.
std::vector<std::size_t> rows_by_class(const Selection& selection);

}  // namespace id3

#include "table/selection.hpp"

namespace id3 {

Selection::Selection(const Cells& cells, Buffer<RowId> rows, Buffer<RowCount> copies)
    : cells_(&cells),
      rows_(std::move(rows)),
      copies_(std::move(copies)),
      amount_{rows_.size(), static_cast<double>(rows_.size())} {
    if (is_plain()) return;
    amount_ = {};
    for (const RowId row : rows_) amount_ += amount_of(row);
}

Selection Selection::of_copies(const Cells& cells, Buffer<RowCount> copies) {
    Buffer<RowId> rows = all_rows(cells.rows);
    std::erase_if(rows, [&](RowId row) { return copies[row] == 0; });
    return {cells, std::move(rows), cells.copies.empty() ? Buffer<RowCount>() : std::move(copies)};
}

Selection Selection::with(const Selection& more) const {
    Buffer<RowCount> copies(cells_->rows, 0);
    for (const RowId row : rows_) copies[row] = copies_of(row);
    for (const RowId row : more.rows_) copies[row] += more.copies_of(row);
    return of_copies(*cells_, std::move(copies));
}

Selection Selection::without(const Selection& part) const {
    Buffer<RowCount> copies(cells_->rows, 0);
    for (const RowId row : rows_) copies[row] = copies_of(row);
    for (const RowId row : part.rows_) copies[row] -= part.copies_of(row);
    return of_copies(*cells_, std::move(copies));
}

Cells Selection::copied(Rows rows) const {
    Cells own;
    own.append_rows(*cells_, rows);
    for (std::size_t i = 0; i < own.copies.size(); ++i) own.copies[i] = copies_of(rows[i]);
    return own;
}

std::vector<std::size_t> rows_by_class(const Selection& selection) {
    std::vector<std::size_t> rows;
    for (const RowId row : selection.rows()) {
        const Code label = selection.class_of(row);
        rows.resize(std::max<std::size_t>(rows.size(), label + 1));
        rows[label] += selection.copies_of(row);
    }
    return rows;
}

}  // namespace id3

#include "read/columns/unlabelled_rows.hpp"

#include "text/fail.hpp"
#include "text/phrase.hpp"

namespace id3 {

void note_rows_without_target(const Sightings& rows, const Preview& preview, std::size_t target,
                              const Feedback& feedback) {
    if (rows.count == 0) return;
    feedback.note("{}: skipped {} with no {} (first on line {})", preview.file_name,
                  count_of(rows.count, "row"), in_quotes(preview.header[target].name), rows.first_line);
}

void drop_rows_without_number(Cells& cells, const std::string& file_name, std::string_view target,
                              const Feedback& feedback) {
    Buffer<RowId> rows = all_rows(cells.rows);
    const std::size_t dropped =
        std::erase_if(rows, [&](RowId row) { return std::isnan(cells.target.numbers[row]); });
    if (dropped == 0) return;
    if (rows.empty()) throw data_error("{}: there are no rows to learn from", file_name);
    feedback.note("{}: skipped {} in which {} is no number", file_name, count_of(dropped, "row"),
                  in_quotes(target));
    Cells kept;
    kept.append_rows(cells, rows);
    cells = std::move(kept);
}

}  // namespace id3

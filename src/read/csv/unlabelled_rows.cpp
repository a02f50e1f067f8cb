#include "read/csv/unlabelled_rows.hpp"

#include "read/csv/cell.hpp"
#include "text/phrase.hpp"

namespace id3 {

Sightings drop_rows_without(Records& records, std::size_t target, const MissingMarkers& missing) {
    const bool has_own_markers = missing != MissingMarkers{};
    Sightings dropped;
    std::erase_if(records.rows, [&](const Fields::Record& row) {
        const std::string_view written = records.cell(row, target);
        const bool plainly_filled = starts_plainly(written) && written.front() != '?';
        if ((plainly_filled && !has_own_markers) || !missing.contains(cell_value(written))) return false;
        dropped.add(row.line);
        return true;
    });
    return dropped;
}

void note_rows_without_target(const Sightings& rows, const Layout& layout, std::size_t target,
                              const Feedback& feedback) {
    if (rows.count == 0) return;
    feedback.note("{}: skipped {} with no {} (first on line {})", layout.file_name,
                  count_of(rows.count, "row"), in_quotes(layout.header[target].name), rows.first_line);
}

}  // namespace id3

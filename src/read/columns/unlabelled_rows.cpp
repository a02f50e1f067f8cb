#include "read/columns/unlabelled_rows.hpp"

#include "text/phrase.hpp"

namespace id3 {

void note_rows_without_target(const Sightings& rows, const Preview& preview, std::size_t target,
                              const Feedback& feedback) {
    if (rows.count == 0) return;
    feedback.note("{}: skipped {} with no {} (first on line {})", preview.file_name,
                  count_of(rows.count, "row"), in_quotes(preview.header[target].name), rows.first_line);
}

}  // namespace id3

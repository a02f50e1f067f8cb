#include "read/columns/sightings.hpp"

#include <fmt/format.h>

#include "text/phrase.hpp"

namespace id3 {

std::string Examples::place(const std::string& file_name, const std::string& column_name) const {
    return fmt::format("{}:{}: in {}", file_name, cells.first_line, in_quotes(column_name));
}

std::string Examples::total() const {
    return cells.count == 1 ? "" : fmt::format(" ({})", count_of(cells.count, "such cell"));
}

void note_not_available(const Examples& cells, const std::string& file_name, const std::string& column_name,
                        const Feedback& feedback) {
    if (cells.cells.count == 0) return;
    feedback.note("{}, {} counts as missing{}", cells.place(file_name, column_name),
                  in_quotes(cells.first_value), cells.total());
}

}  // namespace id3

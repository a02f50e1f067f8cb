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

}  // namespace id3

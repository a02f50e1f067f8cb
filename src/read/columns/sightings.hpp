// Where in a file something was met, for the notes about it.
#pragma once

#include <string>
#include <string_view>

#include "text/feedback.hpp"

namespace id3 {

// Counts something that deserves a note, and keeps the line of the first.
struct Sightings {
    std::size_t count = 0;
    std::size_t first_line = 0;

    void add(std::size_t line) { add({1, line}, 0); }
    void add(const Sightings& later, std::size_t line_offset) {
        if (count == 0) first_line = later.first_line + line_offset;
        count += later.count;
    }
};

// Sightings, with the first one's value.
struct Examples {
    Sightings cells{};
    std::string first_value{};

    void add(std::string_view value, const Sightings& more, std::size_t line_offset = 0) {
        if (cells.count == 0 && more.count > 0) first_value = value;
        cells.add(more, line_offset);
    }
    void add(const Examples& later, std::size_t line_offset) {
        add(later.first_value, later.cells, line_offset);
    }

    // For a message: `data.csv:7: in "age"` and ` (3 such cells)`.
    [[nodiscard]] std::string place(const std::string& file_name, const std::string& column_name) const;
    [[nodiscard]] std::string total() const;
};

// Of NA and its like, among numbers or dates.
void note_not_available(const Examples& cells, const std::string& file_name, const std::string& column_name,
                        const Feedback& feedback);

}  // namespace id3

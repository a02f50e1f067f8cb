// Reads the cells of a numeric column that are not plain numbers, and says what it made of them.
#pragma once

#include "read/csv/records.hpp"
#include "table/dataset.hpp"

namespace id3 {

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

class NumberReader {
public:
    NumberReader(DecimalMark mark, const MissingMarkers& missing) : mark_(mark), missing_(&missing) {}

    // NaN if it is missing or no number. Values must come in the order of their first lines.
    double read(std::string_view value, const Sightings& cells);
    void add(const NumberReader& later, std::size_t line_offset);

    void report(const std::string& file_name, const std::string& column_name, const Feedback& feedback) const;

private:
    DecimalMark mark_;
    const MissingMarkers* missing_;
    Examples amounts_, other_marks_, not_available_, strays_;
};

}  // namespace id3

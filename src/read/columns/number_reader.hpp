// Reads the cells of a numeric column that are not plain numbers, and says what it made of them.
#pragma once

#include "read/columns/number_styles.hpp"
#include "read/columns/preview.hpp"
#include "read/columns/sightings.hpp"
#include "table/dataset.hpp"
#include "text/feedback.hpp"

namespace id3 {

class NumberReader {
public:
    NumberReader(DecimalMark mark, const MissingMarkers& missing) : mark_(mark), missing_(&missing) {}

    // NaN if it is missing or no number. Values must come in the order of their first lines.
    double read(std::string_view value, const Sightings& cells);
    void add(const NumberStyles& of_plain_numbers) { styles_.add(of_plain_numbers); }
    void add(const NumberReader& later, std::size_t line_offset);

    void report(const Preview& preview, std::size_t position, const Feedback& feedback) const;

private:
    DecimalMark mark_;
    const MissingMarkers* missing_;
    Examples amounts_, other_marks_, huge_integers_, not_available_, strays_;
    NumberStyles styles_;
};

}  // namespace id3

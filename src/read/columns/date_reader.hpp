// Reads the cells of a column of dates, and says which of them it could not.
#pragma once

#include "read/columns/preview.hpp"
#include "read/columns/sightings.hpp"
#include "table/dataset.hpp"
#include "text/date.hpp"
#include "text/feedback.hpp"

namespace id3 {

// Why a text has no reading in that order, to follow the text itself in a message.
std::string why_no_date(const DateReadings& readings, std::optional<DateOrder> order);

class DateReader {
public:
    DateReader(std::optional<DateOrder> order, const MissingMarkers& missing)
        : order_(order), missing_(&missing), missing_moments_(missing.moments()) {}

    // NaN if it is missing or no date. Values must come in the order of their first lines.
    double read(std::string_view value, const DateReadings& readings, const Sightings& cells);

    void add(const DateReader& later, std::size_t line_offset);
    void report(const Preview& preview, std::size_t position, const Feedback& feedback) const;

private:
    std::optional<DateOrder> order_;
    const MissingMarkers* missing_;
    std::vector<double> missing_moments_;
    Examples not_available_, strays_;
};

}  // namespace id3

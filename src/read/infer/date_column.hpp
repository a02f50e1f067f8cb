// Works out what a column's dates leave unsaid: their order, their century and their zone.
#pragma once

#include <deque>

#include "read/batch/text_values.hpp"

namespace id3 {

struct DistinctValue {
    std::string value;
    Occurrences cells;
};

using DistinctValues = std::deque<DistinctValue>;

// The column's cells in the source's first rows, without their lines.
DistinctValues first_values_of(const SourceSchema& source, std::size_t position);

// What is known about a column's dates before its cells are read.
struct DateHints {
    DateConvention known{};  // the user's order, or the model's convention; the cells may show another order
    std::vector<DatePattern> patterns{};
    bool is_named = false;  // the patterns are this column's own, and not for any that they fit
};

// Those of `formats` that are for the column, or else the one that its source declares, or else the general
// ones.
DateHints date_hints_for(const SourceSchema& source, std::size_t position,
                         std::span<const DateFormat> formats);

// A model of text with offsets needs both the instant and the clock time, so it takes zoned timestamps as
// text.
ReadAs reading_of_timestamps(const SourceColumn& column, const DateConvention& known);
// Throws unless each has a sound pattern, and any column that it names is in the source.
void check_date_formats(const SourceSchema& source, std::span<const DateFormat> formats);

// Why a column's dates could be read in two ways, and what settles it.
struct DateDoubt {
    std::size_t line = 0;
    Message text{};
};

// It cannot be copied, since its readings point at its convention's formats.
struct DateColumn {
    std::vector<DateReadings> by_value{};
    DateConvention convention{};
    std::size_t dates = 0;    // cells
    std::size_t fitting = 0;  // those that a pattern of the hints fits
    std::size_t distinct_dates = 0;
    std::optional<DateOrder> likelier_order{};  // of dmy and mdy, by a lead of four to one
    bool could_be_no_months = false;            // but days, as Mar-01 is, or seasons, as 2010-11 is
    bool states_century = false;                // by its pattern
    std::optional<DateDoubt> doubt{};

    DateColumn() = default;
    DateColumn(DateColumn&&) = default;
    DateColumn& operator=(DateColumn&&) = default;
};

// Reads the values, and finds their order.
DateColumn read_dates(const DistinctValues& values, const MissingMarkers& missing, const DateHints& hints);

// Whether nine tenths of the filled cells are dates, or over 20 different ones stand beside five other texts
// at most.
bool holds_dates(const DistinctValues& values, const MissingMarkers& missing, const DateHints& hints);

// For training: finds the century of two-digit years and the column's zone, and drops needless formats.
void complete_convention(DateColumn& column, const DistinctValues& values, const MissingMarkers& missing,
                         std::string_view name);

}  // namespace id3

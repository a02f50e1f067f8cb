// Reads numbers and dates from text cells, and reports the cells that were unusual or invalid.
#pragma once

#include <span>

#include "read/batch/source.hpp"
#include "text/date.hpp"

namespace id3 {

// Cells of one kind, with the value of the first, for a note about them.
struct Examples {
    Occurrences cells{};
    std::string first_value{};

    void add(std::string_view value, const Occurrences& more, std::size_t line_offset = 0) {
        if (cells.count == 0 && more.count > 0) first_value = value;
        cells.add(more, line_offset);
    }
    void add(const Examples& later, std::size_t line_offset) {
        add(later.first_value, later.cells, line_offset);
    }
    // The start and the end of a message: `data.csv:7: in "age"` and ` (3 such cells)`.
    [[nodiscard]] std::string place(const std::string& file_name, const std::string& column_name) const;
    [[nodiscard]] std::string total() const;
};

// Counts the cells that are numbers with only one decimal mark. 1,234 is a number with either.
struct MarkEvidence {
    std::size_t point = 0;
    std::size_t comma = 0;
    std::size_t either = 0;
    std::size_t words = 0;

    void add(std::string_view value, std::size_t cells = 1);

    // Ignores a column that is mostly words, whose few numbers prove nothing about the file.
    void add_if_numeric(const MarkEvidence& column);

    [[nodiscard]] DecimalMark likeliest(DecimalMark if_even) const;
};

MarkEvidence evidence_in_sample(const SourceSchema& source, std::size_t column);

// The evidence of all the columns together.
MarkEvidence evidence_in_sample(const SourceSchema& source);

// The stated mark, or else that which the column's first rows suggest, or else `usual`.
DecimalMark mark_of_column(const SourceSchema& source, std::size_t column, DecimalMark usual);

void note_decimal_commas(const SourceSchema& source, std::span<const std::string> columns,
                         const Feedback& feedback);

// Whether the styles of all the column's cells must be noted. Its first rows can rule that out: many
// different numbers, with a clear decimal mark, are a measurement.
bool needs_styles(const SourceSchema& source, std::size_t position, DecimalMark mark);

class NumberReader {
public:
    NumberReader(DecimalMark mark, const MissingMarkers& missing) : mark_(mark), missing_(&missing) {}

    // NaN if it is missing or no number. Values must come in the order of their first lines.
    double read(std::string_view value, const Occurrences& cells);
    // Completes the column's `numbers` with its other cells.
    void read(BatchColumn& column);
    void add(const NumberStyles& of_plain_numbers) { styles_.add(of_plain_numbers); }
    void add(const NumberReader& later, std::size_t line_offset);

    void report(const SourceSchema& source, std::size_t position, const Feedback& feedback) const;

private:
    DecimalMark mark_;
    const MissingMarkers* missing_;
    Examples amounts_, other_marks_, huge_integers_, not_available_, invalid_;
    NumberStyles styles_;
};

// Whether the day or the month comes first, as the cells that have only one reading show it.
struct OrderEvidence {
    Examples day_first{};
    Examples month_first{};
    Examples ambiguous{};

    void add(std::string_view value, const DateReadings& readings, const Occurrences& cells);

    // A few cells against it are taken for typing errors. Empty if there is no evidence, or much on both
    // sides.
    [[nodiscard]] std::optional<DateOrder> likeliest() const;
};

// Why a text has no reading in that order, to follow the text itself in a message.
std::string why_no_date(const DateReadings& readings, std::optional<DateOrder> order);

class DateReader {
public:
    DateReader(std::optional<DateOrder> order, const MissingMarkers& missing)
        : order_(order), missing_(&missing), missing_moments_(missing.moments()) {}

    // NaN if it is missing or no date. Values must come in the order of their first lines.
    double read(std::string_view value, const DateReadings& readings, const Occurrences& cells);

    // Completes the column's `numbers`, whether it was read as text or as timestamps.
    void read(BatchColumn& column);
    void add(const DateReader& later, std::size_t line_offset);
    void report(const SourceSchema& source, std::size_t position, const Feedback& feedback) const;

private:
    std::optional<DateOrder> order_;
    const MissingMarkers* missing_;
    std::vector<double> missing_moments_;
    Examples not_available_, invalid_;
};

}  // namespace id3

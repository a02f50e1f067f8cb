// Reads numbers and dates from text cells, and reports the cells that were unusual or invalid.
#pragma once

#include <span>

#include "read/batch/source.hpp"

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

// Why a cell of numbers or dates deserves a note or a stop.
enum class Oddity {
    reread,         // not plain, and yet clear: $5, <0.5
    other_mark,     // clear, but with the other decimal mark
    huge,           // beyond 2^53
    two_marks,      // 1.250, which the other mark would make another number
    fraction,       // such as 0.75, which among percentages could be either
    not_available,  // NA and its like
    code,           // such as -999
    stray,          // a word or a remark, or an impossible date
    foreign,        // a number in another unit, or a date in another spelling
};

// Reads the cells of one column of numbers or dates. It refers to its arguments, but for the convention.
class CellReader {
public:
    CellReader(const ColumnInfo& column, DecimalMark mark, const MissingMarkers& missing,
               DateConvention convention = {});

    // Each gives NaN if the cell is missing or unreadable. Values must come in the order of their first
    // lines.
    double number(std::string_view value, const Occurrences& cells);
    Moment moment(std::string_view value, const DateReadings& readings, const Occurrences& cells);
    [[nodiscard]] DateReadings readings_of(std::string_view value) const;

    // Completes the column's `numbers` with its other cells. Returns the clock times of dates that have
    // zones.
    Buffer<double> read(BatchColumn& column, std::span<const SourceRow> rows);
    void add(const NumberStyles& of_plain_numbers) { styles_.add(of_plain_numbers); }
    void add(const CellReader& later, std::size_t line_offset);

    [[nodiscard]] const Examples& cells(Oddity kind) const { return cells_[static_cast<std::size_t>(kind)]; }
    // Each is the whole message, if some cells could mean two things.
    [[nodiscard]] std::optional<Message> doubt_of_mark(const SourceSchema& source,
                                                       std::size_t position) const;
    [[nodiscard]] std::optional<Message> doubt_of_percent(const SourceSchema& source,
                                                          std::size_t position) const;
    // What is wrong with the first foreign cell, to follow its place in a message.
    [[nodiscard]] Message why_foreign() const;

    // With `warns_of_strays`, a stray cell is one that only the user can judge.
    void report(const SourceSchema& source, std::size_t position, const Feedback& feedback,
                bool warns_of_strays = false) const;

private:
    void note(Oddity kind, std::string_view value, const Occurrences& more) {
        cells_[static_cast<std::size_t>(kind)].add(value, more);
    }
    void look_at_plain_numbers(BatchColumn& column, std::span<const SourceRow> rows);

    const ColumnInfo* column_;
    DecimalMark mark_;
    const MissingMarkers* missing_;
    DateConvention convention_;
    std::vector<double> missing_moments_;
    std::array<Examples, static_cast<std::size_t>(Oddity::foreign) + 1> cells_;
    NumberStyles styles_;
    bool shows_mark_ = false;         // some amount cannot be read with the other
    bool has_larger_number_ = false;  // than 1, among the plain numbers of a column of percentages
};

// Whether the point of numbers like 1.250 could as well separate thousands.
bool point_is_in_doubt(const NumberStyles& styles, const SourceSchema& source, std::size_t position);

}  // namespace id3

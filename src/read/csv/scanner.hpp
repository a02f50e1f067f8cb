// Finds where the fields and records of CSV text begin, and the value that a field holds.
//
// A record ends at LF or at a lone CR; the CR of a CRLF stays in the last field, as a space to trim.
// A quote opens a quoted field only at a field's start. Anywhere else it is text, as in 3" pipe.
#pragma once

#include <string_view>

#include "read/batch/source.hpp"

namespace id3 {

struct Fields {
    // Each list ends with the entry for the unfinished rest of the text, so item i lies between i and i + 1.
    Buffer<std::uint32_t> starts;
    std::vector<SourceRow> records;  // each starts at that index of `starts`

    // The offset of the first quote that never closes, or that closes on a later line in mid-field.
    std::optional<std::uint32_t> runaway_quote;
    bool plain_ascii = true;  // no NUL and no byte above 127, so there is no UTF-8 to check

    [[nodiscard]] std::size_t record_count() const { return records.size() - 1; }
    [[nodiscard]] std::size_t width(std::size_t record) const {
        return records[record + 1].start - records[record].start;
    }
    [[nodiscard]] std::size_t offset(std::size_t record) const { return starts[records[record].start]; }

    // As written, with any quotes and spaces.
    [[nodiscard]] std::string_view field(const char* text, std::size_t index) const {
        return {text + starts[index], starts[index + 1] - starts[index] - 1};
    }

    void reset();
    bool operator==(const Fields&) const = default;
};

enum class Scanner { vector, plain };

// `fields` is an argument so that its memory is reused for the next chunk.
void scan(std::string_view text, char separator, Fields& fields, Scanner scanner = Scanner::vector);

// The number of line ends before `offset`.
std::size_t lines_before(std::string_view text, std::size_t offset);

// The offset just past the first line end.
std::size_t first_line_end(std::string_view text);

// The fast path, 64 bytes at a time. It returns false at a quote that is not where RFC 4180 puts it.
bool scan_with_vectors(std::string_view text, char separator, Fields& fields);

// Without the spaces and quotes around it. Enough for a number, and it copies nothing.
std::string_view bare_cell(std::string_view written);

// A quick test for the usual cell, whose first byte is also its value's: no space, quote or non-ASCII letter.
inline bool starts_plainly(std::string_view written) {
    return !written.empty() && written.front() > '"' && written.front() <= '~';
}

// The value: bare, with doubled quotes undone, line breaks as LF and accents composed.
std::string cell_value(std::string_view written);

// Adds the cell's padding to the notation.
void record_padding(std::string_view written, Notation& notation);

// Adds the cell to the notation's variants, if another reader of CSV would not arrive at its `value`.
void record_variant(std::string_view written, std::string_view value, Notation& notation);

}  // namespace id3

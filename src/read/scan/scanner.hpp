// Finds where fields and records begin. It does not look at what they hold.
//
// A record ends at LF or at a lone CR; the CR of a CRLF stays in the last field, as a space to trim.
// A quote opens a quoted field only at a field's start. Anywhere else it is text, as in 3" pipe.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "table/buffer.hpp"

namespace id3 {

struct Fields {
    struct Record {
        std::uint32_t first_field = 0;
        std::uint32_t line = 0;  // from 0, at the start of the text

        bool operator==(const Record&) const = default;
    };

    // Each list ends with the entry for the unfinished rest of the text, so item i lies between i and i + 1.
    Buffer<std::uint32_t> starts;
    std::vector<Record> records;

    // The offset of the first quote that never closes, or that closes on a later line in mid-field.
    std::optional<std::uint32_t> runaway_quote;
    bool plain_ascii = true;  // no NUL and no byte above 127, so there is no UTF-8 to check

    [[nodiscard]] std::size_t record_count() const { return records.size() - 1; }
    [[nodiscard]] std::size_t width(std::size_t record) const {
        return records[record + 1].first_field - records[record].first_field;
    }
    [[nodiscard]] std::size_t offset(std::size_t record) const { return starts[records[record].first_field]; }

    // As written, with any quotes and spaces.
    [[nodiscard]] std::string_view field(const char* text, std::size_t index) const {
        return {text + starts[index], starts[index + 1] - starts[index] - 1};
    }

    void reset();
    bool operator==(const Fields&) const = default;
};

enum class Scanner { vector, plain };

// `fields` is an argument so that its memory serves again for the next chunk.
void scan(std::string_view text, char separator, Fields& fields, Scanner scanner = Scanner::vector);

// The number of line ends before `offset`.
std::size_t lines_before(std::string_view text, std::size_t offset);

// The offset just past the first line end.
std::size_t first_line_end(std::string_view text);

}  // namespace id3

// The rows of one chunk: its records, less those that are not data.
#pragma once

#include <optional>
#include <vector>

#include "read/csv/chunker.hpp"
#include "read/csv/layout.hpp"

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

struct SetAside {
    Sightings bare_separators, repeated_headers, totals;
};

// Lines count from 0 within the chunk, since the chunks before it may not have been parsed yet.
class Records {
public:
    Chunk chunk;
    std::vector<Fields::Record> rows;
    SetAside set_aside;

    // Stops at the first badly formed record.
    void find_rows(const Layout& layout, Scanner scanner);
    void throw_if_badly_formed(const Layout& layout, std::size_t first_line) const;

    [[nodiscard]] const Fields& fields() const { return fields_; }
    [[nodiscard]] std::size_t line_count() const { return fields_.records.back().line; }

    // As written.
    [[nodiscard]] std::string_view cell(const Fields::Record& row, std::size_t column) const {
        return fields_.field(chunk.bytes.data(), row.first_field + column);
    }

    // The first `width` cells as written, with their separators.
    [[nodiscard]] std::string_view row_text(const Fields::Record& row, std::size_t width) const;

private:
    struct Fault {
        enum class Kind { invalid_text, unclosed_quote, overlong, ragged } kind;
        std::size_t line;
        std::size_t width = 0;
    };

    [[nodiscard]] std::optional<Fault> find_fault_in_text() const;
    [[nodiscard]] bool is_empty_from(std::size_t record, std::size_t column) const;
    [[nodiscard]] bool repeats_header(std::size_t record, const Layout& layout) const;
    [[nodiscard]] bool is_totals_row(std::size_t record, const Layout& layout) const;
    std::size_t records_above_footer(const Layout& layout);

    Fields fields_;
    std::optional<Fault> fault_;
};

}  // namespace id3

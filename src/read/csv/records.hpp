// The rows of one chunk: its records, less those that are not data.
#pragma once

#include <optional>
#include <vector>

#include "read/csv/asides.hpp"
#include "read/csv/chunker.hpp"
#include "read/csv/scanned_record.hpp"
#include "read/layout/layout.hpp"

namespace id3 {

// Lines count from 0 within the chunk, since the chunks before it may not have been parsed yet.
class Records {
public:
    // A record that is no data, in a file that is being scored.
    struct Unanswered {
        std::size_t rows_above = 0;
        std::size_t line = 0;
        std::string text{};  // with as many cells as the header has
    };

    Chunk chunk;
    std::vector<Fields::Record> rows;
    std::vector<Unanswered> unanswered;
    SetAside set_aside;

    // Stops at the first badly formed record.
    void find_rows(const Layout& layout, Scanner scanner);
    void throw_if_badly_formed(const Layout& layout, std::size_t first_line) const;

    // Removes the rows that have no target, and counts them.
    Sightings drop_rows_without(std::size_t target, const MissingMarkers& missing);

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

    void keep_unanswered(const ScannedRecord& record, const Layout& layout);
    void keep_footer(std::size_t first, const Layout& layout);
    [[nodiscard]] std::optional<Fault> find_fault_in_text() const;

    Fields fields_;
    std::optional<Fault> fault_;
};

}  // namespace id3

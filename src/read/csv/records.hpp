// The rows of one chunk of CSV: its records, less repeats of the header, comments, totals and a footer.
#pragma once

#include "read/csv/column_parser.hpp"
#include "read/csv/layout.hpp"

namespace id3 {

// A record that ends this near the end of the file is in the last chunk, so a footer is seen whole.
constexpr std::size_t footer_bytes = 1000;

struct Chunk {
    Buffer<char> bytes;
    std::size_t size = 0;
    bool is_last = false;
    bool overlong = false;  // its one record passed the limit, and is cut short

    [[nodiscard]] std::string_view text() const { return {bytes.data(), size}; }
};

struct ScannedRecord;

// Counts the records that were not data, for the notes about them.
struct NonDataCounts {
    Occurrences bare_separators, repeated_headers, comments, totals, footer;

    void add(const NonDataCounts& later, std::size_t first_line);

    void report(const Layout& layout, const Feedback& feedback) const;
};

class CsvBatch : public Batch {
public:
    Chunk chunk;
    NonDataCounts non_data;

    CsvBatch(const Layout& layout, ColumnParser& parser) : layout_(layout), parser_(parser) {}

    // Scans the chunk, and stops at the first badly formed record.
    void find_rows(Scanner scanner);
    // Likewise stops at the first row with an uncalculated formula in one of those columns.
    void stop_at_uncalculated(std::span<const std::size_t> positions);
    void throw_if_badly_formed() const;
    // Throws at a row of names below a gap, which is a blank record and any titles. It returns whether the
    // chunk ends in a gap, since the next then starts in one.
    [[nodiscard]] bool require_one_table(bool starts_in_gap, const MissingMarkers& missing) const;
    [[nodiscard]] std::size_t line_count() const { return fields_.records.back().line; }

    void decode(std::span<const DecodeRequest> requests, const MissingMarkers& missing,
                std::vector<BatchColumn>& into) const override {
        parser_.parse(chunk.bytes.data(), fields_, rows, requests, missing, into);
    }
    Occurrences drop_rows_without(std::size_t position, const MissingMarkers& missing) override;
    [[nodiscard]] std::string value(SourceRow row, std::size_t position) const override {
        return cell_value(cell(row, position));
    }
    void append_csv(SourceRow row, std::string& text) const override {
        text += row_text(row, layout_.width());
    }

private:
    struct Fault {
        enum class Kind {
            invalid_text,
            unclosed_quote,
            overlong,
            ragged,
            doubtful_totals,
            uncalculated
        } kind;
        std::size_t line;
        std::size_t width = 0;
        std::size_t column = 0;
    };

    // As written.
    [[nodiscard]] std::string_view cell(SourceRow row, std::size_t column) const {
        return fields_.field(chunk.bytes.data(), row.start + column);
    }
    // The first `width` cells as written, with their separators.
    [[nodiscard]] std::string_view row_text(SourceRow row, std::size_t width) const;
    void keep_unanswered(const ScannedRecord& record);
    void keep_footer(std::size_t first);
    [[nodiscard]] std::optional<Fault> find_fault_in_text() const;

    const Layout& layout_;
    ColumnParser& parser_;
    Fields fields_;
    std::optional<Fault> fault_;
    std::vector<std::size_t> blank_records_;
};

}  // namespace id3

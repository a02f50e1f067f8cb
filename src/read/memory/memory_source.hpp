// Sources whose columns are in memory and may have types of their own: a Frame, and Arrow's batches.
#pragma once

#include <id3/input.hpp>
#include <memory>

#include "read/batch/source.hpp"

namespace id3 {

// Consecutive rows of a table, in whatever form their producer stores them.
class TableChunk {
public:
    TableChunk() = default;
    TableChunk(const TableChunk&) = delete;
    TableChunk& operator=(const TableChunk&) = delete;
    virtual ~TableChunk() = default;

    [[nodiscard]] virtual std::size_t size() const = 0;
    // For a column of text or categories. A missing cell is empty.
    [[nodiscard]] virtual std::string_view text(std::size_t column, std::size_t row) const = 0;
    // For such a column, if it is dictionary-encoded: numbers the rows' entries from 0, in the order of their
    // first rows. Otherwise it returns false, and their texts must be compared.
    [[nodiscard]] virtual bool get_keys(std::size_t /*column*/, std::span<const SourceRow> /*rows*/,
                                        std::span<std::uint32_t> /*into*/) const {
        return false;
    }
    // For any other column. A boolean is 0 or 1, and a missing cell is NaN. A timestamp is a moment, which is
    // in UTC if the column has a zone.
    virtual void get_numbers(std::size_t column, std::span<const SourceRow> rows,
                             std::span<double> into) const = 0;
    // The label of an integer that is too large for a double to hold exactly. Empty for any other number.
    [[nodiscard]] virtual std::string exact_digits(std::size_t /*column*/, std::size_t /*row*/) const {
        return {};
    }
};

// From seconds since 1970, rounded down. Outside the years 0 to 9999 it is infinite.
double moment_of_timestamp(double seconds);

// Some rows of a TableChunk. Each row's `start` is its index there.
class MemoryBatch : public Batch {
public:
    explicit MemoryBatch(const SourceSchema& schema) : schema_(schema) {}

    void assign(std::shared_ptr<const TableChunk> chunk, std::size_t first, std::size_t count);

    void decode(std::span<const DecodeRequest> requests, const MissingMarkers& missing,
                std::vector<BatchColumn>& into) const override;
    Occurrences drop_rows_without(std::size_t position, const MissingMarkers& missing) override;
    [[nodiscard]] std::string value(SourceRow row, std::size_t position) const override;
    void append_csv(SourceRow row, std::string& text) const override;

private:
    void find_keys(const DecodeRequest& request, BatchColumn& column) const;
    void decode_text(const DecodeRequest& request, BatchColumn& column) const;
    void decode_numbers(const DecodeRequest& request, BatchColumn& column) const;
    [[nodiscard]] std::string_view limited_text(SourceRow row, std::size_t position) const;
    [[nodiscard]] std::string_view checked_text(SourceRow row, std::size_t position) const;
    [[nodiscard]] std::string label(double number, SourceRow row, std::size_t position) const;

    const SourceSchema& schema_;
    std::shared_ptr<const TableChunk> chunk_;
};

// Gives the chunks of a pass by their index, from 0 and in order, and then null.
using ChunkReader = std::function<std::shared_ptr<const TableChunk>(const Pass& pass, std::size_t index)>;

// The schema of columns in memory. Throws unless each has a name of its own, and the options apply to them.
SourceSchema memory_schema(std::string name, std::vector<SourceColumn> header, const CsvOptions& options);
// Adds the chunk's rows to the schema's `first_rows` while those are too few, and tells whether they suffice.
bool fill_sample(SourceSchema& schema, const TableChunk& chunk);
// `rows` is 0 if it is unknown. Only the thread that reads the source calls `chunks`.
std::unique_ptr<BatchSource> memory_source(SourceSchema schema, std::size_t rows, ChunkReader chunks,
                                           const Feedback& feedback);

std::unique_ptr<BatchSource> open_frame(const Input& input, const Feedback& feedback);

}  // namespace id3

// Sources for record batches that come through the Arrow C stream interface.
#pragma once

#include <id3/input.hpp>
#include <memory>

#include "read/batch/source.hpp"

namespace id3 {

// Takes the stream out of the input, and releases it.
std::unique_ptr<BatchSource> open_arrow(const Input& input, ReadFor purpose, const Feedback& feedback);

// A column with the field's name and type.
SourceColumn column_of_field(const ArrowSchema& field);

// A file that stores its columns apart, so that a pass reads only those that it needs.
struct ColumnarFile {
    std::string name;
    std::vector<SourceColumn> header;
    std::size_t rows = 0;
    // Starts a stream of the columns at those positions, whose batches have at most so many rows.
    std::function<ArrowArrayStream(std::span<const std::size_t> positions, std::size_t batch_rows)> stream_of;
};

std::unique_ptr<BatchSource> open_columnar(ColumnarFile file, const CsvOptions& options,
                                           const Feedback& feedback);

}  // namespace id3

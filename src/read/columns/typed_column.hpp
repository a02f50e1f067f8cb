// Turns a raw column into a column of a Dataset, once its type is decided.
#pragma once

#include "read/columns/preview.hpp"
#include "read/columns/raw_column.hpp"
#include "text/feedback.hpp"

namespace id3 {

struct TypedColumn {
    ColumnInfo info;
    Column cells;
};

struct ColumnContext {
    const Preview& preview;
    std::size_t position;
    const MissingMarkers& missing;
    const Feedback& feedback;

    [[nodiscard]] const std::string& name() const { return preview.header[position].name; }
};

Buffer<double> numbers_by_row(const Codes& codes, std::span<const double> by_code);

TypedColumn as_numeric(RawColumn&& raw, DecimalMark mark, const ColumnContext& context);

// `raw` must have been read as text.
TypedColumn as_categorical(RawColumn&& raw, const ColumnContext& context);

}  // namespace id3

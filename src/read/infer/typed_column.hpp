// Turns a raw column into a column of a Dataset, once its type is decided.
#pragma once

#include "read/infer/column_types.hpp"

namespace id3 {

struct TypedColumn {
    ColumnInfo info;
    Column cells;
};

struct ColumnContext {
    const SourceSchema& source;
    std::size_t position;
    const MissingMarkers& missing;
    const Feedback& feedback;

    [[nodiscard]] const std::string& name() const { return source.header[position].name; }
};

TypedColumn as_numeric(RawColumn&& raw, DecimalMark mark, const ColumnContext& context);

// `raw` must have been read as text.
TypedColumn as_categorical(RawColumn&& raw, const ColumnContext& context);

// It has all the listed values, whether the file does or not. Throws at a cell that is none of them.
TypedColumn as_ordered(const RawColumn& raw, std::span<const std::string> listed,
                       const ColumnContext& context);

TypedColumn as_dates(RawColumn&& raw, const DateColumn& dates, const ColumnContext& context);

}  // namespace id3

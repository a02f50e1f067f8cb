// Turns a raw column into a column of a Dataset, once its type is decided.
#pragma once

#include "read/infer/raw_table.hpp"

namespace id3 {

struct TypedColumn {
    ColumnInfo info;
    Column cells;
};

// Takes the cells out of the column's `raw`. Throws for a cell that could mean two things, or that is not
// among the column's ordered values.
TypedColumn with_type(const ProfiledColumn& column, const SourceSchema& source, const MissingMarkers& missing,
                      const Feedback& feedback);

}  // namespace id3

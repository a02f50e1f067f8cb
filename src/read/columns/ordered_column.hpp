// A categorical column whose values the user has put in order.
#pragma once

#include "read/columns/typed_column.hpp"

namespace id3 {

// It has all the listed values, whether the file does or not. Throws at a cell that is none of them.
TypedColumn as_ordered(const RawColumn& raw, std::span<const std::string> listed,
                       const ColumnContext& context);

}  // namespace id3

// Rows that are not independent of each other: those of one person, and copies. A split that parts them tests
// a model on what it has already seen.
#pragma once

#include <string_view>

#include "table/selection.hpp"

namespace id3 {

// A whole number is its own key, so keys keep the order of numbers. Other text is hashed, in any letter case.
// A missing cell has no group.
GroupKey group_key_of(std::string_view value, const MissingMarkers& missing);
// A number with a fraction identifies nothing, and so has no group.
GroupKey group_key_of(double number);

// The different keys of the selected rows, in ascending order.
std::vector<GroupKey> groups_in(const Selection& rows);

// Whether rows with one key share the target and some other column far beyond chance, as the rows of one
// person do. If so, it gives a score that rises with how much they tell of each other's target. It asks
// less of a column that is named like an identifier. `own_column` is that column, if the table has it.
std::optional<double> score_as_identifier(const Cells& cells, std::span<const GroupKey> keys,
                                          std::string_view name, std::optional<ColumnId> own_column);

}  // namespace id3

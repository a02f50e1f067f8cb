#pragma once

#include <set>

#include "read/layout/sample.hpp"
#include "table/schema.hpp"

namespace id3 {

// What the filled cells of one column look like.
struct ColumnGlance {
    std::size_t filled = 0;
    std::size_t numbers = 0;
    std::set<std::string_view> values;

    [[nodiscard]] bool all_numbers() const { return numbers >= 2 && numbers == filled; }
    [[nodiscard]] bool repeats_a_lot() const { return filled >= 8 && 3 * values.size() <= filled; }
};

ColumnGlance glance_at(SampleRecords rows, std::size_t column, const MissingMarkers& missing = {});

}  // namespace id3

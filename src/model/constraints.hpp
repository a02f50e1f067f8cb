// What a person requires of a tree, whatever the rows say.
#pragma once

#include <map>

#include "model/class_counts.hpp"

namespace id3 {

enum class Direction { rising, falling };

struct Constraints {
    std::optional<ColumnId> first{};  // the root tests this column, or a part of its dates

    // All else equal, the mean or the rate moves only this way as the column rises. Missing cells are free.
    std::map<ColumnId, Direction> monotone{};
    ClassId rated = 0;  // the class whose rate that is

    [[nodiscard]] std::optional<Direction> direction_of(ColumnId column) const {
        const auto found = monotone.find(column);
        return found == monotone.end() ? std::nullopt : std::optional(found->second);
    }

    [[nodiscard]] std::vector<ColumnId> columns_that_are(Direction direction) const {
        std::vector<ColumnId> columns;
        for (const auto& [column, own] : monotone) {
            if (own == direction) columns.push_back(column);
        }
        return columns;
    }
};

// Whether the values at a lower cell and at a higher one keep to the direction.
constexpr bool follows(Direction direction, double at_lower, double at_higher) {
    return direction == Direction::rising ? at_lower <= at_higher : at_lower >= at_higher;
}

}  // namespace id3

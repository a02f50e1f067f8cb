// What a person requires of a tree or a scorecard, whatever the rows say.
#pragma once

#include <map>

#include "model/class_counts.hpp"
#include "model/condition.hpp"

namespace id3 {

enum class Direction { rising, falling };

// Whether the values at a lower cell and at a higher one keep to the direction.
constexpr bool follows(Direction direction, double at_lower, double at_higher) {
    return direction == Direction::rising ? at_lower <= at_higher : at_lower >= at_higher;
}

struct Constraints {
    std::optional<ColumnId> first{};  // the root tests this column, or a part of its dates

    // All else equal, the mean or the rate moves only this way as the column rises. Missing cells are free.
    std::map<ColumnId, Direction> monotone{};
    ClassId rated = 0;  // the class whose rate that is

    [[nodiscard]] std::optional<Direction> direction_of(ColumnId column) const {
        const auto found = monotone.find(column);
        return found == monotone.end() ? std::nullopt : std::optional(found->second);
    }

    // Whether a rule with those points keeps every direction. A sum of such rules keeps them too.
    [[nodiscard]] bool allows(const Premise& premise, double points) const {
        return std::ranges::all_of(premise, [&](const Condition& condition) {
            const std::optional<Direction> direction = direction_of(condition.column);
            if (!direction || condition.operands() == 0) return true;
            const bool takes_lowest =
                condition.test == Test::range ? !condition.above : passes(condition, Code{0});
            return takes_lowest ? follows(*direction, points, 0) : follows(*direction, 0, points);
        });
    }

    [[nodiscard]] std::vector<ColumnId> columns_that_are(Direction direction) const {
        std::vector<ColumnId> columns;
        for (const auto& [column, own] : monotone) {
            if (own == direction) columns.push_back(column);
        }
        return columns;
    }
};

}  // namespace id3

// What a rule tests.
#pragma once

#include <string>

namespace id3 {

/// A column, or a part of a column of dates.
struct Variable {
    /// A moment is a number of days since 1970-01-01, and an hour runs from 0 to 23. Weekdays and months are
    /// categories: "Sat", "Mar".
    enum class Part { whole, moment, weekday, month, hour };

    std::string column{};
    Part part = Part::whole;

    bool operator==(const Variable&) const = default;
};

}  // namespace id3

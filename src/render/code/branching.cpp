#include "render/code/branching.hpp"

#include <fmt/format.h>

namespace id3 {

Membership membership_of(const ColumnInfo& column, const Condition& condition) {
    Membership set{.inside = condition.test != Test::none_of && condition.test != Test::any};
    set.holds_missing = condition.or_missing == set.inside;
    for (const Code value : condition.values) set.values.push_back(column.values[value]);
    return set;
}

std::string number_test(const Condition& condition, const NumberSyntax& syntax) {
    if (condition.test == Test::none) return syntax.is_missing;
    if (condition.test == Test::any) return syntax.is_filled;

    const auto bound = [&](std::string_view comparison, const std::optional<double>& limit) {
        return limit ? fmt::format("{} {} {}", syntax.cell, comparison, syntax.literal(*limit)) : "";
    };
    const std::string lower = bound(">", condition.above);
    const std::string upper = bound("<=", condition.up_to);
    std::string test =
        lower.empty() || upper.empty() ? lower + upper : fmt::format("({} {} {})", lower, syntax.both, upper);
    return condition.or_missing ? fmt::format("{} {} {}", test, syntax.either, syntax.is_missing) : test;
}

}  // namespace id3

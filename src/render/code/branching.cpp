#include "render/code/branching.hpp"

#include <fmt/format.h>

namespace id3 {

Membership membership_of(const ColumnInfo& column, const Condition& condition) {
    Membership set{.inside = condition.test != Test::none_of && condition.test != Test::any};
    set.holds_missing = condition.or_missing == set.inside;
    for (const Code value : condition.values) set.values.push_back(column.values[value]);
    return set;
}

std::optional<Condition> leftovers_of(const Split& split) {
    Condition leftovers{.column = split.column, .test = Test::none, .or_missing = !split.missing_branch};
    if (split.kind == SplitKind::value) {
        leftovers.test = Test::none_of;
        leftovers.values = split.values;
    } else if (split.missing_branch) {
        return std::nullopt;
    }
    return leftovers;
}

std::string answer_note(const Tree& tree, NodeId node) {
    const auto rule = tree.rule_number(node);
    return rule ? fmt::format("rule {}", *rule) : "no rule fits";
}

std::string number_test(const Condition& condition, const NumberSyntax& syntax) {
    if (condition.test == Test::none) return syntax.is_missing;
    if (condition.test == Test::any) return syntax.is_filled;
    std::string test = condition.up_to ? syntax.cell + " <= " + syntax.literal(*condition.up_to)
                                       : syntax.cell + " > " + syntax.literal(condition.above.value());
    return condition.or_missing ? fmt::format("{} {} {}", test, syntax.either, syntax.is_missing) : test;
}

}  // namespace id3

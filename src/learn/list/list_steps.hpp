// Why each rule of a list is as it is, for the worked solution. The figures are in the unit of the Loss.
#pragma once

#include "learn/list/rule_search.hpp"

namespace id3 {

struct ConditionStep {
    Condition condition;
    std::vector<ClassCount> counts;  // of the rows that reach the rule, and pass this and those before it
    double saving_without = 0;       // of the rule, if this were left out

    // The best on any other column, in its place.
    struct Rival {
        Condition condition;
        double saving = 0;
    };
    std::optional<Rival> rival{};
};

struct RuleStep {
    std::vector<ConditionStep> conditions;
    double saving = 0;  // over the answers that its rows would get from the rules below
    double length = 0;
};

// One for each rule but the last.
std::vector<RuleStep> steps_of(DraftList list, const Features& features, const Selection& rows, double price);

}  // namespace id3

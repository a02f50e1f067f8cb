// A rule list together with the class that each of its rules answers, as the learner makes it.
#pragma once

#include "model/answer/class_answers.hpp"
#include "model/shape/rule_list.hpp"

namespace id3 {

struct ClassList {
    RuleList shape{};
    ClassAnswers answers{};

    bool operator==(const ClassList&) const = default;
};

// The classes of the training rows that get as far as the rule.
std::vector<ClassCount> counts_reaching(const ClassAnswers& answers, AnswerId rule);

}  // namespace id3

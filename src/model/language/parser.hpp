// Reads the rule language of docs/writing-rules.md.
#pragma once

#include "model/language/syntax.hpp"

namespace id3 {

// Errors name the file, the line and the column.
WrittenRules parse_rules(std::string text, const std::string& file_name);

struct WrittenCondition {
    Locator locator{};
    Expression expression{};
};

// For the value of an option. Errors name the option and the character.
WrittenCondition parse_condition(std::string text, Option option);

}  // namespace id3

// A tree as the body of a function, in any language with `if` and `return`.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "model/shape/condition.hpp"
#include "model/shape/tree.hpp"
#include "text/output.hpp"

namespace id3 {

struct IfSyntax {
    std::function<std::string(const Condition&)> open_if;
    std::string_view close_if;  // empty if indentation alone closes it
    std::function<std::string(std::string_view class_name)> answer;
    std::string_view comment;  // what starts one
};

// A tree that does not is written as a JumpTable.
bool fits_nested_ifs(const Tree& tree);

void write_nested_ifs(Output& out, const TreeModel& model, const IfSyntax& syntax);

}  // namespace id3

// A regression tree's answers in C, and the functions that give a row's number and rule.
#pragma once

#include "render/code/c_syntax.hpp"
#include "render/code/program.hpp"
#include "text/output.hpp"

namespace id3 {

// The function that the others call.
constexpr CFunction c_decide_number{"static struct id3_answer id3_decide(const struct id3_row *row)",
                                    "ID3_UNREADABLE"};

void write_c_number_declarations(Output& out, const Program& program);

// What nested ifs call, or else the table ID3_ANSWERS.
void write_c_number_helpers(Output& out, const Program& program);
void write_c_means(Output& out, const Program& program);

void write_c_number_functions(Output& out);

}  // namespace id3

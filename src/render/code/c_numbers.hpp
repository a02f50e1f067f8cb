// A regression tree's answers in C, and the functions that give a row's number and rule.
#pragma once

#include "render/code/program.hpp"
#include "text/output.hpp"

namespace id3 {

// The function that the others call.
constexpr std::string_view c_number_head = "static struct id3_answer id3_decide(const struct id3_row *row)";

void write_c_number_declarations(Output& out);

// What nested ifs call, or else the table ID3_ANSWERS.
void write_c_number_helpers(Output& out, const Program& program);
void write_c_means(Output& out, const Program& program);

void write_c_number_functions(Output& out);

}  // namespace id3

// A classifier's answers in C: their tables, and the functions that give a row's class, rule and shares.
#pragma once

#include "render/code/c_syntax.hpp"
#include "render/code/program.hpp"
#include "text/output.hpp"

namespace id3 {

// The function that the others call. It returns a place in ID3_ANSWERS.
constexpr CFunction c_decide_class{"static long id3_decide(const struct id3_row *row)", "ID3_UNREADABLE"};

// Lets id3_predict_rule follow a renamed id3_predict. `more` are the lines that do so for further functions.
void write_c_renames(Output& out, std::string_view more);

void write_c_prototypes(Output& out, const Program& program);
void write_c_answers(Output& out, const Program& program);
void write_c_functions(Output& out);

}  // namespace id3

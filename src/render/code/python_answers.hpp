// The parts of a Python module of rules that depend on what it answers.
#pragma once

#include "render/code/program.hpp"
#include "text/output.hpp"

namespace id3 {

struct PythonAnswers {
    std::string_view type;          // that `predict` returns
    std::string_view decided_type;  // that `_decide` returns: the answer, the rule's number and perhaps more
    std::string_view decided;       // the same in words
    std::string_view from_table;    // the statements that return it, once `step` is negative
    std::string_view more_functions;

    void (*write_declarations)(Output&, const Program&);
    void (*write_table)(Output&, const Program&);  // _ANSWERS, for a tree that is a JumpTable
};

PythonAnswers python_answers_of(const Program& program);

std::string python_class_return(const Program& program, AnswerId answer);

}  // namespace id3

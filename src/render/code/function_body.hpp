// A model as the body of a function: nested ifs, in any language with `if` and `return`, or else a jump
// table.
#pragma once

#include <cstdint>
#include <vector>

#include "model/condition.hpp"
#include "model/tree.hpp"
#include "render/code/source_code.hpp"
#include "text/output.hpp"

namespace id3 {

// The patterns are fmt's.
struct Language {
    std::string (*return_class)(const RuleSet& model, AnswerId answer);  // a whole line
    std::string (*test)(const ColumnInfo& column, const std::string& variable, const Condition& condition);

    std::string_view both;  // these two operators have their spaces
    std::string_view either;
    std::string_view open_if;   // {0} is the test
    std::string_view close_if;  // empty if indentation alone closes it
    std::string_view short_if;  // {0} is the test, {1} one statement and {2} the margin
    std::string_view end_of_statement;
    std::string_view comment;        // what starts one
    std::string_view number_type;    // before a new variable
    std::string_view or_zero;        // {1}, unless the number {0} is missing
    std::string_view leave_unused;   // a statement about {0}, which would otherwise draw a warning
    std::string_view return_answer;  // for the _total of a scorecard; {0} is the number of its answer

    // For a regression tree:
    std::string_view return_number;  // {0} is the number and {1} the rule's
    std::string_view no_rule;
    std::string_view or_imputed;  // the number {0}, or {1} if that is missing
    std::string_view within;      // {2}, held between {0} and {1}
};

// A tree that does not is written as a JumpTable, which has no place for formulas.
bool fits_nested_ifs(const RuleSet& model);

void write_function_body(Output& out, const RuleSet& model, const Variables& variables,
                         const Language& language);

// A tree as a table that a short loop can run, for trees too deep or too large to be written as code.

// The index of the next step or, if negative, the answer: -1 is that of node 0, -2 that of node 1.
using Jump = std::int64_t;

// Compares one cell with a limit. A category counts as its code, and an unseen one as the next free code.
struct Step {
    std::size_t cell = 0;  // a position in Tree::tested_columns()
    double limit = 0;
    Jump if_up_to = 0;
    Jump if_above = 0;
    Jump if_missing = 0;
};

struct JumpTable {
    std::vector<Step> steps{};
    Jump start = 0;
};

JumpTable jump_table_of(const Tree& tree);

}  // namespace id3

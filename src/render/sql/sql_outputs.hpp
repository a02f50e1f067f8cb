// The columns that a statement adds to its table, each as one expression of the rules.
#pragma once

#include <functional>

#include "render/code/source_code.hpp"
#include "render/sql/sql_row.hpp"
#include "render/sql/sql_syntax.hpp"

namespace id3 {

struct SqlOutput {
    std::string name;  // as the statement writes it
    std::function<std::string(AnswerId, SqlRow&, std::string_view margin)> value;
    bool reads_cells = false;  // otherwise each value is a literal
    bool is_share = false;
    bool is_total = false;  // of a scorecard
};

// The answer, then what the model and the options add to it. They refer to the arguments.
std::vector<SqlOutput> sql_outputs(const RuleSet& model, const SqlOptions& options, const SqlSyntax& syntax);

// A scorecard's total, counted as its Points are. Its later lines are indented for a SELECT's list.
std::string sql_total(const RuleSet& model, SqlRow& row);

// The output's value for whichever rule fits the row. Its later lines are indented for a SELECT's list.
std::string sql_expression(const RuleSet& model, SqlRow& row, const SqlOutput& output);

}  // namespace id3

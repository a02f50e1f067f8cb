#include "render/code/python.hpp"

#include <fmt/ranges.h>

#include "render/code/branching.hpp"
#include "render/code/function_body.hpp"
#include "render/code/jump_table.hpp"
#include "render/code/python_answers.hpp"
#include "render/code/python_dates.hpp"
#include "render/code/python_syntax.hpp"

namespace id3 {
namespace {

std::string python_test(const ColumnInfo& column, const std::string& variable, const Condition& condition) {
    if (column.is_numeric()) {
        const std::string is_missing = fmt::format("math.isnan({})", variable);
        return number_test(condition, {variable, is_missing, "not " + is_missing, "and", "or",
                                       column.is(DatePart::moment) ? python_moment : double_literal});
    }
    const Membership set = membership_of(column, condition);
    if (set.values.empty()) return variable + (set.inside ? " is None" : " is not None");
    std::vector<std::string> members;
    for (const std::string& value : set.values) members.push_back(python_string(value));
    if (set.holds_missing) members.emplace_back("None");
    if (members.size() == 1) return variable + (set.inside ? " == " : " != ") + members.front();
    return fmt::format("{} {} {{{}}}", variable, set.inside ? "in" : "not in", fmt::join(members, ", "));
}

constexpr std::string_view predict_head = R"(def predict(row: Any) -> {}:
    """Takes one row: a dict or a pandas Series of cells by column name. An absent cell is missing."""
)";

constexpr std::string_view decide_head = R"(def _decide(row: Any) -> {}:
    """{}"""
)";

constexpr std::string_view functions_of_an_answer = R"(    return _decide(row)[0]


def predict_rule(row: Any) -> int | None:
    """The number of the rule that answers, or None for a fallback."""
    return _decide(row)[1]
)";

constexpr Language python_language{.return_class = python_class_return,
                                   .test = python_test,
                                   .both = " and ",
                                   .either = " or ",
                                   .open_if = "if {0}:",
                                   .close_if = "",
                                   .short_if = "if {0}:\n{2}    {1}",
                                   .end_of_statement = "",
                                   .comment = "#",
                                   .number_type = "",
                                   .or_zero = "0.0 if math.isnan({0}) else {1}",
                                   .leave_unused = "del {0}",
                                   .return_number = "return {0}, {1}",
                                   .no_rule = "None",
                                   .or_stand_in = "_or({0}, {1})",
                                   .within = "_within({0}, {1},{2})"};

void write_categories(Output& out, const Schema& schema, const PythonRow& row) {
    out.write("_POSITIONS: dict[str, dict[str | None, float]] = {\n");
    for (const auto& [column, name] : row.variables()) {
        const ColumnInfo& info = schema.columns[column];
        if (info.is_numeric()) continue;
        out.print("    \"{}\": {{\n        None: math.nan,\n", name);
        for (Code code = 0; code < info.values.size(); ++code) {
            out.print("        {}: {},\n", python_string(info.values[code]), code);
        }
        out.write("    },\n");
    }
    out.write("}\n\n");
}

void write_python_steps(Output& out, const JumpTable& table, const PythonAnswers& answers) {
    out.write(R"(# Each step compares a cell with a limit, and names the next step or, if negative, an answer.
# They are text because Python needs far more time and memory to compile a long list.
_TABLE = """\
)");
    for (const Step& step : table.steps) {
        out.print("{} {} {} {} {}\n", step.cell, format_number(step.limit), step.if_up_to, step.if_above,
                  step.if_missing);
    }
    out.print(R"("""
_STEPS = [
    (int(cell), float(limit), int(if_up_to), int(if_above), int(if_missing))
    for cell, limit, if_up_to, if_above, if_missing in map(str.split, _TABLE.splitlines())
]


def _run(cells: list[float]) -> {}:
    step = {}
    while step >= 0:
        cell, limit, if_up_to, if_above, if_missing = _STEPS[step]
        if math.isnan(cells[cell]):
            step = if_missing
        else:
            step = if_up_to if cells[cell] <= limit else if_above
{}

)",
              answers.decided_type, table.start, answers.from_table);
}

void write_as_ifs(Output& out, const Program& program, const PythonRow& row, std::string_view head) {
    row.begin_function(out, head);
    write_function_body(out, program, row.variables(), python_language);
}

void write_as_table(Output& out, const Program& program, const PythonRow& row, std::string_view head) {
    const PythonAnswers answers = python_answers_of(program);
    answers.write_table(out, program);
    if (has_categories(program.schema, row.variables())) write_categories(out, program.schema, row);
    write_python_steps(out, jump_table_of(program.shape.tree()), answers);

    row.begin_function(out, head);
    out.write("    return _run([\n");
    for (const auto& [column, name] : row.variables()) {
        const ColumnInfo& info = program.schema.columns[column];
        out.print("        {},\n", info.is_numeric() ? name
                                                     : fmt::format("_POSITIONS[\"{0}\"].get({0}, {1})", name,
                                                                   info.values.size()));
    }
    out.write("    ])\n");
}

}  // namespace

void write_python(Output& out, const Program& program) {
    const PythonRow row(program.schema, program.columns);
    out.print("\"\"\"Predicts {} with {}, written by id3.\"\"\"\n\n",
              python_string(program.schema.target.name), program.description);
    row.write_declarations(out);
    if (program.sum != nullptr) return write_as_ifs(out, program, row, fmt::format(predict_head, "float"));

    const PythonAnswers answers = python_answers_of(program);
    const std::string head = fmt::format(decide_head, answers.decided_type, answers.decided);
    answers.write_declarations(out, program);
    fits_nested_ifs(program) ? write_as_ifs(out, program, row, head)
                             : write_as_table(out, program, row, head);
    out.print("\n\n{}{}{}", fmt::format(predict_head, answers.type), functions_of_an_answer,
              answers.more_functions);
}

}  // namespace id3

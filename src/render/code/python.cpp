#include "render/code/python.hpp"

#include <fmt/ranges.h>

#include "render/code/branching.hpp"
#include "render/code/jump_table.hpp"
#include "render/code/nested_ifs.hpp"
#include "render/code/python_syntax.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

constexpr std::string_view python_label_type = "str";

std::string python_test(const ColumnInfo& column, const std::string& variable, const Condition& condition) {
    if (column.is_numeric()) {
        const std::string is_missing = fmt::format("math.isnan({})", variable);
        return number_test(condition, {variable, is_missing, "not " + is_missing, "or", double_literal});
    }
    const Membership set = membership_of(column, condition);
    if (set.values.empty()) return variable + (set.inside ? " is None" : " is not None");
    std::vector<std::string> members;
    for (const std::string& value : set.values) members.push_back(python_string(value));
    if (set.holds_missing) members.emplace_back("None");
    if (members.size() == 1) return variable + (set.inside ? " == " : " != ") + members.front();
    return fmt::format("{} {} {{{}}}", variable, set.inside ? "in" : "not in", fmt::join(members, ", "));
}

void write_as_ifs(Output& out, const TreeModel& model, const PythonRow& row) {
    const auto open_if = [&](const Condition& condition) {
        return fmt::format("if {}:", python_test(model.schema.columns[condition.column],
                                                 row.variables().at(condition.column), condition));
    };
    const auto answer = [](std::string_view name) { return "return " + python_string(name); };
    row.begin_predict(out, python_label_type);
    write_nested_ifs(out, model, {.open_if = open_if, .close_if = "", .answer = answer, .comment = "#"});
}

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

void write_python_steps(Output& out, const JumpTable& table) {
    out.write(R"(# Each step compares a cell with a limit, and names the next step or, if negative, a class.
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


def _run(cells: list[float]) -> str:
    step = {}
    while step >= 0:
        cell, limit, if_up_to, if_above, if_missing = _STEPS[step]
        if math.isnan(cells[cell]):
            step = if_missing
        else:
            step = if_up_to if cells[cell] <= limit else if_above
    return _CLASSES[-1 - step]


)",
              table.start);
}

void write_as_table(Output& out, const TreeModel& model, const PythonRow& row) {
    out.write("_CLASSES = [\n");
    for (const std::string& name : model.schema.target.values) out.print("    {},\n", python_string(name));
    out.write("]\n\n");
    if (has_kind(model.schema, row.variables(), ColumnKind::categorical))
        write_categories(out, model.schema, row);
    write_python_steps(out, jump_table_of(model.tree));

    row.begin_predict(out, python_label_type);
    out.write("    cells = [\n");
    for (const auto& [column, name] : row.variables()) {
        const ColumnInfo& info = model.schema.columns[column];
        out.print("        {},\n", info.is_numeric() ? name
                                                     : fmt::format("_POSITIONS[\"{0}\"].get({0}, {1})", name,
                                                                   info.values.size()));
    }
    out.write("    ]\n    return _run(cells)\n");
}

}  // namespace

void write_python(Output& out, const TreeModel& model) {
    const PythonRow row(model.schema, model.tree.tested_columns());
    out.print("\"\"\"Predicts {} with a decision tree of {}, written by id3.\"\"\"\n\n",
              python_string(model.schema.target.name), count_of(model.tree.rule_count(), "rule"));
    row.write_declarations(out);
    fits_nested_ifs(model.tree) ? write_as_ifs(out, model, row) : write_as_table(out, model, row);
}

}  // namespace id3

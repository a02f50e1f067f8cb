#include "render/code/python.hpp"

#include <fmt/ranges.h>

#include "render/code/function_body.hpp"
#include "render/code/python_dates.hpp"
#include "render/code/python_row.hpp"
#include "render/code/source_code.hpp"

namespace id3 {
namespace {

// The parts of a module that differ between a classifier and a regression tree.
struct PythonAnswers {
    std::string_view type;          // that `predict` returns
    std::string_view decided_type;  // that `_decide` returns: the answer, the rule's number and perhaps more
    std::string_view decided;       // the same in words
    std::string_view from_table;    // the statements that return it, once `step` is negative
    std::string_view more_functions;

    void (*write_declarations)(Output&, const RuleSet&);
    void (*write_table)(Output&, const RuleSet&);  // _ANSWERS, for a tree that is a JumpTable
};

void write_class_names(Output& out, const RuleSet& model) {
    out.write("_CLASSES = [\n");
    for (const std::string& name : model.schema.target.values) out.print("    {},\n", python_string(name));
    out.write("]\n\n\n");
}

void write_class_table(Output& out, const RuleSet& model) {
    const Answers& answers = model.answers;
    out.write(
        "# Each answer's class and rule, then each class that its training rows had, with its "
        "share.\n_ANSWERS = \"\"\"\\\n");
    for (AnswerId answer = 0; answer < answers.size(); ++answer) {
        out.print("{} {}", answers.label(answer), model.shape.rule_number(answer).value_or(0));
        for (const auto& [label, share] : answers.shares(answer))
            out.print(" {} {}", label, format_number(share));
        out.write("\n");
    }
    out.write("\"\"\".splitlines()\n\n");
}

constexpr PythonAnswers python_classes{
    .type = "str",
    .decided_type = "tuple[str, int | None, dict[str, float]]",
    .decided = "The class, the rule's number, and the shares of the classes that its training rows had.",
    .from_table = R"(    label, rule, *pairs = _ANSWERS[-1 - step].split()
    shares = {_CLASSES[int(each)]: float(share) for each, share in zip(pairs[::2], pairs[1::2])}
    return _CLASSES[int(label)], int(rule) or None, shares
)",
    .more_functions = R"(

def predict_shares(row: Any) -> dict[str, float]:
    """Each class's share in the answer."""
    return {**dict.fromkeys(_CLASSES, 0.0), **_decide(row)[2]}
)",
    .write_declarations = write_class_names,
    .write_table = write_class_table};

void write_formula_helpers(Output& out, const RuleSet& model) {
    if (!has_term(model)) return;
    out.write(R"(def _within(least: float, most: float, total: float) -> float:
    return most if total > most else total if total > least else least


)");
    if (!has_term(model, Term::Kind::power)) return;
    out.write(R"(def _or(cell: float, stand_in: float) -> float:
    return stand_in if math.isnan(cell) else cell


)");
}

void write_mean_table(Output& out, const RuleSet& model) {
    out.write("# Each answer's number and rule.\n_ANSWERS = \"\"\"\\\n");
    for (AnswerId answer = 0; answer < model.answers.size(); ++answer) {
        out.print("{} {}\n", format_number(model.answers.formula(answer).intercept),
                  model.shape.rule_number(answer).value_or(0));
    }
    out.write("\"\"\".splitlines()\n\n");
}

constexpr PythonAnswers python_numbers{.type = "float",
                                       .decided_type = "tuple[float, int | None]",
                                       .decided = "The estimate, and the rule's number.",
                                       .from_table = R"(    number, rule = _ANSWERS[-1 - step].split()
    return float(number), int(rule) or None
)",
                                       .more_functions = "",
                                       .write_declarations = write_formula_helpers,
                                       .write_table = write_mean_table};

// The class, the basis and the shares.
std::string python_class_tuple(const RuleSet& model, AnswerId answer) {
    std::vector<std::string> shares;
    for (const auto& [label, share] : model.answers.shares(answer)) {
        shares.push_back(
            fmt::format("{}: {}", python_string(model.schema.target.values[label]), double_literal(share)));
    }
    const std::optional<double> basis = basis_of(model, answer);
    return fmt::format("{}, {}, {{{}}}", python_string(model.class_name(answer)),
                       basis ? format_number(*basis) : "None", fmt::join(shares, ", "));
}

std::string python_class_return(const RuleSet& model, AnswerId answer) {
    return fmt::format("return {}  # {}", python_class_tuple(model, answer),
                       answer_note(model.shape.rule_number(answer)));
}

void write_answers_by_total(Output& out, const RuleSet& model) {
    out.write("_ANSWERS: dict[int, tuple[str, float, dict[str, float]]] = {\n");
    for (const AnswerId answer : model.shape.leaves())
        out.print("    {}: ({}),\n", format_number(model.shape.card().top_of(answer)),
                  python_class_tuple(model, answer));
    out.write("}\n\n");
    write_class_names(out, model);
}

PythonAnswers python_answers_of(const RuleSet& model) {
    if (!model.has_classes()) return python_numbers;
    PythonAnswers answers = python_classes;
    if (!model.curve) return answers;
    answers.decided_type = "tuple[str, float, dict[str, float]]";
    answers.decided = "The class, the total of the points, and the shares of the classes.";
    answers.write_declarations = write_answers_by_total;
    return answers;
}

std::string python_test(const ColumnInfo& column, const std::string& variable, const Condition& condition) {
    if (column.is_numeric()) {
        const std::string is_missing = fmt::format("math.isnan({})", variable);
        return number_test(condition, {variable, is_missing, "not " + is_missing, "and", "or",
                                       column.is(DatePart::moment) ? python_moment : double_literal});
    }
    const CategoryTest set = category_test_of(column, condition);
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

constexpr std::string_view rule_function = R"(

def predict_rule(row: Any) -> int | None:
    """The number of the rule that answers, or None for a fallback."""
    return _decide(row)[1]
)";

constexpr std::string_view points_function = R"(

def predict_points(row: Any) -> float:
    """The total of the points."""
    return {}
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
                                   .return_answer = "return _ANSWERS[int(_total)]",
                                   .return_number = "return {0}, {1}",
                                   .no_rule = "None",
                                   .or_imputed = "_or({0}, {1})",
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

void write_as_ifs(Output& out, const RuleSet& model, const PythonRow& row, std::string_view head) {
    row.begin_function(out, head);
    write_function_body(out, model, row.variables(), python_language);
}

void write_as_table(Output& out, const RuleSet& model, const PythonRow& row, std::string_view head) {
    const PythonAnswers answers = python_answers_of(model);
    answers.write_table(out, model);
    if (has_categories(model.schema, row.variables())) write_categories(out, model.schema, row);
    write_python_steps(out, jump_table_of(model.shape.tree()), answers);

    row.begin_function(out, head);
    out.write("    return _run([\n");
    for (const auto& [column, name] : row.variables()) {
        const ColumnInfo& info = model.schema.columns[column];
        out.print("        {},\n", info.is_numeric() ? name
                                                     : fmt::format("_POSITIONS[\"{0}\"].get({0}, {1})", name,
                                                                   info.values.size()));
    }
    out.write("    ])\n");
}

}  // namespace

void write_python(Output& out, const RuleSet& model) {
    const PythonRow row(model.schema, model.used_columns());
    out.print("\"\"\"Predicts {} with {}, written by id3.\"\"\"\n\n", python_string(model.schema.target.name),
              describe_kind(model));
    row.write_declarations(out);
    if (model.is_sum() && !model.has_classes()) {
        write_as_ifs(out, model, row, fmt::format(predict_head, "float"));
        if (model.shape.is_card()) out.print(points_function, "predict(row)");
        return;
    }

    const PythonAnswers answers = python_answers_of(model);
    const std::string head = fmt::format(decide_head, answers.decided_type, answers.decided);
    answers.write_declarations(out, model);
    fits_nested_ifs(model) ? write_as_ifs(out, model, row, head) : write_as_table(out, model, row, head);
    out.print("\n\n{}    return _decide(row)[0]\n{}{}", fmt::format(predict_head, answers.type),
              model.curve ? fmt::format(points_function, "_decide(row)[1]") : std::string(rule_function),
              answers.more_functions);
}

}  // namespace id3

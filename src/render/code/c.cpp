#include "render/code/c.hpp"

#include <fmt/ranges.h>

#include "render/code/branching.hpp"
#include "render/code/c_answers.hpp"
#include "render/code/c_dates.hpp"
#include "render/code/c_numbers.hpp"
#include "render/code/c_syntax.hpp"
#include "render/code/function_body.hpp"
#include "render/code/jump_table.hpp"

namespace id3 {
namespace {

std::string c_test(const ColumnInfo& column, const std::string& variable, const Condition& condition) {
    if (column.is_numeric()) {
        const std::string is_missing = fmt::format("isnan({})", variable);
        return number_test(condition, {variable, is_missing, "!" + is_missing, "&&", "||",
                                       column.is(DatePart::moment) ? c_moment : double_literal});
    }
    const Membership set = membership_of(column, condition);
    std::vector<std::string> comparisons;
    const auto compare = [&](std::string_view value) {
        comparisons.push_back(fmt::format("{}is({}, {})", set.inside ? "" : "!", variable, value));
    };
    for (const std::string& value : set.values) compare(c_string(value));
    if (set.holds_missing) compare("MISSING");
    return fmt::format("{}", fmt::join(comparisons, set.inside ? " || " : " && "));
}

std::string c_return(const Program& program, AnswerId answer) {
    return fmt::format("return {};  // {}: {}", answer, program.note(answer),
                       c_string(program.class_name(answer)));
}

constexpr Language c_language{.return_class = c_return,
                              .test = c_test,
                              .both = " && ",
                              .either = " || ",
                              .open_if = "if ({0}) {{",
                              .close_if = "}",
                              .short_if = "if ({0}) {1}",
                              .end_of_statement = ";",
                              .comment = "//",
                              .number_type = "double ",
                              .or_zero = "isnan({0}) ? 0.0 : {1}",
                              .leave_unused = "(void){0};",
                              .return_number = "return ID3_ANSWER({0}, {1})",
                              .no_rule = "0",
                              .or_stand_in = "ID3_OR({0}, {1})",
                              .within = "ID3_WITHIN({0}, {1},{2})"};

void write_strings(Output& out, std::span<const std::string> strings) {
    for (const std::string& text : strings) out.print("    {},\n", c_string(text));
}

// One list of all the columns' categories, in the order of the variables.
void write_categories(Output& out, const Schema& schema, const CRow& row) {
    out.write("static const char *const values[] = {\n");
    for (const auto& variable : row.variables()) write_strings(out, schema.columns[variable.first].values);
    out.write(R"(};

// Where the cell is among `count` values from `first` on; `count` if it is not there.
static double position(const char *cell, long first, long count) {
    long i = 0;
    if (is(cell, MISSING)) return (double)NAN;
    while (i < count && !is(cell, values[first + i])) ++i;
    return (double)i;
}

)");
}

void write_c_steps(Output& out, const JumpTable& table) {
    out.write(
        R"(// Each step compares a cell with a limit, and names the next step or, if negative, an answer.
static const struct step {
    long cell;
    double limit;
    long if_up_to, if_above, if_missing;
} steps[] = {
)");
    for (const Step& step : table.steps) {
        out.print("    {{{}, {}, {}, {}, {}}},\n", step.cell, double_literal(step.limit), step.if_up_to,
                  step.if_above, step.if_missing);
    }
    out.print(R"(}};

static long run(const double *cells) {{
    long next = {};
    while (next >= 0) {{
        const struct step *step = &steps[next];
        const double cell = cells[step->cell];
        next = isnan(cell) ? step->if_missing : cell <= step->limit ? step->if_up_to : step->if_above;
    }}
    return -1 - next;
}}

)",
              table.start);
}

void write_as_table(Output& out, const Program& program, const CRow& row, const CFunction& function,
                    std::string_view result) {
    if (has_categories(program.schema, row.variables())) write_categories(out, program.schema, row);
    write_c_steps(out, jump_table_of(program.shape.tree()));

    row.begin_function(out, function);
    out.write("    const double cells[] = {\n");
    std::size_t first_value = 0;
    for (const auto& [column, name] : row.variables()) {
        const ColumnInfo& info = program.schema.columns[column];
        out.print("        {},\n", info.is_numeric() ? name
                                                     : fmt::format("position({}, {}, {})", name, first_value,
                                                                   info.values.size()));
        first_value += info.values.size();
    }
    out.print("    }};\n    return {};\n}}\n", result);
}

void write_as_ifs(Output& out, const Program& program, const CRow& row, const CFunction& function) {
    row.begin_function(out, function);
    write_function_body(out, program, row.variables(), c_language);
    out.write("}\n");
}

void write_c_regression_tree(Output& out, const Program& program, const CRow& row) {
    write_c_number_declarations(out, program);
    row.write_readers(out);
    if (fits_nested_ifs(program)) {
        write_c_number_helpers(out, program);
        write_as_ifs(out, program, row, c_decide_number);
    } else {
        write_c_means(out, program);
        write_as_table(out, program, row, c_decide_number, "ID3_ANSWERS[run(cells)]");
    }
    write_c_number_functions(out);
}

}  // namespace

void write_c(Output& out, const Program& program) {
    const CRow row(program.schema, program.columns);
    out.print("// Predicts {} with {}, written by id3.\n\n", c_string(program.schema.target.name),
              program.description);
    row.write_declarations(out);
    if (program.numbers != nullptr) return write_c_regression_tree(out, program, row);
    if (program.sum != nullptr) {
        constexpr CFunction predict{"double id3_predict(const struct id3_row *row)", "(double)NAN"};
        out.print("{};\n\n", predict.head);
        row.write_readers(out);
        return write_as_ifs(out, program, row, predict);
    }
    write_c_prototypes(out, program);
    write_c_answers(out, program);
    row.write_readers(out);
    fits_nested_ifs(program) ? write_as_ifs(out, program, row, c_decide_class)
                             : write_as_table(out, program, row, c_decide_class, "run(cells)");
    write_c_functions(out);
}

}  // namespace id3

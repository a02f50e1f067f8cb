#include "render/code/c.hpp"

#include <fmt/ranges.h>

#include "render/code/branching.hpp"
#include "render/code/c_syntax.hpp"
#include "render/code/jump_table.hpp"
#include "render/code/nested_ifs.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

constexpr std::string_view c_label_type = "const char *";

std::string c_test(const ColumnInfo& column, const std::string& variable, const Condition& condition) {
    if (column.is_numeric()) {
        const std::string is_missing = fmt::format("isnan({})", variable);
        return number_test(condition, {variable, is_missing, "!" + is_missing, "||", double_literal});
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

void write_as_ifs(Output& out, const TreeModel& model, const CRow& row) {
    const auto open_if = [&](const Condition& condition) {
        return fmt::format("if ({}) {{", c_test(model.schema.columns[condition.column],
                                                row.variables().at(condition.column), condition));
    };
    const auto answer = [](std::string_view name) { return fmt::format("return {};", c_string(name)); };
    row.begin_predict(out, c_label_type);
    write_nested_ifs(out, model, {.open_if = open_if, .close_if = "}", .answer = answer, .comment = "//"});
    out.write("}\n");
}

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
    out.write(R"(// Each step compares a cell with a limit, and names the next step or, if negative, a class.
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

static const char *run(const double *cells) {{
    long next = {};
    while (next >= 0) {{
        const struct step *step = &steps[next];
        const double cell = cells[step->cell];
        next = isnan(cell) ? step->if_missing : cell <= step->limit ? step->if_up_to : step->if_above;
    }}
    return classes[-1 - next];
}}

)",
              table.start);
}

void write_as_table(Output& out, const TreeModel& model, const CRow& row) {
    out.write("static const char *const classes[] = {\n");
    write_strings(out, model.schema.target.values);
    out.write("};\n\n");
    if (has_kind(model.schema, row.variables(), ColumnKind::categorical))
        write_categories(out, model.schema, row);
    write_c_steps(out, jump_table_of(model.tree));

    row.begin_predict(out, c_label_type);
    out.write("    const double cells[] = {\n");
    std::size_t first_value = 0;
    for (const auto& [column, name] : row.variables()) {
        const ColumnInfo& info = model.schema.columns[column];
        out.print("        {},\n", info.is_numeric() ? name
                                                     : fmt::format("position({}, {}, {})", name, first_value,
                                                                   info.values.size()));
        first_value += info.values.size();
    }
    out.write("    };\n    return run(cells);\n}\n");
}

}  // namespace

void write_c(Output& out, const TreeModel& model) {
    const CRow row(model.schema, model.tree.tested_columns());
    out.print("// Predicts {} with a decision tree of {}, written by id3.\n\n",
              c_string(model.schema.target.name), count_of(model.tree.rule_count(), "rule"));
    row.write_declarations(out, c_label_type);
    fits_nested_ifs(model.tree) ? write_as_ifs(out, model, row) : write_as_table(out, model, row);
}

}  // namespace id3

// What a statement works out on the way must stay out of its result, and SQLite has neither LATERAL nor a way
// to drop a column from *. So the standard dialect keeps it inside a subquery, which can give only one value.
#include "render/sql/sql.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "render/sql/sql_case.hpp"
#include "render/sql/sql_cleaned_row.hpp"
#include "render/sql/sql_guards.hpp"
#include "render/sql/sql_typed_row.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

struct Statement {
    std::string select;
    std::optional<std::string> with{};  // a table that it reads
};

std::unique_ptr<SqlRow> new_row(const Program& program, const SqlSyntax& syntax) {
    return syntax.is_typed() ? typed_row(program, syntax) : cleaned_row(program, syntax);
}

std::string as_subquery(const std::string& expression, std::span<const std::string> tables) {
    return fmt::format("(\n  SELECT {}\n  FROM {}\n)", expression, fmt::join(tables, ", "));
}

Statement with_lateral_tables(const Program& program, const SqlSyntax& syntax,
                              std::span<const SqlOutput> outputs) {
    const auto row = new_row(program, syntax);
    std::string columns;
    for (const SqlOutput& output : outputs)
        columns += fmt::format(",\n  {} AS {}", sql_expression(program, *row, output), output.name);
    std::string laterals;
    for (const std::string& table : row->helper_tables()) laterals += ",\n  LATERAL " + table;
    return {fmt::format("SELECT {}*{}\nFROM {}{}", laterals.empty() ? "" : "data.", columns, syntax.source(),
                        laterals)};
}

Statement with_own_subqueries(const Program& program, const SqlSyntax& syntax,
                              std::span<const SqlOutput> outputs) {
    std::string columns;
    for (const SqlOutput& output : outputs) {
        const auto row = new_row(program, syntax);
        const std::string expression = sql_expression(program, *row, output);
        const std::vector<std::string> tables = row->helper_tables();
        columns += fmt::format(",{} AS {}",
                               tables.empty() ? "\n  " + expression : " " + as_subquery(expression, tables),
                               output.name);
    }
    return {fmt::format("SELECT *{}\nFROM {}", columns, syntax.source())};
}

// One subquery finds the number of the row's answer, and a join looks up every output under it. A rule's
// answer has the rule's number, and the fallbacks follow. None if no subquery is needed.
std::optional<Statement> with_table_of_answers(const Program& program, const SqlOptions& options,
                                               const SqlSyntax& syntax, std::span<const SqlOutput> outputs) {
    std::map<std::size_t, std::string> answers;
    std::size_t last_number = program.shape.rule_count();
    const auto add_answer = [&](AnswerId answer, SqlRow& row, std::string_view margin) {
        const auto rule = program.shape.rule_number(answer);
        const std::size_t number = rule ? *rule : ++last_number;
        for (const SqlOutput& output : outputs) answers[number] += ", " + output.value(answer, row, margin);
        return std::to_string(number);
    };
    const auto row = new_row(program, syntax);
    const std::string expression = sql_expression(program, *row, {"answer", add_answer});
    const std::vector<std::string> tables = row->helper_tables();
    if (tables.empty()) return std::nullopt;

    std::vector<std::string> names{"answer"};
    std::string columns;
    for (const SqlOutput& output : outputs) {
        // PostgreSQL cuts a longer name short, and could then not tell two shares apart.
        constexpr std::size_t longest_whole_name = 63;
        names.push_back(output.name.size() <= longest_whole_name
                            ? output.name
                            : fmt::format("id3_column_{}", names.size()));
        columns += fmt::format(",\n  answers.{}{}", names.back(),
                               names.back() == output.name ? "" : " AS " + output.name);
    }
    std::vector<std::string> rows;
    rows.reserve(answers.size());
    for (const auto& [number, values] : answers) rows.push_back(fmt::format("\n  ({}{})", number, values));
    const std::string_view name =
        case_folded(options.table) == "id3_answers" ? "id3_answers_" : "id3_answers";
    return Statement{
        fmt::format("SELECT data.*{0}\nFROM {1}\n"
                    "-- GROUP BY has SQLite index the answers, and so try the rules only once for each row.\n"
                    "LEFT JOIN (SELECT * FROM {2} GROUP BY {3}) AS answers\nON answers.answer = {4}",
                    columns, syntax.source(), name, fmt::join(names, ", "), as_subquery(expression, tables)),
        fmt::format("{} ({}) AS (VALUES{}\n)", name, fmt::join(names, ", "), fmt::join(rows, ","))};
}

Statement statement_of(const Program& program, const SqlOptions& options, const SqlSyntax& syntax,
                       std::span<const SqlOutput> outputs) {
    if (syntax.is_spark()) return with_lateral_tables(program, syntax, outputs);
    // A formula cannot be looked up, so beside it the rule's number needs a subquery of its own.
    if (outputs.size() > 1 && !outputs.front().reads_cells) {
        if (auto joined = with_table_of_answers(program, options, syntax, outputs)) return *std::move(joined);
    }
    return with_own_subqueries(program, syntax, outputs);
}

std::string opening_comment(const Program& program, const SqlSyntax& syntax) {
    std::string comment = syntax.is_typed() ? expected_types(program) : "";
    const auto may_stop = [&](ColumnId column) {
        return program.schema.columns[program.schema.source_of(column)].is_numeric();
    };
    if (!syntax.is_typed() && std::ranges::any_of(program.columns, may_stop)) {
        comment +=
            "-- A number or a date that is neither plain nor written as in training stops this statement.\n";
        if (!syntax.is_spark()) comment += "-- SQLite then reports an \"integer overflow\".\n";
    }
    if (program.has_term() && !syntax.is_spark())
        comment +=
            "-- A formula is written three times to hold it between two bounds, since SQLite has no LEAST.\n";
    if (syntax.is_typed() && (program.has_term() || program.sum != nullptr))
        comment +=
            "-- e0 makes a number a double, so that a column of integers or decimals cannot overflow.\n";
    return comment;
}

}  // namespace

void write_sql(Output& out, const Program& program, const SqlOptions& options) {
    const SqlSyntax syntax(program.schema, options);
    const std::vector<SqlOutput> outputs = sql_outputs(program, options, syntax);
    Statement statement = statement_of(program, options, syntax, outputs);
    Guards guards = guards_for(program, syntax, outputs);
    if (statement.with) guards.tables.push_back(*std::move(statement.with));

    out.print("{}{}", opening_comment(program, syntax), guards.comment);
    if (!guards.tables.empty()) out.print("WITH {}\n", fmt::join(guards.tables, ",\n     "));
    out.print("{}{};\n", statement.select, guards.where);
}

}  // namespace id3

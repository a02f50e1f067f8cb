#include "render/sql/sql.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "render/code/spellings.hpp"
#include "render/sql/sql_outputs.hpp"
#include "render/sql/sql_row.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

// Clauses that make an engine refuse a statement which it would otherwise silently get wrong.
struct Guards {
    std::string comment{};
    std::vector<std::string> tables{};  // for WITH
    std::string where{};                // a whole clause, on lines of its own
};

struct NameClash {
    std::string earlier;
    std::string later;
};

// SQLite and DuckDB rename the later of two such columns, and give the earlier one for both names.
// They tell É from é. Spark finds the name ambiguous, and so errs only on a table that lacks one of two
// columns that are read.
std::vector<NameClash> confusable_names(const RuleSet& model, bool spark) {
    std::map<std::string, std::string> first_by_letters;
    std::vector<NameClash> clashes;
    const std::vector<ColumnId> read = model.schema.sources_of(model.used_columns());
    const std::size_t in_table = model.schema.file_columns().size();
    for (ColumnId column = 0; column < in_table; ++column) {
        const bool is_read = std::ranges::binary_search(read, column);
        if (spark && !is_read) continue;
        const std::string& name = model.schema.columns[column].name;
        const auto [first, is_new] =
            first_by_letters.emplace(spark ? case_folded(name) : ascii_folded(name), name);
        if (is_read && !is_new) clashes.push_back({first->second, name});
    }
    return clashes;
}

// An engine's error quotes the name that it stumbles on, so the names below are written as messages.

std::vector<std::string> standard_guard() {
    return {R"("column names differ only in letter case" AS (SELECT 1))",
            R"("Column names differ only in letter case" AS (SELECT 1))"};
}

// With the real names, so that Spark's own rule and spark.sql.caseSensitive decide.
std::vector<std::string> spark_guard(std::span<const NameClash> clashes, const SqlSyntax& syntax) {
    const auto message = [&](const std::string& name) {
        return syntax.identifier(name + ": column names differ only in letter case");
    };
    std::vector<std::string> guards;
    for (const auto& [earlier, later] : clashes) {
        guards.push_back(fmt::format("id3_guard_{0} AS (SELECT {1} FROM (SELECT 1 AS {1}, 1 AS {2}))",
                                     guards.size() + 1, message(later), message(earlier)));
    }
    return guards;
}

Guards against_name_clashes(const RuleSet& model, const SqlSyntax& syntax) {
    const std::vector<NameClash> clashes = confusable_names(model, syntax.is_spark());
    if (clashes.empty()) return {};
    std::string lines;
    for (const auto& [earlier, later] : clashes)
        lines +=
            fmt::format("-- {} and {} differ only in letter case.\n", in_quotes(earlier), in_quotes(later));
    lines += "-- WITH stops an engine that would take them for one column. Rename one, and train again.\n";
    return {lines, syntax.is_spark() ? spark_guard(clashes, syntax) : standard_guard()};
}

// MySQL takes a backslash for an escape, and the || that joins the lines of a literal for OR. It also
// compares text without regard to letter case or accents, which matters only in the typed form, since it
// rejects the other's casts.
bool mysql_would_misread(const RuleSet& model, bool is_typed) {
    const auto is_miswritten = [](const std::string& text) {
        return text.find_first_of("\\\r") != std::string::npos;
    };
    const auto is_plain = [](const std::string& value) {
        return is_ascii(value) && printable(value) == value;
    };
    const auto is_misread = [&](ColumnId id) {
        const ColumnInfo& column = model.schema.columns[id];
        return is_miswritten(column.name) || std::ranges::any_of(column.values, is_miswritten) ||
               (is_typed &&
                (!std::ranges::all_of(column.values, is_plain) || !case_variants_of(column, {}).empty()));
    };
    return std::ranges::any_of(model.schema.target.values, is_miswritten) ||
           std::ranges::any_of(model.used_columns(), is_misread);
}

// A view in SQLite or DuckDB gives the table's column for such a name, and renames the new one. Here the name
// is ambiguous instead, which is an error.
std::string against_taken_names(const SqlSyntax& syntax, std::span<const SqlOutput> outputs) {
    std::vector<std::string> names;
    for (const SqlOutput& output : outputs) {
        if (!output.is_share) names.push_back(output.name);  // a table that has old shares has the others too
    }
    return fmt::format(
        "\n-- If a name below is \"ambiguous\", the table has that column already: "
        "export with --prefix new_.\n"
        "WHERE NOT EXISTS (SELECT {} FROM {}, (SELECT 1 AS {}) AS added WHERE 1 = 0)",
        fmt::join(names, ", "), syntax.source(), fmt::join(names, ", 1 AS "));
}

// Guards against columns that differ only in letter case, text that MySQL would misread, and a table with a
// column named like one of the outputs.
Guards guards_for(const RuleSet& model, const SqlSyntax& syntax, std::span<const SqlOutput> outputs) {
    Guards guards = against_name_clashes(model, syntax);
    if (syntax.is_spark()) return guards;
    if (mysql_would_misread(model, syntax.is_typed())) {
        guards.comment += "-- WITH stops MySQL, which would take some of this model's texts for others.\n";
        guards.tables.emplace_back(R"("this statement is not for MySQL" AS (SELECT CAST(1 AS TEXT)))");
    }
    guards.where = against_taken_names(syntax, outputs);
    return guards;
}

struct Statement {
    std::string select;
    std::optional<std::string> with{};  // a table that it reads
};

std::unique_ptr<SqlRow> new_row(const RuleSet& model, const SqlSyntax& syntax) {
    return syntax.is_typed() ? typed_row(model, syntax) : cleaned_row(model, syntax);
}

std::string as_subquery(const std::string& expression, std::span<const std::string> tables) {
    return fmt::format("(\n  SELECT {}\n  FROM {}\n)", expression, fmt::join(tables, ", "));
}

Statement with_lateral_tables(const RuleSet& model, const SqlSyntax& syntax,
                              std::span<const SqlOutput> outputs) {
    const auto row = new_row(model, syntax);
    std::string columns;
    for (const SqlOutput& output : outputs)
        columns += fmt::format(",\n  {} AS {}", sql_expression(model, *row, output), output.name);
    std::string laterals;
    for (const std::string& table : row->helper_tables()) laterals += ",\n  LATERAL " + table;
    return {fmt::format("SELECT {}*{}\nFROM {}{}", laterals.empty() ? "" : "data.", columns, syntax.source(),
                        laterals)};
}

Statement with_own_subqueries(const RuleSet& model, const SqlSyntax& syntax,
                              std::span<const SqlOutput> outputs) {
    std::string columns;
    for (const SqlOutput& output : outputs) {
        const auto row = new_row(model, syntax);
        const std::string expression = sql_expression(model, *row, output);
        const std::vector<std::string> tables = row->helper_tables();
        columns += fmt::format(",{} AS {}",
                               tables.empty() ? "\n  " + expression : " " + as_subquery(expression, tables),
                               output.name);
    }
    return {fmt::format("SELECT *{}\nFROM {}", columns, syntax.source())};
}

// One subquery finds the number of the row's answer, and a join looks up every output under it. A rule's
// answer has the rule's number, and the fallbacks follow. A scorecard's has its total. None if no subquery is
// needed.
std::optional<Statement> with_table_of_answers(const RuleSet& model, const SqlOptions& options,
                                               const SqlSyntax& syntax, std::span<const SqlOutput> outputs) {
    const Shape& shape = model.shape;
    std::map<std::int64_t, std::string> answers;
    std::size_t last_number = shape.rule_count();
    const auto add_answer = [&](AnswerId answer, SqlRow& row, std::string_view margin) {
        const auto rule = shape.rule_number(answer);
        const auto number = shape.is_card() ? static_cast<std::int64_t>(shape.card().top_of(answer))
                                            : static_cast<std::int64_t>(rule ? *rule : ++last_number);
        for (const SqlOutput& output : outputs) answers[number] += ", " + output.value(answer, row, margin);
        return std::to_string(number);
    };
    const auto row = new_row(model, syntax);
    for (const AnswerId total : shape.is_card() ? shape.leaves() : std::vector<AnswerId>())
        add_answer(total, *row, "");
    const std::string expression =
        shape.is_card() ? sql_total(model, *row) : sql_expression(model, *row, {"answer", add_answer});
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

Statement statement_of(const RuleSet& model, const SqlOptions& options, const SqlSyntax& syntax,
                       std::span<const SqlOutput> outputs) {
    if (syntax.is_spark()) return with_lateral_tables(model, syntax, outputs);
    // A formula cannot be looked up, so beside it the rule's number needs a subquery of its own.
    if (outputs.size() > 1 && !outputs.front().reads_cells) {
        if (auto joined = with_table_of_answers(model, options, syntax, outputs)) return *std::move(joined);
    }
    return with_own_subqueries(model, syntax, outputs);
}

std::string opening_comment(const RuleSet& model, const SqlSyntax& syntax) {
    std::string comment = syntax.is_typed() ? expected_types(model) : "";
    const auto may_stop = [&](ColumnId column) {
        return model.schema.columns[model.schema.source_of(column)].is_numeric();
    };
    if (!syntax.is_typed() && std::ranges::any_of(model.used_columns(), may_stop)) {
        comment +=
            "-- A number or a date that is neither plain nor written as in training stops this statement.\n";
        if (!syntax.is_spark()) comment += "-- SQLite then reports an \"integer overflow\".\n";
    }
    if (has_term(model) && !syntax.is_spark())
        comment +=
            "-- A formula is written three times to hold it between two bounds, since SQLite has no LEAST.\n";
    if (syntax.is_typed() && (has_term(model) || model.linear))
        comment +=
            "-- e0 makes a number a double, so that a column of integers or decimals cannot overflow.\n";
    if (model.shape.is_card() && model.shape.card().points().decimals > 0)
        comment += fmt::format("-- {}\n", remark_on_whole_points(model.shape.card().points()));
    return comment;
}

}  // namespace

void write_sql(Output& out, const RuleSet& model, const SqlOptions& options) {
    const SqlSyntax syntax(model.schema, options);
    const std::vector<SqlOutput> outputs = sql_outputs(model, options, syntax);
    Statement statement = statement_of(model, options, syntax, outputs);
    Guards guards = guards_for(model, syntax, outputs);
    if (statement.with) guards.tables.push_back(*std::move(statement.with));

    out.print("{}{}", opening_comment(model, syntax), guards.comment);
    if (!guards.tables.empty()) out.print("WITH {}\n", fmt::join(guards.tables, ",\n     "));
    out.print("{}{};\n", statement.select, guards.where);
}

}  // namespace id3

// What a reviewer sees in the default and the typed form of SQL. The other tests of exports run them.
#include <fmt/format.h>

#include <algorithm>

#include "render/sql/sql.hpp"
#include "support/catch.hpp"
#include "support/export_runners.hpp"
#include "support/scratch.hpp"
#include "text/phrase.hpp"

namespace id3::test {
namespace {

std::size_t occurrences(std::string_view text, std::string_view part) {
    std::size_t count = 0;
    for (auto at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1)) ++count;
    return count;
}

// Of every kind: trees of classes, a list, means, formulas and a linear model.
std::vector<RuleSet> models_like(const ExportCase& tree, const ExportCase& list, const NumberCase& linear) {
    std::vector<RuleSet> models{tree.model, list.model, number_case(tree, Leaves::mean).model,
                                number_case(tree, Leaves::linear).model, linear.model};
    // SQL refuses shares for names that differ only in letter case.
    for (RuleSet& model : models) {
        for (int label = 0; std::string & name : model.schema.target.values) name = std::to_string(label++);
    }
    return models;
}

std::vector<RuleSet> models_without_dates() {
    return models_like(random_case(1, Growth::bushy), list_case(7, 40), linear_case(3, 3));
}

std::vector<RuleSet> models_on_dates() {
    return models_like(date_case(Growth::bushy, 100), date_list_case(), linear_date_case());
}

std::string statement_for(const RuleSet& model, SqlOptions options) {
    options.with_shares = options.with_shares && !model.linear;
    return captured([&](Output& out) { write_sql(out, model, options); });
}

std::string sql_after_training(const std::string& rows, const std::string& flags,
                               const std::string& show_flags) {
    const Scratch scratch;
    scratch.write("rows.csv", table(rows));
    const Run run = scratch.shell(fmt::format(
        "id3 train rows.csv -o m.json {} > /dev/null && id3 show m.json --as sql {}", flags, show_flags));
    REQUIRE(run.status == 0);
    return run.out;
}

TEST_CASE("the default form cleans each column once, for all conditions and all outputs") {
    const SqlOptions options{.dialect = GENERATE(SqlDialect::standard, SqlDialect::spark),
                             .with_shares = GENERATE(false, true)};
    for (const RuleSet& model : GENERATE(models_without_dates(), models_on_dates())) {
        const SqlSyntax syntax(model.schema, options);
        const std::string sql = statement_for(model, options);
        // Beside formulas, the rule's number has a subquery of its own.
        const std::size_t most = has_term(model) && options.with_shares && !syntax.is_spark() ? 2 : 1;
        for (const ColumnId column : model.schema.sources_of(model.used_columns())) {
            const ColumnInfo& info = model.schema.columns[column];
            const std::string text = syntax.text_cell(column);
            const std::size_t cleanings =
                info.is_numeric()
                    ? occurrences(sql,
                                  syntax.literal(fmt::format("id3 cannot read {}: ", in_quotes(info.name))))
                    : std::max(occurrences(sql, text + " AS ") + occurrences(sql, text + ") AS ") +
                                   occurrences(sql, text + " END AS ") +
                                   occurrences(sql, syntax.trim(Ends::right, text, ".") + ") AS "),
                               occurrences(sql, syntax.cell(column) + " IS NULL"));
            INFO(describe_kind(model) << ", " << info.name);
            CHECK((cleanings >= 1 && cleanings <= most));
        }
        const std::size_t first_rule = sql.find("-- rule");
        if (first_rule != std::string::npos && most == 1)
            CHECK_THAT(sql.substr(first_rule, sql.rfind("-- rule") - first_rule),
                       !has("CAST(") && !has("TRIM("));
    }
}

TEST_CASE("the typed form neither casts nor trims") {
    const SqlOptions options{.dialect = GENERATE(SqlDialect::standard, SqlDialect::spark),
                             .with_shares = GENERATE(false, true),
                             .is_typed = true};
    std::vector<RuleSet> models = models_without_dates();
    models.push_back(boolean_case(Growth::bushy, 300).model);
    if (options.dialect == SqlDialect::spark)
        std::ranges::move(models_on_dates(), std::back_inserter(models));
    for (const RuleSet& model : models) {
        const std::string sql = statement_for(model, options);
        CHECK_THAT(sql.substr(sql.find("\nSELECT") + 1), !has("CAST") && !has("TRIM") && !has("LOWER") &&
                                                             !has("REPLACE") && !has("'?'") && !has("JOIN"));
        if (!model.linear && !has_term(model)) CHECK_THAT(sql, !has("COALESCE"));
    }
}

TEST_CASE("the typed form casts only the digits of a date that it must count with") {
    for (const RuleSet& model : models_on_dates()) {
        const std::string sql = statement_for(model, {.is_typed = true});
        CHECK_THAT(sql, has("CAST(SUBSTR(t, ") && !has("TRIM"));
    }
}

TEST_CASE("the typed form reads a month, an hour and a moment without a subquery") {
    const auto [rows, test, cells] = GENERATE(Catch::Generators::table<std::string, std::string, std::string>(
        {{"2024-01-01 08:00,a / 2024-01-01 09:00,b / 2024-01-08 08:00,a / 2024-01-08 09:00,b",
          "SUBSTR(CAST(t AS CHAR(19)), 12, 2) <= '08'", "('2030-05-05'), ('2030-05-05 09:00:00')"},
         {"2023-01-02,a / 2023-02-06,b / 2024-01-01,a / 2024-02-05,b",
          "SUBSTR(CAST(t AS CHAR(19)), 6, 2) = '01'", "('2030-01-31 23:59:59'), ('2030-02-01')"},
         {"2024-01-01,a / 2024-01-08,a / 2024-01-09,a / 2024-01-10,a / 2024-01-11,b / 2024-01-15,b",
          "t < '2024-01-11'", "('2024-01-10 23:59:59.5'), ('2024-01-11')"}}));
    const std::string sql = sql_after_training("t,y / " + rows, "--dates t", "--typed");
    CHECK_THAT(sql, has(test) && !has("FROM ("));
    const std::string script =
        fmt::format("CREATE TABLE data (t TIMESTAMP); INSERT INTO data VALUES {};\n{}", cells, sql);
    CHECK(output_of("sqlite3 -bail < input | cut -d '|' -f 2", script) == "a\nb\n");
}

TEST_CASE("the typed form reads as if it were written by hand") {
    const std::string rows =
        "sex,age,y / f,5,live x3 / f,12.8,live x3 / m,12.2,live / m,12.8,die x2 / m,,die";
    CHECK_THAT(sql_after_training(rows, "", "--typed"), has("--   number: age\n--   text: sex\n") &&
                                                            has("WHEN sex = 'f' THEN 'live'") &&
                                                            has("WHEN age <= 12.5 THEN 'live'"));
    CHECK_THAT(sql_after_training("paid,y / True,a / False,b", "", "--typed"),
               has("boolean: paid") && has("WHEN paid THEN 'a'") && has("WHEN NOT paid THEN 'b'"));
    CHECK_THAT(sql_after_training("order,y / p,a / q,b", "", "--typed"), has("WHEN data.\"order\" = 'p'"));
}

TEST_CASE("a number has an exponent only if it has more digits than DuckDB reads exactly") {
    CHECK(sql_number(12.5) == "12.5");
    CHECK(sql_number(-0.000123456789012345) == "-0.000123456789012345");
    CHECK(sql_number(0.9999999999999999) == "0.9999999999999999e0");
    CHECK(sql_number(9007199254740994) == "9007199254740994e0");
    CHECK(sql_number(1e21) == "1e+21");
}

TEST_CASE("several outputs keep the table's columns, and its rows in their order") {
    const std::string form = GENERATE("", "--typed");
    const std::string name = GENERATE("data", "answers", "ID3_answers", "clean");
    const std::string sql =
        sql_after_training("answer,y / p,a x3 / q,b", "", fmt::format("--shares --table {} {}", name, form));
    const std::string script = fmt::format(
        "CREATE TABLE {0} (answer); INSERT INTO {0} VALUES ('q'), (NULL), ('p'), ('q');\n"
        "CREATE VIEW scored AS {1} SELECT * FROM scored;",
        name, sql);
    CHECK(output_of("sqlite3 -bail -header < input", script) ==
          "answer|predicted|rule|share_a|share_b\nq|b|2|0.0|1.0\n|a||0.75|0.25\np|a|1|1.0|0.0\nq|b|2|0.0|1."
          "0\n");
}

TEST_CASE("SQLite indexes even a short table of answers") {
    const std::string script =
        "CREATE TABLE data (x);\nEXPLAIN QUERY PLAN " + sql_after_training("x,y / p,a / q,b", "", "--shares");
    CHECK_THAT(output_of("sqlite3 -bail < input", script), has("SEARCH answers USING AUTOMATIC"));
}

TEST_CASE("a column may have the name of anything that the statement works out") {
    ExportCase example = date_list_case();
    const std::string name = GENERATE("when_weekday", "when__parts", "answer", "answers", "rule", "share_a",
                                      "clean", "data", "step", "n");
    example.model.schema.columns[1].name = name;
    for (const CellsAs storage : {CellsAs::text, CellsAs::typed}) {
        CHECK(run_in_sqlite(example, storage) == example.predictions);
        const Details details = details_in_sqlite(example, storage);
        CHECK(std::ranges::equal(details, example.nodes, {},
                                 [](const auto& row) { return static_cast<NodeId>(row.at(0)); }));
    }
}

TEST_CASE("a column may be named for any of SQLite's keywords") {
    const Scratch scratch;
    const Run run = scratch.shell(R"(set -e -o pipefail
        sqlite3 :memory: "SELECT lower(candidate) FROM completion('') WHERE phase = 1" > words
        awk '{ printf "%s,", $0 } END { print "y"
            for (row = 0; row <= NR; ++row) { for (i = 1; i <= NR; ++i) printf "%d,", i == row; print row + 1 } }' words > rows.csv
        id3 regress rows.csv --quiet -o m.json > /dev/null
        for form in '' --typed; do
            id3 show m.json --as sql $form | sqlite3 -bail -csv -cmd '.import rows.csv data' |
                awk -F, '($NF - $(NF - 1)) ^ 2 < 1e-12 { ++right } END { print (right == NR && NR > 100) }'
        done)");
    INFO(run.err);
    CHECK(run.out == "1\n1\n");
}

}  // namespace
}  // namespace id3::test

#include <algorithm>
#include <array>
#include <id3/error.hpp>

#include "render/code/function_body.hpp"
#include "render/code/source_code.hpp"
#include "render/sql/sql.hpp"
#include "support/catch.hpp"
#include "support/export_runners.hpp"
#include "support/tables.hpp"

namespace id3::test {
namespace {

// Names the first row that differs, where comparing the vectors would print thousands.
void check_answers(const ExportCase& example, const Predictions& answers) {
    INFO(example.name);
    REQUIRE(answers.size() == example.rows.size());
    const auto first_wrong_row =
        static_cast<std::size_t>(std::ranges::mismatch(answers, example.predictions).in1 - answers.begin());
    CHECK(first_wrong_row == answers.size());
}

void check_every_language(const ExportCase& example) {
    check_answers(example, run_in_sqlite(example, CellsAs::text));
    check_answers(example, run_in_sqlite(example, CellsAs::typed));
    check_answers(example, run_in_python(example, CellsAs::doubles));
    check_answers(example, run_in_c(example, "cc -x c -std=c99"));
}

// One split of `column`, whose branch i answers classes[i] from rows[i] rows.
RuleSet stump(ColumnInfo column, Split split, std::vector<std::string> classes,
              std::array<RowCount, 2> rows) {
    ClassTreeBuilder builder;
    builder.add(std::vector<ClassCount>{{0, rows[0]}, {1, rows[1]}}, std::move(split));
    for (const ClassId label : {0U, 1U})
        builder.add(std::vector<ClassCount>{{label, rows[label]}}, std::nullopt);
    return model_of({.columns = {std::move(column)}, .target = {.name = "y", .values = std::move(classes)}},
                    std::move(builder).finish());
}

RuleSet number_stump() {
    return stump({.name = "x", .kind = ColumnKind::numeric}, {.kind = SplitKind::threshold, .threshold = 5},
                 {"a", "b"}, {4, 2});
}

std::string sql_of(const RuleSet& model, const SqlOptions& options = {}) {
    return captured([&](Output& out) { write_sql(out, model, options); });
}

TEST_CASE("the export cases cover nested code, and trees too deep and too large for it") {
    const auto any_tree = [](const auto& holds) {
        return std::ranges::any_of(export_cases(), [&](const ExportCase& example) {
            return holds(example.model.shape, fits_nested_ifs(example.model));
        });
    };
    CHECK(any_tree([](const Shape& tree, bool nests) { return nests && tree.rule_count() > 20; }));
    CHECK(any_tree(
        [](const Shape& tree, bool) { return tree.depth() > 100 && tree.tested_columns().size() > 1; }));
    CHECK(any_tree([](const Shape& tree, bool nests) { return tree.depth() < 20 && !nests; }));
}

TEST_CASE("SQLite answers as predict does") {
    const auto storage = GENERATE(CellsAs::text, CellsAs::doubles, CellsAs::nocase_text, CellsAs::typed);
    for (const ExportCase& example : export_cases()) check_answers(example, run_in_sqlite(example, storage));
}

TEST_CASE("Python answers as predict does") {
    const auto storage = GENERATE(CellsAs::text, CellsAs::doubles);
    for (const ExportCase& example : export_cases()) check_answers(example, run_in_python(example, storage));
}

TEST_CASE("C answers as predict does, and compiles as C99 and as C++ with no warning") {
    const std::string compiler = GENERATE("cc -x c -std=c99", "c++ -x c++ -std=c++11");
    for (const ExportCase& example : export_cases()) check_answers(example, run_in_c(example, compiler));
}

TEST_CASE("a real boolean is scored as the word that training saw, in nested and in flat code") {
    const ExportCase nested = boolean_case(Growth::bushy, 300);
    const ExportCase flat = boolean_case(Growth::balanced, 3500);
    REQUIRE(fits_nested_ifs(nested.model));
    REQUIRE_FALSE(fits_nested_ifs(flat.model));
    REQUIRE(flat.model.shape.tested_columns().size() == flat.model.schema.columns.size());
    for (const ExportCase* example : {&nested, &flat}) {
        for (const CellsAs storage : {CellsAs::text, CellsAs::booleans}) {
            check_answers(*example, run_in_sqlite(*example, storage));
            check_answers(*example, run_in_python(*example, storage));
        }
        check_answers(*example, run_in_sqlite(*example, CellsAs::typed));
    }
}

TEST_CASE("quotes, backslashes, markup and a keyword survive every export") {
    const ExportCase example = export_case("pipes",
                                           stump({.name = "class", .values = {"3\" pipe", "it's a\\b"}},
                                                 {.values = {0, 1}}, {"R&D", "<none>"}, {2, 2}),
                                           {{"3\" pipe"}, {"it's a\\b"}});
    REQUIRE(example.predictions == Predictions{"R&D", "<none>"});
    check_every_language(example);
}

TEST_CASE("a missing number that training never saw gets the node's class") {
    const ExportCase example = export_case("no number", number_stump(), {{std::nullopt}, {"5"}, {"9"}});
    REQUIRE(example.predictions == Predictions{"a", "a", "b"});
    check_every_language(example);
}

TEST_CASE("a class longer than C99's longest string is exported") {
    RuleSet model = number_stump();
    model.schema.target.values[1] = std::string(5000, 'b');
    check_every_language(export_case("long class", model, {{"1"}, {"9"}}));
}

TEST_CASE("SQL compares numbers that .import stored as text") {
    const std::string command = R"(printf 'id,x\n1,10\n2,\n3,4.5\n4,?\n' > rows.csv &&)"
                                " sqlite3 :memory: '.import --csv rows.csv data' '.read input'";
    CHECK(output_of(command, sql_of(number_stump())) == "1|10|b\n2||a\n3|4.5|a\n4|?|a\n");
}

TEST_CASE("SQL reads another table, in another schema") {
    const std::string table = "CREATE TABLE [my \"order\"] AS SELECT 9 AS x;\n";
    CHECK(output_of("sqlite3 < input", table + sql_of(number_stump(), {.table = "main.my \"order\""})) ==
          "9|b\n");
    CHECK_THROWS_AS(sql_of(number_stump(), {.table = ""}), Error);
    CHECK_THROWS_AS(sql_of(number_stump(), {.table = "main."}), Error);
}

TEST_CASE("SQL fails on a table that lacks a tested column") {
    const std::string script = "CREATE TABLE data AS SELECT 9 AS z;\n" + sql_of(number_stump());
    CHECK(output_of("sqlite3 < input 2>&1 | grep -c 'no such column: data.x'", script) == "1\n");
}

TEST_CASE("the test of a range keeps both of its bounds") {
    const NumberSyntax syntax{"x", "x is missing", "x is filled", "and", "or", double_literal};
    CHECK(number_test({.test = Test::range, .above = 1}, syntax) == "x > 1.0");
    CHECK(number_test({.test = Test::range, .up_to = 2}, syntax) == "x <= 2.0");
    CHECK(number_test({.test = Test::range, .above = 1, .up_to = 2}, syntax) == "(x > 1.0 and x <= 2.0)");
    CHECK(number_test({.test = Test::range, .above = 1, .up_to = 2, .or_missing = true}, syntax) ==
          "(x > 1.0 and x <= 2.0) or x is missing");
}

TEST_CASE("variables are readable, distinct and no keywords") {
    Schema schema;
    for (const char* name : {"Body mass (g)", "petalWidth", "class", "a b", "a-b", "나이", "2nd"}) {
        schema.columns.push_back({.name = name});
    }
    const Variables expected{{0, "body_mass_g"}, {1, "petal_width"}, {2, "class_"},    {3, "a_b"},
                             {4, "a_b_5"},       {5, "column_6"},    {6, "column_2nd"}};
    CHECK(name_variables(schema, std::vector<ColumnId>{0, 1, 2, 3, 4, 5, 6}, "class def") == expected);
}

TEST_CASE("the cases on dates test every part, in nested code and in a table") {
    for (const ExportCase& example : {date_case(Growth::balanced, 300), date_list_case()})
        CHECK(example.model.shape.tested_columns().size() == example.model.schema.columns.size());
    CHECK_FALSE(fits_nested_ifs(date_case(Growth::lopsided, 200).model));
}

}  // namespace
}  // namespace id3::test

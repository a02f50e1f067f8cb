// An export reads what training read, or says that it cannot.
#include <fmt/format.h>

#include <id3/error.hpp>

#include "support/catch.hpp"
#include "support/export_runners.hpp"
#include "support/scratch.hpp"
#include "support/spelled_cases.hpp"

namespace id3::test {
namespace {

// Holds m.json and its exports. The model has one column, x, and a class of its own for a missing cell.
struct Exported : Scratch {
    explicit Exported(const std::string& rows, const std::string& flags = "") {
        write("rows.csv", table("x|y / " + rows + " / |missing"));
        const Run run =
            shell(fmt::format("set -e; id3 train rows.csv --separator '|' {} -o m.json\n"
                              "for as in python c; do id3 show m.json --as $as > $as; done\n"
                              "id3 show m.json --as sql > sql || test $? = 1",
                              flags));
        INFO(run.err);
        REQUIRE(run.status == 0);
    }

    // Each gives the class, or "stops".
    [[nodiscard]] std::string in_sql(const std::string& value) const {
        if (read("sql").empty()) return "refused";
        write(
            "script",
            fmt::format(
                "CREATE TABLE data AS SELECT {} AS x; CREATE VIEW scored AS {} SELECT predicted FROM scored;",
                value, read("sql")));
        const Run run = shell("sqlite3 -bail < script");
        return run.err.find("integer overflow") != std::string::npos
                   ? "stops"
                   : run.out.substr(0, run.out.find('\n')) + run.err;
    }

    [[nodiscard]] std::string in_python(const std::string& value) const {
        write("script",
              fmt::format(
                  "{}\ntry: print(predict({{'x': {}}}), end='')\n"
                  "except ValueError as error: print('stops' if \"'x'\" in str(error) else error, end='')",
                  read("python"), value));
        const Run run = shell("python3 -I -S -W error script");
        return run.out + run.err;
    }

    [[nodiscard]] std::string in_c(const std::string& text) const {
        write("main.c", read("c") + R"(#include <stdio.h>
            int main(int count, char **words) {
                const struct id3_row row = {words[count - 1]};
                fputs(id3_predict(&row) ? id3_predict(&row) : id3_predict_rule(&row) < 0 ? "stops" : "?", stdout);
            })");
        const Run run = shell(fmt::format("test -e main || cc main.c -o main; ./main '{}'", text));
        return run.out + run.err;
    }
};

TEST_CASE("on its training file in any spelling, every export answers as predict does, or refuses") {
    for (unsigned seed = 0; seed < seeds(2 * spelled_cases); ++seed) {
        const auto& [spellings, tree, line, sql_reads_it] = spelled_case(seed);
        INFO(spellings);
        const Schema& schema = tree.model.schema;
        REQUIRE(schema.sources_of(tree.model.used_columns()).size() == 3);
        REQUIRE(line.model.used_columns().size() == 3);

        CHECK(run_in_python(tree, CellsAs::text) == tree.predictions);
        check_estimates(line, run_in_python(line, CellsAs::text), 0);
        check_estimates(line, run_in_c(line, "cc -x c -std=c99"), 0);
        CHECK(run_in_sqlite(tree, CellsAs::typed) == tree.predictions);
        if (!sql_reads_it) {
            CHECK_THROWS_WITH(run_in_sqlite(tree, CellsAs::text),
                              has("SQL cannot read \"amount\"") || has("SQL cannot read \"day\""));
            continue;
        }
        CHECK(run_in_sqlite(tree, CellsAs::text) == tree.predictions);
        for (const CellsAs storage : {CellsAs::text, CellsAs::doubles})
            check_estimates(line, run_in_sqlite(line, storage), 1e-11);
    }
}

TEST_CASE("the SQL of the sample export gets every row right, as evaluate does") {
    const Scratch scratch;
    const Run run = scratch.shell(fmt::format(R"(set -e
        id3 train '{0}' -t Plan --auto -o m.json > /dev/null
        sed -n '3,1203p' '{0}' > rows.csv
        echo "CREATE VIEW scored AS $(id3 show m.json --as sql) SELECT sum(predicted = Plan) FROM scored;" |
            sqlite3 -bail -cmd '.import --csv rows.csv data')",
                                              source_path("data/subscriptions.csv")));
    CHECK(run.out == "1200\n");
}

TEST_CASE("a number in a spelling that training lacked is read, or stops the export, and is never missing") {
    const Exported plain("1|low / 2|low / 3000|high / 4000|high");
    for (const std::string cell :
         {"'$4,500.00'", "'4,500'", "'4 500'", "'4500 €'", "'４５００'", "'4500,5'", "'>4500'", "'4500 p'"}) {
        CAPTURE(cell);
        CHECK(plain.in_sql(cell) == "stops");
        CHECK(plain.in_python(cell) == "high");
    }
    for (const std::string cell : {"'12 apples'", "'1.2.3'", "'5e'", "'e5'"}) {
        CAPTURE(cell);
        CHECK(plain.in_sql(cell) == "stops");
        CHECK(plain.in_python(cell) == "stops");
    }
    for (const std::string cell : {"'5-'", "'$(5)'", "'£-'"}) {
        CAPTURE(cell);
        CHECK(plain.in_sql(cell) == "stops");
        CHECK(plain.in_python(cell) == "low");
    }
    for (const std::string cell : {"'NA'", "' ? '", "'unknown'", "'-'", "''"}) {
        CAPTURE(cell);
        CHECK(plain.in_sql(cell) == "missing");
        CHECK(plain.in_python(cell) == "missing");
    }
    const Exported dollars("$1|low / $2|low / $300|high / $400|high");
    CHECK(dollars.in_sql("'$1,200.50'") == "high");
    for (const std::string cell : {"'1,5'", "'0,297'", "'1234,567'", "'1,2,3'", "'€5'"})
        CHECK(dollars.in_sql(cell) == "stops");
    CHECK(dollars.in_python("'€5'") == "stops");
    CHECK(dollars.in_python("'USD 500'") == "high");
    CHECK(dollars.in_sql("' $ -  '") == "low");
    CHECK(dollars.in_python("' $ -  '") == "low");
}

TEST_CASE("a number in another unit, or a fraction among percentages, stops an export") {
    const Exported lengths("1.5 mm|low / 2 mm|low / 30 mm|high / 40 mm|high");
    const Exported rates("10%|low / 20%|low / 70%|high / 80%|high");
    const auto [model, cell, label] =
        GENERATE_REF(Catch::Generators::table<const Exported*, std::string, std::string>({
            {&lengths, "'35 mm'", "high"},
            {&lengths, "'35'", "high"},
            {&lengths, "'3.5 cm'", "stops"},
            {&lengths, "'35 s'", "stops"},
            {&rates, "'0.75'", "stops"},
            {&rates, "'75'", "high"},
            {&rates, "'0.75%'", "low"},
            {&rates, "0.75", "low"},
            {&rates, "'0'", "low"},
        }));
    CAPTURE(cell);
    CHECK(model->in_sql(cell) == label);
    CHECK(model->in_python(cell) == label);
}

TEST_CASE("a code that training took for no value is missing in every export") {
    const Exported ages("20|low x2 / 30|low x2 / 60|high x2 / 70|high x2 / 999|missing x2");
    CHECK(ages.in_sql("'999.0'") == "missing");
    CHECK(ages.in_python("999") == "missing");
    CHECK(ages.in_sql("998") == "high");
    const Run run = ages.shell(R"(set -e
        echo 'int main(void) { struct id3_row row = {999}; return *id3_predict(&row) != 109; }' | cat c - > main.c
        cc main.c && ./a.out
        (echo 'CREATE TABLE data AS SELECT 999 AS x;'; id3 show m.json --as sql --typed) | sqlite3 -bail)");
    CHECK(run.status == 0);
    CHECK(run.out == "999|missing\n");
}

TEST_CASE("Python reads dates that are counts, and C and SQL refuse them") {
    const auto [pattern, cell] = GENERATE(std::pair<std::string, std::string>{"excel", "45400"},
                                          std::pair<std::string, std::string>{"%s", "1900000000"});
    const Scratch scratch;
    scratch.write("t.csv", table("x,y / 100,old / " + cell + ",new"));
    const Run run = scratch.shell(
        fmt::format("id3 train t.csv --date-format x={} -o m.json > /dev/null\n"
                    "(id3 show m.json --as python; echo 'print(predict(dict(x={})))') | python3\n"
                    "id3 show m.json --as c; id3 show m.json --as sql",
                    pattern, cell));
    CHECK(run.out == "new\n");
    CHECK_THAT(run.err, has("C cannot read") && has("SQL cannot read"));
}

TEST_CASE("the exports keep a column's century, its zone and its format") {
    const auto [rows, flags, cell, sql, others] =
        GENERATE(Catch::Generators::table<std::string, std::string, std::string, std::string, std::string>({
            {"14/03/48|old / 30/11/61|old / 19/05/99|new / 21/06/03|new", "", "20/04/50", "old", "old"},
            {"14/03/48|old / 30/11/61|old / 19/05/99|new / 21/06/03|new", "", "20/04/15", "new", "new"},
            {"1948-03-14|old / 1961-11-30|old / 1999-05-19|new", "", "20/04/50", "stops", "old"},
            {"2024-05-01T09:00Z|old / 2024-05-01T15:00Z|new", "", "2024-05-01T18:00+09:00", "old", "old"},
            {"2024-05-01T09:00Z|old / 2024-05-01T15:00Z|new", "", "2024-05-01 08:00:00 -0530", "new", "new"},
            {"2024-05-01T09:00Z|old / 2024-05-01T15:00Z|new", "", "2024-05-01 9:00 AM EST", "stops", "new"},
            {"2024-05-01T09:00+09:00|old / 2024-05-01T15:00+09:00|new", "", "2024-05-01 05:00 UTC", "new",
             "new"},
            {"2024-05-01T09:00+09:00|old / 2024-05-01T15:00+09:00|new", "", "2024-05-01 10:00", "old", "old"},
            {"23-11-01|old / 23-11-25|old / 24-01-05|new", "--date-order ymd", "24-03-05", "new", "new"},
            {"2023-25-11|old / 2024-05-01|new", "--date-format %Y-%d-%m", "2024-13-01", "new", "new"},
            {"day 25 of 11, 2023|old / day 5 of 1, 2024|new", "--date-format 'day %d of %m, %Y'",
             "day 3 of 4, 2024", "refused", "new"},
        }));
    CAPTURE(rows, cell);
    const Exported dates(rows, "--dates x " + flags);
    CHECK(dates.in_sql("'" + cell + "'") == sql);
    CHECK(dates.in_python("'" + cell + "'") == others);
    CHECK(dates.in_c(cell) == others);
}

TEST_CASE("a stray cell of training is in neither the model nor its SQL, and counts as missing there") {
    const Exported stray("1|low x5 / 2|low x5 / 3000|high x5 / 4000|high x5 / 555-0100 ask for Ann|missing",
                         "--numeric x");
    for (const std::string file : {"m.json", "sql", "python", "c"})
        CHECK_THAT(stray.read(file), !has("Ann") && !has("555"));
    CHECK(stray.in_sql("'555-0100 ask for Ann'") == "missing");
    CHECK(stray.in_python("'555-0100 ask for Ann'") == "missing");
    CHECK(stray.in_sql("'$4,500.00'") == "stops");
}

TEST_CASE("beside decimal commas, a real number is itself, and its text may be thousands") {
    const Exported grouped("1,5|low / 2,5|low / 1.250|high / 2.400,5|high");
    CHECK(grouped.in_sql("2.125") == "low");
    CHECK(grouped.in_sql("-2.125") == "low");
    CHECK(grouped.in_python("2.125") == "low");
    CHECK(grouped.in_sql("'2.125'") == "high");
    CHECK(grouped.in_python("'2.125'") == "high");

    const Exported ungrouped("1,5|low / 2,5|low / 1250|high / 2400,5|high");
    CHECK(ungrouped.in_sql("2.125") == "low");
    CHECK(ungrouped.in_sql("'2.5'") == "low");
    CHECK(ungrouped.in_sql("'2.125'") == "stops");
    CHECK(ungrouped.in_python("'2.125'") == "stops");
}

TEST_CASE("a date in a spelling that training lacked is read, or stops the export, and is never missing") {
    const Exported iso("2024-01-01|old / 2024-01-08|old / 2024-01-15|new / 2024-01-22|new", "--dates x");
    const auto [cell, sql, others] =
        GENERATE(Catch::Generators::table<std::string, std::string, std::string>({
            {"25/12/2024", "stops", "new"},
            {"Sept 3, 2021, 2 pm", "stops", "old"},
            {"03/04/2024", "stops", "stops"},
            {"2024-02-30", "stops", "stops"},
            {"1.2.10", "stops", "stops"},
            {"2024-03-01 noon", "stops", "stops"},
            {" 2024-03-01 ", "new", "new"},
            {"soon", "missing", "missing"},
        }));
    CAPTURE(cell);
    CHECK(iso.in_sql("'" + cell + "'") == sql);
    CHECK(iso.in_python("'" + cell + "'") == others);
    CHECK(iso.in_c(cell) == others);
}

TEST_CASE("a day-first model stops its exports at a date with the month first") {
    const Exported day_first("01/01/2024|old / 08/01/2024|old / 15/01/2024|new / 22/01/2024|new",
                             "--dates x");
    CHECK(day_first.in_sql("'2/3/2024 9:05'") == "stops");
    CHECK(day_first.in_sql("'2/3/2024'") == "new");
    CHECK(day_first.in_sql("'09/25/2024'") == "stops");
    CHECK(day_first.in_python("'09/25/2024'") == "stops");
    CHECK(day_first.in_c("09/25/2024") == "stops");
}

TEST_CASE("SQL and C match a category as predict does") {
    const Exported merged("Été|a x2 / ÉTÉ|a / gold|b x2 / gold.|b / other|else x9");
    for (const auto& [cell, label] :
         {std::pair<std::string, std::string>{"ÉTÉ", "a"}, {"gold.", "b"}, {"Été.", "a"}}) {
        CHECK(merged.in_sql("'" + cell + "'") == label);
        CHECK(merged.in_python("'" + cell + "'") == label);
        CHECK(merged.in_c(cell) == label);
    }
    const Exported firms("Acme Inc.|a / Bolt|b / other|else x9");
    for (const auto& [cell, label] : {std::pair<std::string, std::string>{"acme inc", "a"}, {"Bolt.", "b"}}) {
        CHECK(firms.in_sql("'" + cell + "'") == label);
        CHECK(firms.in_python("'" + cell + "'") == label);
        CHECK(firms.in_c(cell) == label);
    }
    const Exported codes("gold|a / 7|b / 0117|c / other|else x3");
    for (const auto& [cell, label] : std::vector<std::pair<std::string, std::string>>{{" GOLD ", "a"},
                                                                                      {"7.0", "b"},
                                                                                      {"117", "c"},
                                                                                      {" ? ", "missing"},
                                                                                      {"gol", "else"},
                                                                                      {"golden", "else"}}) {
        CAPTURE(cell);
        CHECK(codes.in_sql("'" + cell + "'") == label);
        CHECK(codes.in_c(cell) == label);
    }
}

}  // namespace
}  // namespace id3::test

#include <fmt/format.h>

#include "support/catch.hpp"
#include "support/export_runners.hpp"
#include "support/scratch.hpp"

namespace id3::test {
namespace {

// Has the real binary score rows.csv, and runs the SQL on it as sqlite3 imports it: all text.
void check_imported_sql(const Scratch& scratch, const std::string& options) {
    const Run run =
        scratch.shell("set -e -o pipefail\nid3 regress rows.csv --quiet -o model.json " + options +
                      R"( > /dev/null
id3 show model.json --as c | cc -x c -std=c99 -Wall -Wextra -Wpedantic -Werror -fsyntax-only -
id3 show model.json --as python | python3 -I -S
id3 show model.json --as sql | sqlite3 -bail -csv -cmd '.import rows.csv data' | sed 's/.*,//' > exported
id3 predict model.json rows.csv --quiet | tail -n +2 | sed 's/.*,//' | paste - exported |
    awk 'NF != 2 || ($1 - $2) ^ 2 > 1e-16 { print } END { if (NR == 0) print "no rows" }')");
    CHECK(run.err.empty());
    CHECK(run.out.empty());
    CHECK(run.status == 0);
}

TEST_CASE("every export of a linear model estimates as predict does") {
    const unsigned degree = GENERATE(1U, 3U);
    const NumberCase example = linear_case(degree, degree);
    check_every_language(example);
}

TEST_CASE("a linear model's exports read real booleans") {
    const NumberCase example = linear_boolean_case();
    check_every_language(example);
    check_estimates(example, run_in_sqlite(example, CellsAs::booleans), 1e-12);
    check_estimates(example, run_in_python(example, CellsAs::booleans), 0);
}

TEST_CASE("a linear model's SQL tells a from A in a NOCASE column") {
    const NumberCase example = linear_twin_values_case();
    check_estimates(example, run_in_sqlite(example, CellsAs::nocase_text), 1e-12);
}

TEST_CASE("the exports of a model with no column, or with no effect from one, still run") {
    const Scratch scratch;
    scratch.write("rows.csv", table(GENERATE("x,y / 1,2 / 1,4", "k,y / a,1 / a,3 / b,1 / b,3")));
    check_imported_sql(scratch, "");
}

TEST_CASE("the exports stay accurate where the raw polynomial would cancel") {
    std::string rows = "year,y\n";
    for (int year = 1990; year < 2025; ++year) rows += fmt::format("{},{}\n", year, year * year % 17);
    const Scratch scratch;
    scratch.write("rows.csv", rows);
    check_imported_sql(scratch, "--degree 10");
}

TEST_CASE("SQL adds up many columns in groups") {
    constexpr unsigned columns = 60;
    std::string rows;
    for (unsigned column = 0; column < columns; ++column) rows += fmt::format("x{},", column);
    rows += "y\n";
    for (unsigned row = 0; row < 2 * columns; ++row) {
        for (unsigned column = 0; column < columns; ++column) rows += row == column ? "1," : "0,";
        rows += fmt::format("{}\n", row);
    }
    const Scratch scratch;
    scratch.write("rows.csv", rows);
    check_imported_sql(scratch, "");
    CHECK_THAT(scratch.shell("id3 show model.json --as sql").out, has(") + ("));
}

}  // namespace
}  // namespace id3::test

#include <fmt/format.h>

#include <cmath>

#include "support/catch.hpp"
#include "support/scratch.hpp"

namespace id3::test {
namespace {

constexpr std::string_view three_point_table = "x,y / 1,2 / 2,6 / 3,4";

// y = 10 + 2x, less 5 for blue and plus 3 for green.
constexpr std::string_view colour_table =
    "x,colour,y / 1,red,12 / 2,red,14 / 6,red,22 / 1,blue,7 / 3,blue,11 / 5,green,23";

// Fits the table, and saves model.json.
Run run_regress(const Scratch& scratch, std::string_view shorthand, const std::string& options = "") {
    scratch.write("rows.csv", table(shorthand));
    return scratch.shell("id3 regress rows.csv -o model.json " + options);
}

std::string noisy_parabola(int rows) {
    std::string text = "x,y";
    for (int i = 0; i < rows; ++i) {
        const double x = 10.0 * i / rows;
        text += fmt::format(" / {},{}", x, x * x + 5 * std::sin(1.0 * i * i));
    }
    return text;
}

void check_regress_refusal(const Run& run, int status, const std::string& message) {
    CHECK(run.status == status);
    CHECK(run.out.empty());
    CHECK_THAT(run.err, has(message));
}

TEST_CASE("a date is one term, so twelve months are enough for a line") {
    const auto [options, terms] = GENERATE(std::pair{"", 2U}, std::pair{"--cv 4 --holdout 25% --steps", 2U},
                                           std::pair{"--degree 3 --cv 12", 4U});
    std::string rows = "month,y";
    for (int month = 1; month <= 12; ++month)
        rows += fmt::format(" / 2024-{:02}-01,{}", month, 10 * month + month % 3);
    const Scratch scratch;
    CHECK(run_regress(scratch, rows, std::string("--dates month --json ") + options)
              .json()["coefficients"]
              .size() == terms);
    check_regress_refusal(run_regress(scratch, rows, "--dates month --degree 12"), 1,
                          "(13, with the intercept) than rows (12); add rows, or lower --degree");
}

TEST_CASE("three points give the intercept 2 and the slope 1, and show says the same") {
    const Scratch scratch;
    const Run run = run_regress(scratch, three_point_table);
    CHECK(run.err.empty());
    CHECK(run.out == R"(y from 1 column, 3 rows

y = 2 + 1 * x

term       estimate  std. error
intercept         2     3.74166
x                 1     1.73205

R² 0.250000 and RMSE 1.414214 on the training rows
)");
    CHECK(scratch.shell("id3 show model.json").out == run.out);
    CHECK(scratch.shell("id3 show model.json --json").out ==
          run_regress(scratch, three_point_table, "--json").out);
}

TEST_CASE("the steps are those of a hand calculation") {
    const Scratch scratch;
    CHECK_THAT(run_regress(scratch, three_point_table, "--steps").out, has(R"(XᵀX
             intercept   x
  intercept          3   6
  x                  6  14

XᵀY
  intercept  12
  x          26

(XᵀX)⁻¹
             intercept    x
  intercept  2.3333333   -1
  x                 -1  0.5

θ = (XᵀX)⁻¹XᵀY
  intercept  2
  x          1
)"));
    CHECK(run_regress(scratch, three_point_table, "--steps --json").json()["steps"]["xty"] ==
          nlohmann::json{12, 26});
}

TEST_CASE("a column that depends on others is named and dropped, and predict does not need it") {
    const Scratch scratch;
    const Run run = run_regress(scratch, "a,b,y / 1,2,3 / 2,4,5 / 3,6,7 / 4,8,9");
    CHECK_THAT(run.out, has("y = 1 + 2 * a\n"));
    CHECK_THAT(run.err, has("left out \"b\", which depends on other columns"));
    CHECK(scratch.shell("printf 'a\\n5\\n' | id3 predict model.json -").out == "a,predicted\n5,11\n");
}

TEST_CASE("constant columns, and powers that add nothing, are named and dropped") {
    const Scratch scratch;
    const Run run = run_regress(scratch, "c,k,on,y / 0.1,z,0,1 x4 / 0.1,z,1,3 x4", "--degree 3");
    CHECK_THAT(run.out, has("y = 1 + 2 * on\n"));
    CHECK_THAT(run.err,
               has("\"c\", which is constant") && has("\"k\", which is constant") && has("\"on^2\""));
}

TEST_CASE("a column far from zero keeps its slope, and the equation the digits that it needs") {
    const Scratch scratch;
    CHECK_THAT(run_regress(scratch, "x,y / 1000000001,1 / 1000000002,2 / 1000000003,3").out,
               has("y = -1000000000 + 1 * x\n"));
    CHECK_THAT(run_regress(scratch, "x,y / 1000000001,8 / 1000000002,9 / 1000000003,10").out,
               has("y = -999999993 + 1 * x\n"));
}

TEST_CASE("a tiny coefficient is not shown as 0") {
    const Scratch scratch;
    CHECK_THAT(run_regress(scratch, "x,y / 1e12,2 / 2e12,6 / 3e12,4").out, has("y = 2 + 1e-12 * x\n"));
}

TEST_CASE("a category is measured against the commonest value, which also stands in for others") {
    const Scratch scratch;
    const Run run = run_regress(scratch, colour_table);
    CHECK_THAT(run.out, has("y = 10 + 2 * x - 5 * [colour = blue] + 3 * [colour = green]\n") &&
                            has("against the reference red"));
    const Run unseen = scratch.shell("id3 predict model.json --x 4 --colour pink");
    CHECK(unseen.out == "18\n");
    CHECK_THAT(unseen.err, has("1 new value took the reference, \"red\""));

    scratch.write("new.csv", table("colour,x / green,? / ?,1"));
    const Run scored = scratch.shell("id3 predict model.json new.csv");
    CHECK(scored.out == "colour,x,predicted\ngreen,?,19\n?,1,12\n");
    CHECK_THAT(scored.err, has("in \"x\", 1 missing value took the training mean, 3") &&
                               has("in \"colour\", 1 missing value took the reference"));
    CHECK(scratch.shell("id3 predict model.json new.csv --json").out ==
          "{\"line\": 2, \"predicted\": 19}\n{\"line\": 3, \"predicted\": 12}\n");
}

TEST_CASE("a missing number in training takes the mean") {
    const Scratch scratch;
    const Run run = run_regress(scratch, "x,y / 1,2 / ?,6 / 3,4");
    CHECK_THAT(run.out, has("y = 2 + 1 * x\n"));
    CHECK_THAT(run.err, has("rows.csv: in \"x\", 1 missing value took the training mean, 2"));
}

TEST_CASE("--why gives what each column adds") {
    const Scratch scratch;
    run_regress(scratch, colour_table);
    CHECK(scratch.shell("id3 predict model.json --x 4 --colour blue --why").out == R"(13
Base           16  for a row of means and references
x = 4          +2  against the mean 3
colour = blue  -5  against the reference red
)");
    const auto json = scratch.shell("id3 predict model.json --x 4 --colour blue --why --json").json();
    CHECK(json["predicted"] == 13);
    CHECK(json["contributions"][1]["amount"] == -5);
}

TEST_CASE("evaluate and --test give the errors beside those of the training mean") {
    const Scratch scratch;
    // The model misses by 1 and 7, the training mean of 4 by 3 and 11, and the file's own mean by 4 and 4.
    scratch.write("test.csv", table("y,x / 7,4 / 15,6 / NA,1"));
    const auto tested = run_regress(scratch, three_point_table, "--test test.csv --json").json()["test"];
    const Run run = scratch.shell("id3 evaluate model.json test.csv --json");
    CHECK(run.json() == tested);
    CHECK_THAT(run.err, has("skipped 1 row"));
    CHECK(tested["rows"] == 2);
    CHECK(tested["rmse"] == 5);
    CHECK(tested["mae"] == 4);
    CHECK(tested["r2"] == 1 - 50.0 / 32);
    CHECK(tested["baseline"]["mae"] == 7);
    CHECK_THAT(scratch.shell("id3 evaluate model.json test.csv").out,
               has("always answering the training mean"));

    const Run single = scratch.shell("printf 'x,y\\n9,4\\n' | id3 evaluate model.json - --json");
    CHECK(single.json()["r2"].is_null());
    CHECK_THAT(single.err, has("no better"));
}

TEST_CASE("the table of degrees shows overfitting") {
    const Scratch scratch;
    const auto degrees =
        run_regress(scratch, noisy_parabola(20), "--degree 9 --cv 5 --test - --json < rows.csv")
            .json()["degrees"];
    REQUIRE(degrees.size() == 9);
    CHECK(degrees[8]["training_rmse"] < degrees[1]["training_rmse"]);
    CHECK(degrees[8]["cv_rmse"] > degrees[1]["cv_rmse"]);
    CHECK(degrees[0]["cv_rmse"] > degrees[1]["cv_rmse"]);
    for (const auto& trial : degrees)
        CHECK_THAT(trial["test_rmse"].get<double>(), WithinRel(trial["training_rmse"].get<double>(), 1e-10));
    CHECK_THAT(scratch.shell("id3 regress rows.csv --degree 3 --cv 5").out,
               has("RMSE by degree") && has("← least"));
}

TEST_CASE("as many terms as rows fit exactly, with a warning and no standard errors") {
    const Scratch scratch;
    const Run run = run_regress(scratch, three_point_table, "--degree 2 --json");
    CHECK_THAT(run.err, has("as many terms as rows"));
    const auto square = run.json()["coefficients"][2];
    CHECK(square["term"] == "x^2");
    CHECK(square["estimate"] == -3);
    CHECK(square["std_error"].is_null());
    check_regress_refusal(scratch.shell("id3 predict model.json --x 1e300"), 1, "too large");
    CHECK(scratch.shell("printf 'x\\n1e300\\n' | id3 predict model.json -").out == "x,predicted\n1e300,\n");
}

TEST_CASE("data that cannot be fitted gets a clear message") {
    const Scratch scratch;
    check_regress_refusal(run_regress(scratch, three_point_table, "--degree 3"), 1,
                          "more terms (4, with the intercept) than rows (3)");
    check_regress_refusal(run_regress(scratch, three_point_table, "--degree 2 --cv 3"), 1,
                          "--cv leaves more terms");
    check_regress_refusal(run_regress(scratch, "x,y / 1,5 / 2,5 / 3,5"), 1, "\"y\" is constant");
    check_regress_refusal(run_regress(scratch, "x,y / 1,a / 2,b / 3,a"), 1, "\"y\" is text");
    check_regress_refusal(run_regress(scratch, "x,y / -1.7e308,1 / 0,2 / 1.7e308,4"), 1, "too far apart");
}

TEST_CASE("options that cannot apply to a regression are errors") {
    const Scratch scratch;
    check_regress_refusal(run_regress(scratch, three_point_table, "--degree 0"), 2, "--degree");
    check_regress_refusal(run_regress(scratch, three_point_table, "--seed 2"), 2, "--seed");
    check_regress_refusal(run_regress(scratch, three_point_table, "--plot fit.png"), 2, ".svg");
    check_regress_refusal(run_regress(scratch, three_point_table, "--plot rows.csv"), 2, "overwrite");
    check_regress_refusal(run_regress(scratch, colour_table, "--ignore x --degree 2"), 2, "numeric columns");
    check_regress_refusal(run_regress(scratch, noisy_parabola(40), "--degree 16 --steps"), 2,
                          "--steps shows up to 16");
    run_regress(scratch, three_point_table);
    check_regress_refusal(scratch.shell("id3 show model.json --as svg"), 2, "--plot");
    check_regress_refusal(scratch.shell("id3 predict model.json rows.csv --verbatim"), 2, "--verbatim");
}

TEST_CASE("the plot shows the curve for one column, and predicted against actual for several") {
    const Scratch scratch;
    const Run run = run_regress(scratch, "<a>&\x1b,y / 1,2 / 2,6 / 3,4", "--plot fit.svg");
    CHECK(run.out.find('\x1b') == std::string::npos);
    CHECK(scratch.shell("xmllint --noout fit.svg && grep -c '<circle' fit.svg").out == "3\n");
    CHECK_THAT(scratch.read("fit.svg"), has("y against &lt;a&gt;&amp;"));
    run_regress(scratch, colour_table, "--plot fit.svg");
    CHECK_THAT(scratch.read("fit.svg"), has("predicted against actual"));
}

TEST_CASE("a value far outside the training range gets a note, and one just beyond it does not") {
    const Scratch scratch;
    run_regress(scratch, colour_table);
    CHECK(scratch.shell("id3 predict model.json --colour red --x 7").err.empty());
    CHECK_THAT(scratch.shell("id3 predict model.json --colour red --x 60").err,
               has(R"(in "x", 1 value fell far outside the training range, 1 to 6)"));
    CHECK(scratch.shell("id3 predict model.json --x '' --colour ''").err ==
          "note: \"x\" and \"colour\" are missing, so each took its training mean or its reference\n");
}

TEST_CASE("an estimate that overflows in evaluation is an error, and no figure") {
    const Scratch scratch;
    run_regress(scratch, noisy_parabola(20), "--degree 2");
    const Run run = scratch.id3({"evaluate", "model.json", scratch.write("far.csv", table("x,y / 1e200,1"))});
    CHECK(run.status == 1);
    CHECK_THAT(run.err, has("too large"));
}

TEST_CASE("a large table gives a small plot, and the same bytes on any number of threads") {
    const Scratch scratch;
    const std::string options = "--degree 2 --cv 3 --test rows.csv --json --plot fit.svg --threads ";
    const Run alone = run_regress(scratch, noisy_parabola(60'000), options + "1");
    REQUIRE(alone.status == 0);
    const std::string plot = scratch.read("fit.svg");
    CHECK(plot.size() < 150'000);
    CHECK(scratch.shell("id3 regress rows.csv " + options + "4").out == alone.out);
    CHECK(scratch.read("fit.svg") == plot);
}

}  // namespace
}  // namespace id3::test

#include <fmt/ranges.h>

#include "support/catch.hpp"
#include "support/scratch.hpp"
#include "support/tables.hpp"

namespace id3::test {
namespace {

// Numbers may differ by rounding. `unit` is what the second's weights were multiplied by.
void check_same_figures(const nlohmann::json& first, const nlohmann::json& second, double unit = 1) {
    const nlohmann::json expected = first.flatten();
    const nlohmann::json found = second.flatten();
    REQUIRE(found.size() == expected.size());
    for (const auto& item : expected.items()) {
        const nlohmann::json& own = found.at(item.key());
        const double scale = item.key().ends_with("weight") ? unit : 1;
        if (own == item.value() && scale == 1) continue;
        INFO(item.key());
        REQUIRE(own.is_number());
        const double wanted = item.value();
        REQUIRE_THAT(own.get<double>() / scale, WithinAbs(wanted, 1e-9 * (1 + std::abs(wanted))));
    }
}

// With a numeric target.
std::string regression_csv(unsigned seed) {
    unsigned row = 0;
    return with_column(random_csv(seed, {.rows = 60, .categorical_columns = 1, .numeric_columns = 2}),
                       "amount", [&] { return std::to_string((++row * 2654435761U >> 8) % 100); });
}

}  // namespace

TEST_CASE("--frequency gives the model and the figures of the file with its rows repeated") {
    const Scratch scratch;
    const std::vector<std::string> criterion_flags{"gain", "gain-ratio", "gini"};
    const std::vector<std::string> prunings{"--steps --max-depth 2",
                                            "--prune pessimistic",
                                            "--prune none --max-rules 5",
                                            "--prune reduced-error --validation $file",
                                            "--min-rows 4",
                                            "--cost k0=2.5 --prune pessimistic",
                                            "--positive k1 --prune pessimistic --max-rules 4"};
    for (unsigned seed = 0; seed < seeds(42); ++seed) {
        const Pivot pivot = pivot_of(random_csv(seed, small_shape(seed + 5)), seed);
        scratch.write("counted.csv", pivot.counted);
        scratch.write("repeated.csv", pivot.repeated);
        const std::string command =
            fmt::format("id3 train $file --test - -o m.json --criterion {} --splits {} {}",
                        criterion_flags[seed % 3], seed % 2 == 0 ? "multiway" : "binary", prunings[seed % 7]);
        CAPTURE(seed, command);
        const Run expected =
            scratch.shell(fmt::format("file=repeated.csv; {} < $file && cat m.json", command));
        REQUIRE(expected.status == 0);
        CHECK(scratch
                  .shell(fmt::format("file=counted.csv; {} --frequency n < $file && grep -v frequency m.json",
                                     command))
                  .out == expected.out);
    }
}

TEST_CASE("--frequency gives the regression of the file with its rows repeated") {
    const Scratch scratch;
    for (unsigned seed = 0; seed < 6; ++seed) {
        const Pivot pivot = pivot_of(regression_csv(seed), seed);
        scratch.write("counted.csv", pivot.counted);
        scratch.write("repeated.csv", pivot.repeated);
        const std::string command =
            fmt::format("id3 regress $file --test $file --steps --json --degree {}", 1 + seed % 2);
        CAPTURE(seed);
        check_same_figures(scratch.shell("file=repeated.csv; " + command).json(),
                           scratch.shell("file=counted.csv; " + command + " --frequency n").json());
    }
}

TEST_CASE("multiplying all weights by one number changes nothing") {
    const Scratch scratch;
    const std::vector<std::string> commands{
        "train --criterion gain-ratio",        "train --criterion gini --splits binary",
        "train --auto --holdout 0.3",          "train --prune cost-complexity --cv 3",
        "train --prune reduced-error",         "train --auto --positive k1 --max-rules 4",
        "train --cost balanced --max-rules 6", "regress --cv 3 --holdout 20%",
        "train --rule-list --cost k1=3",       "train --rule-list --positive k1"};
    const std::vector<double> units{0.1, 7, 1e-200, 3e200, 1.0 / 3};
    for (unsigned seed = 0; seed < seeds(30); ++seed) {
        const std::string& command = commands[seed % commands.size()];
        const std::string csv =
            command.starts_with("regress") ? regression_csv(seed) : random_csv(seed, small_shape(seed + 4));
        const auto result = [&](double unit) {
            scratch.write("t.csv", with_weights(csv, seed, unit));
            return scratch.shell(fmt::format("id3 {} t.csv --weight w --json", command)).json();
        };
        CAPTURE(seed, command);
        check_same_figures(result(1), result(units[seed % units.size()]), units[seed % units.size()]);
    }
}

TEST_CASE("shares go by weight, while counts, --min-rows and the evidence go by rows") {
    const Scratch scratch;
    scratch.write("t.csv", table("x,y,w / p,a,1 x3 / p,b,9 / q,a,2 x2"));
    const auto result = scratch.shell("id3 train t.csv --weight w --test t.csv --json").json();
    const auto& rule = result["rules"][0];
    CHECK(rule["class"] == "b");
    CHECK((rule["rows"] == 4 && rule["correct"] == 1 && rule["weight"] == 12));
    CHECK(rule["shares"] == nlohmann::json{{"a", 0.25}, {"b", 0.75}});
    CHECK((result["test"]["correct"] == 3 && result["test"]["accuracy"] == 13.0 / 16 &&
           result["test"]["baseline"] == 9.0 / 16));
    CHECK(scratch.shell("id3 train t.csv --weight w --min-rows 3 --json").json()["rules"].size() == 1);

    // Four rows are weak evidence, however much they weigh.
    scratch.write("u.csv", table("x,y,w / p,a,1000 x2 / q,b,1100 / q,a,1000"));
    CHECK(scratch.shell("id3 train u.csv --weight w --prune pessimistic --json").json()["rules"].size() == 1);
    CHECK(scratch.shell("id3 train u.csv --frequency w --prune pessimistic --json").json()["rules"].size() ==
          2);
}

// By hand: the weighted mean of x is 1.25, Sxx = 2.75, Sxy = 3.75, and the residuals are -6/11, 12/11 and
// -3/11. Each times its weight and its x less the mean, they are 7.5/11, -3/11 and -4.5/11.
TEST_CASE("weighted least squares has the textbook's coefficients, and sandwich errors") {
    const Scratch scratch;
    scratch.write("t.csv", table("x,y,w / 0,0,1 / 1,3,1 / 2,3,2"));
    const auto slope = scratch.shell("id3 regress t.csv --weight w --json").json()["coefficients"][1];
    CHECK_THAT(slope["estimate"].get<double>(), WithinAbs(15.0 / 11, 1e-14));
    CHECK_THAT(slope["std_error"].get<double>(), WithinAbs(std::sqrt(3 * 85.5) / 11 / 2.75, 1e-14));
}

TEST_CASE("a row of 0 offers no threshold, value, class or type") {
    const Scratch scratch;
    scratch.write("t.csv", table("x,c,y,w / 1,p,a,1 / 2,r,z,0 / word,r,z,0 / 9,p,b,1"));
    const std::string flag = GENERATE("--frequency", "--weight");
    const auto result = scratch.id3({"train", "t.csv", flag, "w", "--json", "-o", "m.json"}).json();
    CHECK(result["rules"][0]["conditions"][0]["value"] == 5);
    CHECK(result["classes"] == nlohmann::json{"a", "b"});
    CHECK(nlohmann::json::parse(scratch.read("m.json"))["columns"][1]["unlisted_values"] == 1);
}

TEST_CASE("four rows that stand for 800,000,000 are tuned, cross-validated and held out") {
    const Scratch scratch;
    scratch.write("t.csv", table("x,y,n / p,a,300000000 / p,b,100000000 / q,a,100000000 / q,b,300000000"));
    const auto result =
        scratch.shell("id3 train t.csv --frequency n --auto --cv 5 --holdout 25% --json").json();
    CHECK((result["rules"].size() == 2 && result["cv"]["rows"] == 600'000'000 &&
           result["test"]["rows"] == 200'000'000));
    CHECK_THAT(result["test"]["accuracy"].get<double>(), WithinAbs(0.75, 2e-4));
}

TEST_CASE("evaluate takes the model's column if the file has it, and says what it did") {
    const Scratch scratch;
    scratch.write("t.csv", table("x,y,n / p,a,5 / q,b,2"));
    scratch.write("plain.csv", table("x,y,k / p,a,3 / q,a,1"));
    scratch.shell("id3 train t.csv --frequency n -o m.json");
    const Run counted = scratch.shell("id3 evaluate m.json t.csv --json");
    CHECK(counted.json()["rows"] == 7);
    CHECK_THAT(counted.err, has("took each row's frequency from \"n\""));
    const Run plain = scratch.shell("id3 evaluate m.json plain.csv --json");
    CHECK(plain.json()["rows"] == 2);
    CHECK_THAT(plain.err, has("each row counts once"));
    CHECK(scratch.shell("id3 evaluate m.json plain.csv --weight k --json").json()["accuracy"] == 0.75);
}

TEST_CASE("a column that looks like a count gets a note that names --frequency") {
    const Scratch scratch;
    scratch.write("t.csv", table("x,y,Freq / p,a,5 / p,b,2"));
    CHECK_THAT(scratch.shell("id3 train t.csv -t y").err, has("--frequency"));
    CHECK_THAT(scratch.shell("id3 train t.csv").err, has("--frequency"));
    CHECK_THAT(scratch.shell("id3 train t.csv -t y --ignore Freq").err, !has("--frequency"));
}

TEST_CASE("a pivot table's margins get a warning") {
    const Scratch scratch;
    const auto notes_with = [&](int all) {
        scratch.write("t.csv", table(fmt::format("x,y,n / p,a,5 / All,All,{} / q,b,2", all)));
        return scratch.shell("id3 train t.csv --frequency n").err;
    };
    CHECK_THAT(notes_with(7), has(R"("All" counts for as much as all the other rows)"));
    CHECK_THAT(notes_with(6), !has("warning"));
}

TEST_CASE("a validation file's weights may be in any unit") {
    const Scratch scratch;
    scratch.write("t.csv", table("x,y,w / p,a,5 / q,b,2"));
    scratch.write("v.csv", table("x,y,w / p,a,5e-15 / q,b,2e-15"));
    CHECK(scratch.shell("id3 train t.csv --weight w --prune reduced-error --validation v.csv --json")
              .json()["rules"]
              .size() == 2);
}

TEST_CASE("a tiny share of the weight keeps its digits") {
    const Scratch scratch;
    scratch.write("t.csv", table("x,y,w / p,a,1e13 / q,b,1 x2"));
    const auto rule =
        scratch.shell("id3 train t.csv --weight w --positive b --prune none --json").json()["rules"][1];
    CHECK_THAT(rule["lift"].get<double>(), WithinRel(5e12, 1e-9));
}

TEST_CASE("a frequency or weight that cannot be used gets one line with its place") {
    const auto [flag, cell, problem] =
        GENERATE(Catch::Generators::table<std::string, std::string, std::string>(
            {{"--frequency", "-1", "negative"},
             {"--frequency", "2.5", "no whole number"},
             {"--frequency", "6.985", "--decimal-comma"},
             {"--frequency", "", "missing"},
             {"--frequency", "999999999", "counted exactly"},
             {"--frequency", "1e30", "counted exactly"},
             {"--weight", "-0.5", "negative"},
             {"--weight", "?", "missing"},
             {"--weight", "NA", "no number"},
             {"--weight", "inf", "no number"},
             {"--weight", "1e-320", "too small"},
             {"--weight", "1e-251", "too far apart"},
             {"--weight", "1e251", "too far apart"}}));
    const Scratch scratch;
    scratch.write("good.csv", table("x,y / 1,1 / 2,2 / 3,2"));
    scratch.write("t.csv", fmt::format("x,y,w\n1,1,2\n2,2,{}\n3,2,-7\n", cell));
    for (const std::string command :
         {"train", "regress", "train good.csv -o m.json > /dev/null; id3 evaluate m.json"}) {
        const Run run = scratch.shell(fmt::format("id3 {} t.csv {} w", command, flag));
        CAPTURE(command, flag, cell);
        CHECK(run.status == 1);
        CHECK_THAT(run.err, has("t.csv:3:") && has(problem));
        CHECK(std::ranges::count(run.err, '\n') == 1);
    }
}

TEST_CASE("weights beyond the range of the arithmetic are refused") {
    const Scratch scratch;
    const auto refusal = [&](std::string_view rows, const std::string& arguments) {
        scratch.write("t.csv", table(rows));
        const Run run = scratch.shell("id3 " + arguments + " t.csv --weight w");
        CHECK((run.status == 1 && run.out.empty()));
        return run.err;
    };
    CHECK_THAT(refusal("x,y,w / 1,a,1e200 / 2,b,1e-200 / 3,c,1e200 / 4,a,1e200", "train"),
               has("t.csv:3:") && has("from 1e-200 to 1e+200"));
    CHECK_THAT(refusal("x,y,w / 1,a,1e308 x2", "train"), has("t.csv:3:") && has("too large"));
    CHECK_THAT(refusal("x,y,w / 1,2,1e306 / 2,5,1e306 / 3,6,1e306", "regress --steps"), has("nearer to 1"));
    CHECK_THAT(refusal("x,y,w / 1,a,1e-306 / 2,b,1e-306", "train --steps"), has("nearer to 1"));
}

TEST_CASE("the most extreme weights that are taken give figures, and a model that loads") {
    const auto [heavy, light] =
        GENERATE(std::pair{1e125, 2e-125}, std::pair{1e20, 1.0}, std::pair{1.0, 2e-250});
    const std::string command = GENERATE(
        "train -t c --ignore y --criterion gain-ratio", "train -t c --ignore y --positive b --prune none",
        "train -t c --ignore y --rule-list --cost balanced", "train --ignore c --leaves mean",
        "train --ignore c --leaves linear", "regress --ignore c --degree 2");
    std::string rows = "x,c,y,w\n";
    for (int row = 0; row < 24; ++row)
        rows += fmt::format("{},{},{},{}\n", row, "abc"[row * row % 5 % 3], row * row % 17,
                            row % 7 == 0 ? heavy : light);
    const Scratch scratch;
    scratch.write("t.csv", rows);
    const Run run =
        scratch.shell(fmt::format("id3 {} t.csv --weight w --steps --cv 3 -o m.json --report r.md && id3 "
                                  "evaluate m.json t.csv && cat r.md",
                                  command));
    CAPTURE(command, heavy, run.err);
    CHECK(run.status == 0);
    CHECK_THAT(run.out, !has("nan") && !has("inf ") && !has("inf\n") && !has("infx"));
}

TEST_CASE("weights and costs give the same bytes on any number of threads") {
    const Scratch scratch;
    scratch.write("t.csv", with_weights(random_csv(3, {.rows = 52'000, .numbers = 5'000}), 3, 0.37));
    const auto output = [&](int threads) {
        return scratch
            .shell(fmt::format(
                "id3 train t.csv --weight w --cost k1=3 --max-depth 4 --test t.csv --json --threads {}",
                threads))
            .json();
    };
    CHECK(output(1) == output(5));
}

}  // namespace id3::test

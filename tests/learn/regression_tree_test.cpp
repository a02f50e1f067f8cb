#include <fmt/format.h>

#include "support/catch.hpp"
#include "support/scratch.hpp"
#include "support/tables.hpp"

namespace id3::test {
namespace {

// The means are 2, 12 and 7 in all; the squared errors 2, 8 and 110.
const char* const two_sizes = "size,day,price / S,1,1 / S,2,3 / L,1,10 / L,2,14";

std::string measured_rows(int rows) {
    std::string csv = "x,z,y\n";
    for (int x = 0; x < rows; ++x)
        csv += fmt::format("{},{},{}\n", x, x * x % 7, 0.5 + 2 * x + 10 * (x * x % 7));
    return csv;
}

}  // namespace

TEST_CASE("a regression tree prints, predicts and evaluates the figures of a hand calculation") {
    const Scratch scratch;
    scratch.write("t.csv", table(two_sizes));
    const Run run = scratch.shell("id3 train t.csv --leaves mean --max-depth 1 --steps -o m.json");
    CHECK_THAT(run.out, has("4 rows, mean 7, squared error 110\n"));
    CHECK_THAT(run.out, has("remainder = 8 + 2 = 10\n    fall = 110 - 10 = 100  ← best\n"));
    CHECK_THAT(run.out, has("fall = 110 - 101 = 9\n"));
    CHECK_THAT(run.out, has("1  IF size = L  THEN price = 12  (2 rows, sd 2)\n"));

    const auto json = scratch.shell("id3 train t.csv --leaves mean --max-depth 1 --steps --json").json();
    CHECK((json["rules"][1]["mean"] == 2 && json["rules"][1]["sd"] == 1 && json["rules"][1]["rows"] == 2));
    CHECK((json["fallbacks"][0]["mean"] == 7 && !json.contains("criterion")));
    CHECK_THAT(json["steps"][0]["candidates"][0]["gain"].get<double>(), WithinRel(100, 1e-12));

    scratch.write("new.csv", table("size,price / L,15 / L,11 / M,7 / S,NA"));
    CHECK(scratch.shell("id3 predict m.json new.csv").out ==
          table("size,price,predicted,rule / L,15,12,1 / L,11,12,1 / M,7,7, / S,NA,2,2"));
    CHECK(scratch.shell("id3 predict m.json --size M --json").out == "{\"predicted\": 7, \"rule\": null}\n");
    CHECK_THAT(scratch.shell("id3 predict m.json --size M --why").out,
               has("the mean of all 4 training rows"));
    const auto report = scratch.shell("id3 evaluate m.json new.csv --json").json();
    CHECK_THAT(report["r2"].get<double>(), WithinRel(1 - 10.0 / 32, 1e-12));
    CHECK((report["by_rule"][0]["rows"] == 2 && report["by_rule"][0]["mean"] == 13));
    CHECK((report["by_rule"][1]["rows"] == 0 && report["by_rule"][1]["mean"].is_null()));
}

TEST_CASE("means go by weight") {
    const Scratch scratch;
    scratch.write("t.csv", table("w,y / 0.3,0 / 0.1,8"));
    const auto rule = scratch.shell("id3 train t.csv --leaves mean --weight w --json").json()["rules"][0];
    CHECK((rule["mean"] == 2 && rule["rows"] == 2 && rule["weight"] == 0.4));
    CHECK_THAT(rule["sd"].get<double>(), WithinRel(std::sqrt(12), 1e-9));
}

TEST_CASE("a measured target gets means with a note, unless the options ask for classes") {
    const Scratch scratch;
    scratch.write("t.csv", measured_rows(40));
    const Run unasked = scratch.shell("id3 train t.csv --json");
    CHECK_THAT(unasked.err, has("--leaves mean"));
    for (const std::string flags : {"--leaves mean", "--numeric y"})
        CHECK(scratch.shell("id3 train t.csv --json " + flags).out == unasked.out);
    CHECK(scratch.shell("id3 train - --json < t.csv").out == unasked.out);
    for (const std::string flags : {"--leaves class", "--categorical y"})
        CHECK(scratch.shell("id3 train t.csv --json " + flags).json().contains("classes"));
    CHECK_THAT(scratch.shell("id3 train t.csv --criterion gini").err, has("is a number with"));
}

TEST_CASE("what cannot apply to numbers is a usage error") {
    const Scratch scratch;
    scratch.write("t.csv", table(two_sizes));
    scratch.shell("id3 train t.csv --leaves mean -o m.json");
    const std::string command = GENERATE(
        "train t.csv --leaves mean --criterion gain", "train t.csv --leaves linear --cost 1=2",
        "train t.csv --leaves mean --positive 1", "train t.csv --leaves linear --prune none",
        "train t.csv --leaves mean --categorical price", "train t.csv --leaves class --numeric price",
        "predict m.json t.csv --id3-shares", "evaluate m.json t.csv --positive 1");
    CAPTURE(command);
    CHECK(scratch.shell("id3 " + command).status == 2);
}

TEST_CASE("a formula is held within its rule's range, fills a missing number, and shows its working") {
    const Scratch scratch;
    scratch.write("t.csv", measured_rows(35));
    const Run run = scratch.shell("id3 train t.csv --leaves linear -o m.json");
    CHECK_THAT(run.out, has("1  ALWAYS y = 0.5 + 2 × x + 10 × z, within 0.5 to 106.5  (35 rows, RMSE 0)\n"));
    CHECK_THAT(run.out, has("a missing number counts as: x = 17, z = 2\n"));
    const auto rule = scratch.shell("id3 show m.json --json").json()["rules"][0];
    CHECK(rule["coefficients"][2] ==
          nlohmann::json{{"term", "z"}, {"estimate", 10}, {"column", "z"}, {"power", 1}});
    CHECK((rule["least"] == 0.5 && rule["most"] == 106.5));

    const Run missing = scratch.shell("id3 predict m.json --x 1");
    CHECK(missing.out == "22.5\n");
    CHECK_THAT(missing.err, has("\"z\" as 2"));
    CHECK_THAT(scratch.shell("id3 predict m.json --x 100 --z 0 --why").out, has("200.5\nheld at"));
    CHECK(scratch.shell("id3 predict m.json --x 1e308 --z -1e308").out == "0.5\n");
    const auto why = scratch.shell("id3 predict m.json --x 3 --z 1 --why --json").json();
    CHECK((why["predicted"] == 16.5 && why["contributions"][0]["amount"] == 6 && why["held"] == false));
}

TEST_CASE("a value that training never saw adds nothing to a formula, with a note") {
    const Scratch scratch;
    scratch.write("t.csv", table("k,y / a,1 x20 / b,2 x20 / c,9 x20"));
    scratch.write("new.csv", table("k,y / d,1 x2 / ?,1 / a,1"));
    scratch.shell("id3 train t.csv --leaves linear --max-rules 1 -o m.json");
    const Run unseen = scratch.shell("id3 predict m.json --k d");
    CHECK(unseen.out == scratch.shell("id3 predict m.json").out);
    CHECK_THAT(unseen.err, has("a new value of \"k\" as 0"));
    CHECK_THAT(scratch.id3({"predict", "m.json"}).err, has("a missing \"k\" as 0"));
    for (const std::string command : {"predict", "evaluate"})
        CHECK_THAT(scratch.shell("id3 " + command + " m.json new.csv").err, has("2 new values counted as 0"));
}

TEST_CASE("every way to prune finds the two steps among noise") {
    const Scratch scratch;
    std::string csv = "x,idle,y\n";
    for (int row = 0; row < 300; ++row)
        csv += fmt::format("{},{},{}\n", row % 3, row / 3 % 2, row % 3 * 10 + row / 6 % 5);
    scratch.write("t.csv", csv);
    const std::string flags = GENERATE("--auto", "--max-rules 5", "--prune pessimistic",
                                       "--prune cost-complexity", "--prune reduced-error --validation t.csv");
    CAPTURE(flags);
    const auto json = scratch.shell("id3 train t.csv --leaves mean --json --cv 3 " + flags).json();
    CHECK((json["rules"].size() == 3 && json["rules"][2]["mean"] == 22));
    CHECK_THAT(json["cv"]["rmse"].get<double>(), WithinAbs(std::sqrt(2), 0.1));
}

TEST_CASE("leaving out one row at a time gives the errors of a hand calculation") {
    const Scratch scratch;
    scratch.write("t.csv", table("y / 1 / 2 / 6"));
    // The other rows' means are 4, 3.5 and 1.5.
    const auto report = scratch.shell("id3 train t.csv --leaves mean --cv 3 --json").json()["cv"];
    CHECK(report["mae"] == 3);
    CHECK_THAT(report["r2"].get<double>(), WithinRel(1 - 31.5 / 14, 1e-12));
}

TEST_CASE("a regression tree is the same on any number of threads") {
    const Scratch scratch;
    scratch.write("t.csv", with_numeric_target(random_csv(1, {.rows = 9'000, .numbers = 500, .classes = 9})));
    const std::string flags =
        GENERATE("--leaves mean", "--leaves mean --auto --min-rows 400", "--leaves linear --min-rows 600");
    const auto output_on = [&](int threads) {
        return scratch
            .shell(fmt::format("id3 train t.csv {} --holdout 5% --json -o /dev/stdout --threads {}", flags,
                               threads))
            .out;
    };
    const std::string alone = output_on(1);
    CHECK_THAT(alone, has("by_rule"));
    CHECK(output_on(5) == alone);
}

}  // namespace id3::test

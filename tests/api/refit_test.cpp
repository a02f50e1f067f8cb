#include <fmt/format.h>

#include "api/frames.hpp"
#include "support/catch.hpp"
#include "support/scratch.hpp"
#include "support/tables.hpp"

namespace id3::test {
namespace {

// Saving checks that the counts add up, and every writer must cope with a node that has no rows.
void check_ordinary(const Model& model) {
    CHECK(model_from_string(model.to_string()).to_string() == model.to_string());
    for (int format = 0; format <= static_cast<int>(Format::text); ++format) {
        std::string text =
            written_by([&](std::ostream& out) { show(out, model, {static_cast<Format>(format)}); });
        if (format == static_cast<int>(Format::html))
            text = text.substr(text.find("<body"), text.rfind("<script") - text.find("<body"));
        if (format == static_cast<int>(Format::python)) text = text.substr(text.find("def predict"));
        CAPTURE(format, text);
        CHECK_THAT(text, !has("nan%") && !has("\"nan") && !has("-nan") && !has("inf%"));
    }
}

TEST_CASE("a saved model keeps its tests on other rows, and gets their answers") {
    const Scratch scratch;
    scratch.write("old.csv",
                  table("k,x,y / a,1,no x3 / a,5,yes x3 / b,1,yes x4 / b,5,yes x4 / c,1,no x4 / c,5,no x4"));
    scratch.write("new.csv", table("x,y,K / 1,yes,a x2 / 2,no,a / 1,no,b x3 / 9,maybe,z x4 / ,no,a x2"));
    REQUIRE(scratch.id3({"train", "old.csv", "-o", "old.json"}).status == 0);
    const Run run = scratch.id3({"refit", "old.json", "new.csv", "-o", "new.json"});
    CHECK_THAT(run.out, has("1  IF K = a AND x <= 3  THEN y = yes  (2/3)\n"
                            "2  IF K = a AND x > 3   THEN y = no   (no rows)\n"
                            "3  IF K = b             THEN y = no   (3/3)\n"
                            "4  IF K = c             THEN y = no   (no rows)\n"));
    CHECK_THAT(run.out, has("y from 2 columns, 12 rows") && has("No training row reaches rules 2 and 4."));
    const Model model = read_model(scratch.path("new.json"));
    CHECK(model.kind() == Model::Kind::tree);
    check_ordinary(model);

    // Half the rows took a fallback, and they count as training rows like the others.
    CHECK(scratch.id3({"drift", "new.json", "new.csv", "--json"}).json()["psi"] == 0);
    CHECK_THAT(scratch.id3({"show", "new.json", "--as", "html"}).out, has("58.3%"));
    CHECK(scratch.id3({"evaluate", "new.json", "new.csv", "--json"}).json()["correct"] == 7);
}

TEST_CASE("refitting a model on its own rows changes nothing, and on others leaves an ordinary model") {
    const unsigned seed = GENERATE(range(1U, 1 + seeds(4)));
    const TrainOptions options = GENERATE(
        TrainOptions{.max_depth = 3}, TrainOptions{.splits = Splits::binary, .max_depth = 4},
        TrainOptions{.max_rules = 4, .rule_list = true}, TrainOptions{.max_depth = 3, .leaves = Leaves::mean},
        TrainOptions{.max_depth = 2, .leaves = Leaves::linear});
    const auto rows_of = [&](unsigned own_seed, const TableShape& shape) {
        const std::string csv = random_csv(own_seed, shape);
        return frame_of(with_weights(options.leaves ? with_numeric_target(csv, 10, 3) : csv, seed, 0.5));
    };
    const Frame rows = rows_of(seed, {.rows = 300, .missing_percent = 0});
    RuleOptions learning{options};
    if (!options.leaves && seed % 2 == 0) learning = {options, "k1", {{"k0", std::nullopt, 2}}};
    const Model learned =
        fit_rules(read_table(rows, table_options_for(learning, {.weight = "w"})), learning).model();
    const auto printed = [](const Model& model) {
        return written_by([&](std::ostream& out) { show(out, model); });
    };
    CHECK(printed(refit(learned, rows).model()) == printed(learned));
    check_ordinary(refit(learned, rows_of(seed, {.rows = 25, .values = 6, .missing_percent = 30})).model());
}

TEST_CASE("a refitted model takes up no column that training left out, and needs no column of weights") {
    const Scratch scratch;
    std::string rows = "x,leak,y\n";
    for (int x = 0; x < 60; ++x) rows += fmt::format("{0},{1},{1}\n", x * 3, 2 * x + x * 7 % 11);
    scratch.write("rows.csv", rows);
    scratch.write("weighted.csv", with_weights(rows, 1, 1));
    REQUIRE(scratch
                .id3({"train", "weighted.csv", "--leaves", "linear", "--weight", "w", "--ignore", "leak",
                      "-o", "m.json"})
                .status == 0);
    CHECK(scratch.id3({"refit", "m.json", "rows.csv", "--json"}).json()["columns"] == nlohmann::json{"x"});
}

TEST_CASE("values and classes that training kept apart stay apart") {
    const Scratch scratch;
    scratch.write("rows.csv", table("k,y / Red,NA x2 / red,yes x3 / blue,Yes x4 / green,no"));
    REQUIRE(scratch.id3({"train", "rows.csv", "--categorical", "k,y", "-o", "m.json"}).status == 0);
    scratch.write("m.txt", scratch.id3({"show", "m.json", "--as", "text"}).out);
    for (const char* rules : {"m.json", "m.txt"})
        CHECK(scratch.id3({"refit", rules, "rows.csv", "--test", "rows.csv", "--json"})
                  .json()["test"]["correct"] == 10);
}

TEST_CASE("a threshold stays the same instant when a model is refitted on times in another zone") {
    const Scratch scratch;
    scratch.write("old.csv", table("at,y / 2024-07-01 14:00+02:00,no x3 / 2024-07-01 15:00+02:00,yes x3"));
    scratch.write("new.csv", table("at,y / 2024-07-01 12:00Z,no x3 / 2024-07-01 13:00Z,yes x3"));
    REQUIRE(scratch.id3({"train", "old.csv", "--dates", "at", "-o", "old.json"}).status == 0);
    REQUIRE(scratch.id3({"refit", "old.json", "new.csv", "-o", "new.json"}).status == 0);
    CHECK(scratch.id3({"evaluate", "new.json", "new.csv", "--json"}).json()["correct"] == 6);
}

TEST_CASE("refit weighs, holds out and cross-validates as train does") {
    const Scratch scratch;
    scratch.write("rules.txt", "IF k = rare THEN y = yes\nIF k = a THEN y = ?\nOTHERWISE y = no\n");
    scratch.write("rows.csv", table("k,y,n / a,yes,30 / a,no,10 / b,no,39 / rare,yes,1"));
    const auto refitted = [&](std::vector<std::string> flags) {
        flags.insert(flags.begin(), {"refit", "rules.txt", "rows.csv", "--frequency", "n", "--json"});
        return scratch.id3(flags).json();
    };
    CHECK(refitted({})["rules"][1]["rows"] == 40);
    CHECK(refitted({"--cv", "4"})["cv"]["correct"] == 70);
    CHECK(refitted({"--cost", "no=5"})["rules"][1]["class"] == "no");
    CHECK(refitted({"--positive", "yes"})["rules"][1]["probability"] == 0.75);

    // Whichever side the one rare row falls on, its rule takes it.
    for (const char* seed : {"1", "2", "3", "4", "5", "6"}) {
        const nlohmann::json result = refitted({"--holdout", "50%", "--seed", seed});
        CHECK(result["rules"][0]["rows"].get<int>() + result["test"]["by_rule"][0]["rows"].get<int>() == 1);
    }
    CHECK_THAT(scratch.id3({"refit", "rules.txt", "rows.csv", "--cv", "2"}).out,
               has("the scores on those rows are optimistic"));
}

TEST_CASE("a page folds a rule without rows whose figures are those of a single row") {
    const Scratch scratch;
    scratch.write("rows.csv", table("k,pay / a,10 x100 / b,20 x9 / boss,98765"));
    scratch.write("rules.txt", "IF k != a THEN pay = ?\nIF k = boss THEN pay = ?\n");
    CHECK_THAT(
        scratch
            .id3({"refit", "rules.txt", "rows.csv", "--leaves", "mean", "--numeric", "pay", "-o", "m.json"})
            .out,
        has("98765"));
    CHECK_THAT(scratch.id3({"show", "m.json", "--as", "html"}).out, !has("98765") && has("folds 1 rule"));
}

TEST_CASE("refit keeps a column that the rules name, and refuses options that contradict them") {
    const Scratch scratch;
    scratch.write("rows.csv", table("id,day,y / p1,2024-01-01,a / p2,2024-01-02,b / p3,2024-01-03,a / "
                                    "p4,2024-01-04,b / p5,2024-01-05,a"));
    scratch.write("rules.txt", "IF id = p2 AND day > 2024-01-01 THEN y = b\n");
    CHECK(scratch.id3({"refit", "rules.txt", "rows.csv", "--json"}).json()["rules"][0]["rows"] == 1);
    const auto error_with = [&](const std::string& flag, const std::string& value) {
        return scratch.id3({"refit", "rules.txt", "rows.csv", flag, value}).err;
    };
    CHECK_THAT(error_with("--ignore", "id"), has("rules.txt:1:4: \"id\" is left out"));
    CHECK_THAT(error_with("--time", "day"), has("rules.txt:1:16: \"day\" is the column of --time"));
    CHECK_THAT(error_with("-t", "id"), has(R"(-t names "id", and the rules predict "y")"));
    CHECK_THAT(error_with("-o", "rules.txt"), has("would overwrite"));

    scratch.write("line.csv", table("x,y / 1,2 / 2,4 / 3,7"));
    REQUIRE(scratch.id3({"regress", "line.csv", "-o", "line.json"}).status == 0);
    CHECK(scratch.id3({"refit", "line.json", "line.csv"}).status == 2);
    CHECK(scratch.id3({"show", "line.json", "--as", "text"}).status == 2);
}

}  // namespace
}  // namespace id3::test

#include "support/catch.hpp"
#include "support/scratch.hpp"
#include "support/tables.hpp"

namespace id3::test {
namespace {

// Mitchell's Machine Learning, section 3.7.2.
constexpr std::string_view temperatures = "t,y / 40,No / 48,No / 60,Yes / 72,Yes / 80,Yes / 90,No";

TEST_CASE("the steps show every threshold with its gain") {
    const Scratch scratch;
    scratch.write("t.csv", table(temperatures));
    const Run run = scratch.shell("id3 train t.csv --steps");
    CHECK_THAT(run.out, has("54  No: 2          No: 1, Yes: 3  0.4591\n") &&
                            has("85  No: 2, Yes: 3  No: 1          0.1909\n"));
    CHECK(run.err.empty());

    const nlohmann::json column =
        scratch.shell("id3 train t.csv --steps --json").json()["steps"][0]["candidates"][0];
    CHECK(column["thresholds_tried"] == 5);
    const std::vector<std::pair<double, double>> by_hand{
        {44, 0.1909}, {54, 0.4591}, {66, 0.0817}, {76, 0}, {85, 0.1909}};
    for (std::size_t i = 0; i < by_hand.size(); ++i) {
        CHECK(column["thresholds"][i]["threshold"] == by_hand[i].first);
        CHECK_THAT(column["thresholds"][i]["gain"].get<double>(), WithinAbs(by_hand[i].second, 5e-5));
    }
}

TEST_CASE("for numbers, each threshold has its fall in squared error") {
    const Scratch scratch;
    scratch.write("t.csv", table("x,y / 1,0 / 2,0 / 3,6"));
    CHECK_THAT(scratch.shell("id3 train t.csv --leaves mean --steps").out,
               has("1.5  1 row, mean 0   2 rows, mean 3     6\n") &&
                   has("2.5  2 rows, mean 0  1 row, mean 6     24\n"));
}

TEST_CASE("a large table shows the best few thresholds, and says so") {
    const Scratch scratch;
    scratch.write("t.csv", random_csv(1, {.rows = 400,
                                          .categorical_columns = 0,
                                          .numeric_columns = 2,
                                          .numbers = 300,
                                          .missing_percent = 0}));
    const Run run = scratch.shell("id3 train t.csv --steps --max-depth 1");
    CHECK_THAT(run.out, has("Only the best 5 of "));
    CHECK_THAT(run.err, has("only the best few"));

    const nlohmann::json column =
        scratch.shell("id3 train t.csv --steps --max-depth 1 --json").json()["steps"][0]["candidates"][0];
    double best = 0;
    for (const auto& tried : column["thresholds"]) best = std::max(best, tried["gain"].get<double>());
    CHECK(column["gain"] == best);
}

TEST_CASE("the steps show each node's two figures, and what pruning made of them") {
    // Quinlan's C4.5, section 4.2: leaves of 6, 9 and 1 rows add up to 3.273.
    const Scratch scratch;
    scratch.write("t.csv", table("vote,y / n,democrat x6 / y,democrat x9 / u,republican"));
    CHECK_THAT(scratch.shell("id3 train t.csv --prune pessimistic --steps").out,
               has("1 wrong of 16      2.476         3.273  prune\n"));
    CHECK_THAT(scratch.shell("id3 train t.csv --steps").out, !has("Pruning"));

    scratch.write("held.csv", table("vote,y / u,republican x2 / n,democrat / new,republican"));
    const nlohmann::json root =
        scratch.shell("id3 train t.csv --prune reduced-error --validation held.csv --steps --json")
            .json()["pruning_steps"]
            .back();
    CHECK(root == R"({"step": 1, "as_leaf": 3, "as_subtree": 1, "decision": "keep"})"_json);
}

TEST_CASE("the decisions of the pruning steps lead to the rules that are printed") {
    const std::string flags =
        GENERATE("--prune pessimistic", "--prune reduced-error", "--prune cost-complexity", "--max-rules 3",
                 "--positive k1", "--leaves mean --prune pessimistic");
    const Scratch scratch;
    const std::string csv = random_csv(3, {.rows = 200});
    scratch.write("t.csv", flags.starts_with("--leaves") ? with_numeric_target(csv) : csv);
    const nlohmann::json report =
        scratch.shell("id3 train t.csv --splits binary --steps --json " + flags).json();
    std::vector<std::size_t> rules;  // of each subtree whose parent is yet to come
    for (const auto& step : report["pruning_steps"]) {
        std::size_t below = 0;
        for (int child = 0; child < 2 && step["decision"] != "leaf"; ++child, rules.pop_back())
            below += rules.back();
        rules.push_back(step["decision"] == "keep" ? below : 1);
        if (step["decision"] == "keep") CHECK(step["as_subtree"] < step["as_leaf"]);
    }
    CHECK(rules == std::vector<std::size_t>{report["rules"].size()});
}

}  // namespace
}  // namespace id3::test

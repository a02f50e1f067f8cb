#include <fmt/format.h>

#include "support/catch.hpp"
#include "support/scratch.hpp"
#include "support/tables.hpp"

namespace id3::test {
namespace {

// Every plan answers "no", with rates of 2%, 30% and 10%.
const char* const churn_by_plan =
    "plan,left / a,yes x4 / a,no x196 / b,yes x30 / b,no x70 / c,yes x10 / c,no x90";

}  // namespace

TEST_CASE("costs choose the answer, and leave the counts real") {
    const Scratch scratch;
    scratch.write("t.csv", table(churn_by_plan));
    scratch.write("costs.csv", table("Predicted;Actual;Cost / no;YES;5,0"));
    const std::string flags = GENERATE("--cost yes=5", "--costs costs.csv", "--cost yes=5 --cost no=1");
    const auto rule = scratch.shell("id3 train t.csv --json -o m.json " + flags).json()["rules"][1];
    CHECK((rule["class"] == "yes" && rule["rows"] == 100 && rule["correct"] == 30));
    CHECK(scratch.shell("id3 predict m.json --plan b --json").json()["confidence"] == 0.3);
    const auto report = scratch.shell("id3 evaluate m.json t.csv --json").json();
    CHECK((report["cost"] == 70 + 5 * 14 && report["baseline_cost"] == 5 * 44 && report["baseline"] == 0.89));
}

TEST_CASE("costs guide the splits and the pruning") {
    const Scratch scratch;
    // u finds a pure part of the class no, and v one of yes.
    scratch.write("t.csv", table("u,v,y / 1,0,no x11 / 0,0,no x9 / 0,0,yes x10 / 0,1,yes x10"));
    const auto first_column = [&](const std::string& flags) {
        return scratch.shell("id3 train t.csv --json " + flags).json()["rules"][0]["conditions"][0]["column"];
    };
    CHECK(first_column("") == "u");
    CHECK(first_column("--cost no=9") == "v");

    scratch.write("t.csv", table(churn_by_plan));
    const std::string pruning =
        GENERATE("--auto", "--prune pessimistic", "--prune cost-complexity", "--prune reduced-error");
    CHECK(scratch.shell("id3 train t.csv --json " + pruning).json()["rules"].size() == 1);
    CHECK(scratch.shell("id3 train t.csv --json --cost yes=5 " + pruning).json()["rules"].size() > 1);
}

TEST_CASE("a cost that no answer avoids changes no rule") {
    const Scratch scratch;
    scratch.write("t.csv", random_csv(2, {.rows = 300, .classes = 2}));
    const auto rules_with = [&](int added) {
        scratch.write(
            "c.csv", fmt::format("actual,predicted,cost\nk0,k0,{0}\nk1,k1,{0}\nk0,k1,{1}\nk1,k0,{2}\n", added,
                                 added + 1, added + 3));
        return scratch.shell("id3 train t.csv --costs c.csv --prune pessimistic --json").json()["rules"];
    };
    CHECK(rules_with(0) == rules_with(100));
}

TEST_CASE("a class that costs nothing is not worth a split") {
    const Scratch scratch;
    scratch.write("t.csv", table(churn_by_plan));
    const auto rules = scratch.shell("id3 train t.csv --cost no=0 --json").json()["rules"];
    CHECK((rules.size() == 1 && rules[0]["class"] == "yes"));
}

TEST_CASE("cross-validation does not hold the differences between its folds against a constant answer") {
    const Scratch scratch;
    scratch.write("t.csv", table("x,y / p,a x45 / q,a x49 / p,b x6"));
    const auto report =
        scratch.shell("id3 train t.csv --positive b --cost balanced --max-depth 0 --cv 10 --json")
            .json()["cv"];
    CHECK(report["auc"] == 0.5);
    CHECK_THAT(report["baseline_cost"].get<double>(), WithinAbs(50, 1e-8));
}

TEST_CASE("SQL gives no shares to classes whose columns it would confuse") {
    const Scratch scratch;
    scratch.write("t.csv", table("x,y / p,a / q,A"));
    const Run run = scratch.shell("id3 train t.csv -o m.json > /dev/null; id3 show m.json --as sql --shares");
    CHECK((run.status == 2 && run.out.empty()));
    CHECK_THAT(run.err, has("differ only in letter case"));
}

TEST_CASE("equal costs change nothing") {
    const Scratch scratch;
    const std::vector<std::string> ways{"--steps", "--auto", "--prune pessimistic --criterion gini",
                                        "--max-rules 4"};
    for (unsigned seed = 0; seed < seeds(12); ++seed) {
        scratch.write("t.csv", random_csv(seed, {.rows = 70}));
        const std::string command = "id3 train t.csv " + ways[seed % ways.size()];
        const Run expected = scratch.shell(command);
        CAPTURE(seed);
        REQUIRE(expected.status == 0);
        CHECK(scratch.shell(command + " --cost k0=0.3 --cost k1=0.3 --cost k2=0.3").out == expected.out);
    }
}

TEST_CASE("--positive keeps rules that differ only in rate, and ranks them") {
    const Scratch scratch;
    scratch.write("t.csv", table(churn_by_plan));
    const Run run = scratch.shell("id3 train t.csv --positive yes -o m.json");
    CHECK_THAT(run.out,
               has("2  IF plan = b  THEN  30% yes  2.7x the average  100 rows  (25%)  predicts no\n"
                   "3  IF plan = c  THEN  10% yes  0.9x the average  100 rows  (25%)  predicts no\n"
                   "1  IF plan = a  THEN 2.0% yes  0.2x the average  200 rows  (50%)  predicts no\n"));
    CHECK(run.err.empty());
    scratch.write("new.csv", table("plan / b / new"));
    CHECK(scratch.shell("id3 predict m.json new.csv").out ==
          table("plan,predicted,confidence,rule,probability / b,no,0.7,2,0.3 / new,no,0.89,,0.11"));

    const Run evaluation = scratch.shell("id3 evaluate m.json t.csv --json");
    const auto report = evaluation.json();
    CHECK(evaluation.err.empty());
    const double pairs_in_order = 30 * (35 + 90 + 196) + 10 * (45 + 196) + 4 * 98;
    CHECK_THAT(report["auc"].get<double>(), WithinAbs(pairs_in_order / (44 * 356), 1e-15));
    CHECK_THAT(report["brier"].get<double>(), WithinAbs((21 + 9 + 3.92) / 400, 1e-15));
    const auto& step = report["gains"][1];
    CHECK((step["rule"] == 3 && step["rows"] == 0.5 && step["positives"] == 40.0 / 44));
}

TEST_CASE("ranked rules name the values that pass, and mark where new ones pass too") {
    const Scratch scratch;
    const auto rules_for = [&](const std::string& rows) {
        scratch.write("t.csv", table(rows));
        return scratch.shell("id3 train t.csv --positive yes --splits binary --prune none").out;
    };
    CHECK_THAT(rules_for("plan,left / a,no x5 / ?,no / b,yes / c,yes"),
               has("IF plan IN {b, c}") && has("IF (plan = a* OR plan is missing)") &&
                   has("\n* or any value that training never saw\n"));
    CHECK_THAT(rules_for("plan,left / a,no x3 / b,yes / c,no"),
               has("IF plan = b ") && has("IF plan ≠ b") && !has("*"));
    CHECK_THAT(rules_for("plan,left / a*,no x3 / b,yes"), has("IF plan = \"a*\"*"));
}

TEST_CASE("--positive sizes the tree by the real rates, and does not fill a ceiling with noise") {
    std::string csv = "x,noise,y\n";
    for (unsigned row = 0; row < 3'000; ++row) {
        const unsigned scrambled = row * 2654435761U >> 8;
        csv += fmt::format("{},{},{}\n", row % 30, scrambled % 997,
                           scrambled / 997 % 100 < (row % 30 < 20 ? 2U : 30U) ? "yes" : "no");
    }
    const Scratch scratch;
    scratch.write("t.csv", csv);
    const auto rules =
        scratch.shell("id3 train t.csv --positive yes --auto --max-rules 8 --json").json()["rules"];
    CHECK(rules.size() <= 3);
    CHECK(rules.back()["conditions"][0]["value"] == 19);
}

TEST_CASE("with more classes, --positive is one against the rest") {
    const Scratch scratch;
    scratch.write("t.csv",
                  table("u,v,y / p,r,a x40 / q,r,b x40 / p,s,a x10 / q,s,b x10 / p,s,c x5 / q,s,c x5"));
    const auto rules = scratch.shell("id3 train t.csv --positive c --json").json()["rules"];
    REQUIRE(rules.size() == 2);
    CHECK(rules[1]["conditions"][0]["column"] == "v");
    CHECK(rules[0]["shares"] == nlohmann::json{{"a", 0.5}, {"b", 0.5}, {"c", 0}});
}

TEST_CASE("any tree gives its shares when asked, and its scored file gains no column otherwise") {
    const Scratch scratch;
    scratch.write("t.csv", table(churn_by_plan));
    scratch.write("new.csv", table("plan / b"));
    scratch.shell("id3 train t.csv -o m.json");
    CHECK(scratch.shell("id3 predict m.json new.csv").out ==
          table("plan,predicted,confidence,rule / b,no,0.7,2"));
    CHECK(scratch.shell("id3 predict m.json new.csv --id3-shares").out ==
          table("plan,predicted,confidence,rule,share_no,share_yes / b,no,0.7,2,0.7,0.3"));
    CHECK(scratch.shell("id3 predict m.json --plan b --id3-shares").out == "no\nno   0.7\nyes  0.3\n");
    CHECK(scratch.shell("id3 predict m.json new.csv --json").json()["shares"]["yes"] == 0.3);
    CHECK(scratch.shell("id3 evaluate m.json t.csv --positive yes --json").json()["gains"][0]["rule"] == 2);
}

TEST_CASE("--holdout trains on the rest, and gives each rule's figures on the rows set aside") {
    const Scratch scratch;
    scratch.write("t.csv", table(churn_by_plan));
    const auto result = scratch.shell("id3 train t.csv --holdout 25% --json").json();
    CHECK((result["rows"] == 300 && result["test"]["rows"] == 100 &&
           result["test"]["per_class"][1]["rows"] == 11));
    const std::vector<std::pair<int, int>> totals{{200, 196}, {100, 70}, {100, 90}};
    for (std::size_t i = 0; i < totals.size(); ++i) {
        const auto both = [&](const char* key) {
            return result["rules"][i][key].get<int>() + result["test"]["by_rule"][i][key].get<int>();
        };
        CHECK(std::pair(both("rows"), both("correct")) == totals[i]);
    }
    CHECK(scratch.shell("id3 train t.csv --holdout 0.25 --json").json() == result);
    CHECK(scratch.shell("id3 train t.csv --holdout 0.25 --seed 2 --json").json() != result);
}

TEST_CASE("one note says when the rules neglect a class, and names the remedies") {
    const Scratch scratch;
    const auto notes_for = [&](const std::string& rows) {
        scratch.write("t.csv", table(rows));
        return scratch.shell("id3 train t.csv").err;
    };
    CHECK_THAT(notes_for(churn_by_plan), has("\"no\" for every row") && has("--positive") && has("--cost"));
    const std::string notes = notes_for(std::string(churn_by_plan) + " / d,yes x2");
    CHECK_THAT(notes, has("only 2 of the 46 rows of \"yes\"") && has("--positive") && has("--cost"));
    CHECK(std::ranges::count(notes, '\n') == 1);
    CHECK(notes_for(std::string(churn_by_plan) + " / d,yes x40").empty());
    CHECK_THAT(scratch.shell("id3 train t.csv --cost yes=1000").err,
               has("never \"no\"") && has("a lower one for the others") && !has("--cost"));
}

TEST_CASE("a saved model has the current version, and shows what training did") {
    const std::string flags = GENERATE("--ignore n", "--frequency n", "--cost a=2 --cost b=2", "--weight n",
                                       "--cost a=2", "--positive a", "--costs c.csv");
    const Scratch scratch;
    scratch.write("t.csv", table("x,n,y / p,3,a / p,4,b / q,2,b"));
    scratch.write("c.csv", table("actual,predicted,cost / a,b,9"));
    const auto trained = scratch.shell("id3 train t.csv --json -o m.json " + flags).json();
    CAPTURE(flags);
    CHECK(nlohmann::json::parse(scratch.read("m.json"))["version"] == 3);
    const auto shown = scratch.shell("id3 show m.json --json").json();
    for (const auto& item : shown.items()) CHECK(trained.at(item.key()) == item.value());
}

TEST_CASE("a bad class, cost or share gets one line that names the place") {
    const auto [flags, status, message] = GENERATE(Catch::Generators::table<std::string, int, std::string>({
        {"--positive yse", 2, R"(--positive: "left" has no class "yse"; did you mean "yes"?)"},
        {"--cost maybe=2", 2, R"(--cost maybe=2: "left" has no class "maybe"; it has "no" and "yes")"},
        {"--cost yes=-1", 2, "--cost yes=-1: a cost must be"},
        {"--cost yes=nan", 2, "--cost yes=nan: a cost must be"},
        {"--cost yes", 2, "--cost needs CLASS=N"},
        {"--cost yes=2 --cost YES=3", 2, R"(--cost YES=3: "yes" has a cost already)"},
        {"--cost balanced --cost yes=2", 2, "no other --cost"},
        {"--cost yes=2 --costs twice.csv", 2, "not both"},
        {"--costs twice.csv", 1, "twice.csv:3: answering"},
        {"--costs negative.csv", 1, "negative.csv:2: a cost must be"},
        {"--costs unknown.csv", 1, R"(unknown.csv:2: "left" has no class "maybe")"},
        {"--costs t.csv", 1, "the header actual,predicted,cost"},
        {"--holdout 25", 2, "--holdout needs a share"},
        {"--holdout 0", 2, "--holdout needs a share"},
        {"--holdout 100%", 2, "--holdout needs a share"},
        {"--holdout 0.001", 1, "none of the 400 rows"},
        {"--holdout 0.2 --test t.csv", 2, "not both"},
        {"--frequency a --weight b", 2, "not both"},
        {"--weight left -t left", 2, "is the target"},
    }));
    const Scratch scratch;
    scratch.write("t.csv", table(churn_by_plan));
    scratch.write("twice.csv", table("actual,predicted,cost / yes,no,5 / yes,no,6"));
    scratch.write("negative.csv", table("actual,predicted,cost / yes,no,-5"));
    scratch.write("unknown.csv", table("actual,predicted,cost / yes,maybe,5"));
    const Run run = scratch.shell("id3 train t.csv " + flags);
    CAPTURE(flags);
    CHECK(run.status == status);
    CHECK_THAT(run.err, has(message));
    CHECK(std::ranges::count(run.err, '\n') == 1);
}

}  // namespace id3::test

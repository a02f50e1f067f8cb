#include <fmt/format.h>

#include <map>
#include <sstream>

#include "support/catch.hpp"
#include "support/scratch.hpp"
#include "support/tables.hpp"

namespace id3::test {
namespace {

const std::string tennis_path = source_path("data/play_tennis.csv");

const std::string tennis_rules = R"(PlayTennis from 4 columns, 14 rows

1  IF Outlook = Overcast                     THEN PlayTennis = Yes  (4/4)
2  IF Outlook = Rain AND Wind = Strong       THEN PlayTennis = No   (2/2)
3  IF Outlook = Rain AND Wind = Weak         THEN PlayTennis = Yes  (3/3)
4  IF Outlook = Sunny AND Humidity = High    THEN PlayTennis = No   (3/3)
5  IF Outlook = Sunny AND Humidity = Normal  THEN PlayTennis = Yes  (2/2)

For values that no rule covers:
   IF Outlook = Sunny                        THEN PlayTennis = No   (3/5)
   OTHERWISE                                      PlayTennis = Yes  (9/14)

Share of the gain: Humidity 37%, Wind 37% and Outlook 26%
)";

Run train_on_csv(const std::string& csv, std::vector<std::string> options = {}) {
    const Scratch scratch;
    options.insert(options.begin(), {"train", scratch.write("data.csv", csv)});
    return scratch.id3(options);
}

std::size_t printed_rule_count(const std::string& csv, std::vector<std::string> options = {}) {
    options.emplace_back("--json");
    return train_on_csv(csv, options).json()["rules"].size();
}

// One figure for each candidate column of a step, to the four decimals that are printed.
std::map<std::string, std::string> candidate_figures(const nlohmann::json& step, const std::string& key) {
    std::map<std::string, std::string> by_column;
    for (const auto& candidate : step["candidates"])
        by_column[candidate["column"]] = fmt::format("{:.4f}", candidate[key].get<double>());
    return by_column;
}

// Only the two together tell the class, so the first split of a greedy tree goes to a column that half does.
std::string decoy_csv() {
    std::string csv = "decoy,a,b,y\n";
    for (int row = 0; row < 400; ++row) {
        const bool yes = row % 2 == row / 2 % 2;
        csv +=
            fmt::format("d{},a{},b{},{}\n", row / 4 % 4 == 0 ? !yes : yes, row % 2, row / 2 % 2, yes ? 9 : 1);
    }
    return csv;
}

using ByColumn = std::map<std::string, std::string>;

}  // namespace

TEST_CASE("PlayTennis gives the textbook's five rules, from train and from the saved model") {
    const Scratch scratch;
    const Run run = scratch.id3({"train", tennis_path, "-o", "tennis.json"});
    CHECK(run.status == 0);
    CHECK(run.out == tennis_rules);
    CHECK(run.err.empty());
    CHECK(scratch.id3({"show", "tennis.json"}).out == tennis_rules);
    CHECK(scratch.shell("cat '" + tennis_path + "' | id3 train -").out == tennis_rules);
    CHECK_THAT(scratch.id3({"show", "tennis.json", "--as", "tree"}).out,
               has("Wind = Strong") && has("No: 3, Yes: 2"));
}

TEST_CASE("the worked solution has the textbook's entropies and gains") {
    const auto steps = train_on_csv(read_file(tennis_path), {"--steps", "--json"}).json()["steps"];
    CHECK_THAT(steps[0]["entropy"].get<double>(), WithinAbs(0.9403, 5e-5));
    CHECK(candidate_figures(steps[0], "gain") ==
          ByColumn{
              {"Outlook", "0.2467"}, {"Humidity", "0.1518"}, {"Wind", "0.0481"}, {"Temperature", "0.0292"}});
    CHECK(candidate_figures(steps[2], "gain") ==
          ByColumn{{"Humidity", "0.0200"}, {"Wind", "0.9710"}, {"Temperature", "0.0200"}});
    CHECK(candidate_figures(steps[5], "gain") ==
          ByColumn{{"Humidity", "0.9710"}, {"Wind", "0.0200"}, {"Temperature", "0.5710"}});
    CHECK_THAT(train_on_csv(read_file(tennis_path), {"--steps"}).out,
               has("entropy = -5/14 × log2(5/14) - 9/14 × log2(9/14) = 0.9403") &&
                   has("remainder = 4/14 × 0.0000 + 5/14 × 0.9710 + 5/14 × 0.9710 = 0.6935") &&
                   has("gain = 0.9403 - 0.6935 = 0.2467  ← best"));
}

TEST_CASE("the worked solution gives the reason for a tie, a guard and an impure leaf") {
    CHECK_THAT(train_on_csv(table("u,v,y / p,p,a / q,q,b"), {"--steps"}).out,
               has("Split on u, which ties with v"));
    CHECK_THAT(train_on_csv(table("u,y / p,a / p,b"), {"--steps"}).out,
               has("No column separates these rows"));
    CHECK_THAT(train_on_csv(read_file(tennis_path), {"--steps", "--max-depth", "1"}).out,
               has("depth is limited to 1"));
    // The mean of 0.2467, 0.0292, 0.1518 and 0.0481.
    CHECK_THAT(train_on_csv(read_file(tennis_path), {"--steps", "--criterion", "gain-ratio"}).out,
               has("average gain = 0.1190") &&
                   has("split information = -7/14 × log2(7/14) - 7/14 × log2(7/14) = 1.0000"));
}

TEST_CASE("the worked solution follows the criterion") {
    const auto root = [](const std::string& csv, const std::string& criterion) {
        return train_on_csv(csv, {"--steps", "--json", "--criterion", criterion}).json()["steps"][0];
    };
    CHECK(candidate_figures(root(read_file(tennis_path), "gain-ratio"), "gain_ratio") ==
          ByColumn{
              {"Outlook", "0.1564"}, {"Humidity", "0.1518"}, {"Wind", "0.0488"}, {"Temperature", "0.0188"}});
    CHECK(candidate_figures(root(read_file(tennis_path), "gini"), "gain") ==
          ByColumn{
              {"Outlook", "0.1163"}, {"Humidity", "0.0918"}, {"Wind", "0.0306"}, {"Temperature", "0.0187"}});
    // Three cuts over four rows.
    CHECK(candidate_figures(root(table("x,y / 1,a / 2,a / 3,b / 4,b"), "gain-ratio"), "charge") ==
          ByColumn{{"x", "0.3962"}});
}

TEST_CASE("gain ratio passes over a lopsided split of less than average gain") {
    // rare: gain 0.1379, ratio 0.2537. even: gain 0.1887, ratio 0.1887.
    const std::string csv = table("rare,even,y / s,p,a / t,p,a x2 / t,q,a / t,p,b / t,q,b x3");
    CHECK(train_on_csv(csv, {"--criterion", "gain-ratio", "--json"})
              .json()["rules"][0]["conditions"][0]["column"] == "even");
}

TEST_CASE("a threshold that gains nothing after its charge is left out of the average gain") {
    // The table above, with a column that gains 0.1379 and is charged log2(7)/8 = 0.3509.
    const std::string csv = table(
        "rare,even,noise,y / s,p,1,a / t,p,3,a / t,p,5,a / t,q,7,a / t,p,2,b / t,q,4,b / t,q,6,b / t,q,8,b");
    const std::string steps = train_on_csv(csv, {"--criterion", "gain-ratio", "--steps"}).out;
    CHECK_THAT(steps.substr(0, steps.find("Step 2")),
               has("a threshold with no gain left stays out of the average") &&
                   has("average gain = 0.1633\n  Split on even."));
}

TEST_CASE("where no split has any gain left, gain ratio takes the least loss and shows no average") {
    const auto first_step = [](std::string_view rows) {
        const std::string steps = train_on_csv(table(rows), {"--criterion", "gain-ratio", "--steps"}).out;
        return steps.substr(0, steps.find("Step 2"));
    };
    // u gains 0.1909 and is charged 0.3870; v gains nothing and is charged 0.1667.
    CHECK_THAT(first_step("u,v,y / 1,1,a / 2,1,b / 3,2,a / 4,2,b / 5,3,a / 6,3,b"),
               has("the highest gain decides") && has("Split on v.") && !has("average gain ="));
    CHECK_THAT(first_step("u,v,y / p,p,a / p,p,b / ,,a / ,,b"),
               has("it is a last resort") && has("Split on u, which ties with v") && !has("average gain ="));
}

TEST_CASE("the cut and the side for missing values are chosen together") {
    for (const char* criterion : {"gain", "gain-ratio", "gini"}) {
        CAPTURE(criterion);
        CHECK(printed_rule_count(table("x,y / 0.5,a x2 / ,a x5 / 2.5,b x2 / 3.5,b"),
                                 {"--criterion", criterion}) == 2);
        CHECK(printed_rule_count(table("x,y / 0.5,b / 1.5,b x2 / ,a x5 / 3.5,a x2"),
                                 {"--criterion", criterion}) == 2);
    }
    CHECK(printed_rule_count(table("x,y / p,a x2 / ,a x5 / q,b x2 / r,b"), {"--splits", "binary"}) == 2);

    std::string many_values = "x,y / p,a x6 / ,a x20";
    for (int value = 0; value < 10; ++value) many_values += fmt::format(" / v{},b x2", value);
    CHECK(printed_rule_count(table(many_values), {"--splits", "binary"}) == 2);
}

TEST_CASE("missing values count towards --min-rows in the branch that they join") {
    CHECK_THAT(train_on_csv(table("x,y / 1,a / ,a x4 / 2,b x4"), {"--min-rows", "3"}).out, has("x <= 1.5"));
    CHECK_THAT(
        train_on_csv(table("x,y / p,a / ,a x4 / q,b x4"), {"--min-rows", "3", "--splits", "binary"}).out,
        has("y = a  (5/5)") && has("y = b  (4/4)"));
}

TEST_CASE("the worked solution names only the charges that were made") {
    const std::string moved = table("x,y / 0.5,a x2 / ,a x5 / 2.5,b x2 / 3.5,b");
    CHECK_THAT(train_on_csv(moved, {"--steps"}).out,
               has("charge for placing the missing values = 2.0000/10") && !has("choice of threshold"));
    CHECK_THAT(train_on_csv(moved, {"--steps", "--criterion", "gain-ratio"}).out,
               has("charge for placing the missing values = 2.0000/10 = 0.2000, which leaves 0.6813") &&
                   has("charge for the choice of threshold = 1.0000/10 = 0.1000, which leaves 0.5813"));
    CHECK_THAT(
        train_on_csv(table("x,y / 1,a / 2,b x2 / 3,b / ,b"), {"--steps", "--criterion", "gain-ratio"}).out,
        has("charge for the choice of threshold") && !has("the missing values"));
}

TEST_CASE("under gini a bit costs a half, for a threshold as for missing values") {
    // Four cuts and four gaps make 2 bits, and so does the move.
    const std::string csv = table("x,y / 1,a x2 / 2,a x2 / 3,b x2 / 4,b x2 / 5,b x2 / ,a x10");
    std::vector<std::string> options{"--auto", "--criterion", "gini", "--steps"};
    CHECK_THAT(train_on_csv(csv, options).out, has("placing the missing values = 1.0000/20") &&
                                                   has("choice of threshold = 1.0000/20") &&
                                                   has("a bit counts as ½"));
    options.emplace_back("--json");
    CHECK(candidate_figures(train_on_csv(csv, options).json()["steps"][0], "charge") ==
          ByColumn{{"x", "0.1000"}});
}

TEST_CASE("a column of day names is left out, with a note") {
    std::string csv;
    std::istringstream lines(read_file(tennis_path));
    int day = 0;
    for (std::string line; std::getline(lines, line); ++day)
        csv += (day == 0 ? "Day" : fmt::format("D{}", day)) + "," + line + "\n";
    const Run run = train_on_csv(csv);
    CHECK(run.out == tennis_rules);
    CHECK_THAT(run.err, has("Day"));
    CHECK(printed_rule_count(csv, {"--categorical", "Day"}) == 14);
}

TEST_CASE("small tables give the right rules") {
    CHECK_THAT(train_on_csv(table("a,b,y / p,p,yes x2 / q,q,no x2")).out, has("IF a = p"));
    CHECK_THAT(train_on_csv(table("a,b,y / q,q,no x2 / p,p,yes x2")).out, has("IF a = p"));
    CHECK_THAT(train_on_csv(table("plan,churn / basic,1 x2 / pro,0 x2")).out,
               has("IF plan = basic  THEN churn = 1  (2/2)"));
    CHECK_THAT(train_on_csv(table("a,b,y / k,3,yes x2 / k,3,no")).out, has("1  ALWAYS y = yes  (2/3)"));
    CHECK_THAT(train_on_csv(table("x,y / 1e308,a / 1.7e308,b")).out,
               has("x <= 1.35e+308  THEN y = a  (1/1)"));
    CHECK_THAT(train_on_csv(table("x,y / 1700000001,a / 1700000002,b")).out,
               has("x <= 1700000001.5  THEN y = a  (1/1)"));
    CHECK_THAT(train_on_csv(table("x,y / 1,a / 5,b / 9,a")).out, has("IF 3 < x <= 7"));
    CHECK(printed_rule_count(table("s1,s2,lamp / up,up,off / up,down,on / down,up,on / down,down,off")) == 4);

    const std::string incomes = table("income,y / 10,ok / 20,ok / 30,ok / ?,check x3");
    CHECK(printed_rule_count(incomes) == 2);
    CHECK_THAT(train_on_csv(incomes).out, has("IF income is missing"));
}

TEST_CASE("options choose the target and the columns, and bound the tree") {
    const std::string csv = read_file(tennis_path);
    CHECK(train_on_csv(csv, {"-t", "wind"}).out.starts_with("Wind from 4 columns"));
    CHECK_THAT(train_on_csv(csv, {"--ignore", "Outlook,Wind"}).out, has("from 2 columns") && !has("Outlook"));
    CHECK(printed_rule_count(csv, {"--max-depth", "1"}) == 3);
    CHECK(printed_rule_count(csv, {"--max-depth", "0"}) == 1);
    CHECK(printed_rule_count(csv, {"--min-rows", "3"}) == 3);
    CHECK(printed_rule_count(csv, {"--max-rules", "4"}) <= 4);
    CHECK_THAT(train_on_csv(table("x,y / p,a / q,a / r,b x2 / s,b"), {"--splits", "binary"}).out,
               has("IF x IN {p, q}") && has("IF x IN {r, s}*"));
}

TEST_CASE("no kind of pruning keeps a split whose leaves agree") {
    const std::string csv = table("x,y / p,yes x4 / q,yes x2 / q,no");
    CHECK(printed_rule_count(csv) == 2);
    for (const char* method : {"reduced-error", "pessimistic", "cost-complexity"})
        CHECK(printed_rule_count(csv, {"--prune", method}) == 1);
    CHECK(printed_rule_count(csv, {"--auto"}) == 1);
    CHECK(printed_rule_count(csv, {"--max-rules", "5"}) == 1);
}

TEST_CASE("reduced-error pruning cuts wherever accuracy on the validation file does not fall") {
    const Scratch scratch;
    // The test of Wind is borne out. The test of Humidity is right on one row and wrong on one.
    scratch.write("held.csv",
                  table("Outlook,Temperature,Humidity,Wind,PlayTennis / Rain,Hot,High,Strong,No / "
                        "Rain,Hot,High,Weak,Yes / Sunny,Hot,Normal,Weak,No / Sunny,Hot,Normal,Weak,Yes"));
    const Run run =
        scratch.id3({"train", tennis_path, "--prune", "reduced-error", "--validation", "held.csv"});
    CHECK_THAT(run.out, has("Wind = Strong") && !has("Humidity") && has("pruning kept 4"));
}

TEST_CASE("auto says what it chose, keeps the user's options, and owns that its figures flatter") {
    const std::string csv = random_csv(1, {.rows = 400});
    CHECK_THAT(train_on_csv(csv).err, has("--auto"));
    const Run run = train_on_csv(csv, {"--auto"});
    CHECK_THAT(run.out, has("Chose ") && has("chosen") && has("flatter"));
    CHECK(run.err.empty());
    const auto fixed = train_on_csv(csv, {"--auto", "--criterion", "gini", "--splits", "multiway", "--prune",
                                          "cost-complexity", "--max-rules", "6", "--json"})
                           .json();
    CHECK(fixed["criterion"] == "gini");
    CHECK(fixed["splits"] == "multiway");
    CHECK(fixed["prune"] == "cost-complexity");
    CHECK(fixed["rules"].size() <= 6);
}

TEST_CASE("a ceiling that auto's tree already meets changes neither the model nor the output", "[repeats]") {
    const Scratch scratch;
    const auto result = [&](const std::string& options) {
        const Run run =
            scratch.shell(fmt::format("id3 train '{}' -t species --auto {} -o m.json && cat m.json",
                                      source_path("data/penguins_train.csv"), options));
        REQUIRE(run.status == 0);
        return run.out + run.err;
    };
    for (const std::string options : {"--steps", "--json", "--splits multiway --steps", "--prune none"}) {
        CAPTURE(options);
        CHECK(result(options + " --max-rules 30") == result(options));
    }
    CHECK(result("--max-rules 10") == result(""));
    CHECK(result("--max-rules 15 --max-depth 6 --cv 3") == result("--cv 3"));
}

TEST_CASE("cross-validation copes with a class of one row, and with more folds than rows") {
    const std::string csv = table("x,y / p,a x5 / q,b x5 / r,c");
    for (const char* folds : {"3", "7", "50"}) {
        const auto report = train_on_csv(csv, {"--cv", folds, "--json"}).json()["cv"];
        CHECK(report["rows"] == 11);
        CHECK(report["correct"] == 10);
    }
}

TEST_CASE("70,000 codes train, and the saved model predicts every row") {
    std::string csv = "code,y\n";
    for (int row = 0; row < 210'000; ++row) csv += fmt::format("c{},k{}\n", row / 3, row / 3 % 3);
    const Scratch scratch;
    scratch.write("codes.csv", csv);
    REQUIRE(scratch.shell("id3 train codes.csv -o m.json >/dev/null").status == 0);
    CHECK(scratch.id3({"evaluate", "m.json", "codes.csv", "--json"}).json()["correct"] == 210'000);
}

TEST_CASE("growth stops at depth 1,000, and such a tree saves, loads and prints") {
    std::string csv = "x,y\n";
    for (int x = 1; x <= 5'000; ++x) csv += fmt::format("{},{}\n", x, x % 2);
    const Scratch scratch;
    const Run run = scratch.id3({"train", scratch.write("parity.csv", csv), "-o", "m.json"});
    CHECK(run.status == 0);
    CHECK_THAT(run.err, has("depth 1,000"));
    CHECK(scratch.id3({"show", "m.json"}).out == run.out);
    for (const char* format : {"tree", "dot", "svg", "sql", "c", "python"})
        CHECK(scratch.id3({"show", "m.json", "--as", format}).status == 0);
}

TEST_CASE("--auto says when a search wins, for classes, costs, risk and means") {
    const Scratch scratch;
    scratch.write("t.csv", decoy_csv());
    for (const char* question : {"", "--cost 9=2", "--positive 9", "--leaves mean"}) {
        const std::string train =
            fmt::format("id3 train t.csv --auto --max-rules 4 --splits binary {}", question);
        const auto result = scratch.shell(train + " --steps --json").json();
        CAPTURE(question);
        CHECK(result["search"]["chosen"] == true);
        CHECK(result["rules"].size() == 4);
        CHECK(result["steps"].size() == 7);
        CHECK_THAT(result["rules"].dump(), !has("decoy"));
        CHECK_THAT(scratch.shell(train + " --steps").out, has("Chose a searched tree") && has("← chosen"));
    }
    CHECK_FALSE(scratch.shell("id3 train t.csv --max-rules 4 --json").json().contains("search"));
    CHECK_FALSE(scratch.shell("id3 train t.csv --auto --criterion gini --json").json().contains("search"));
}

TEST_CASE("searches give the same bytes on any number of threads", "[repeats]") {
    const Scratch scratch;
    scratch.write("t.csv", random_csv(3, {.rows = 200, .numbers = 500}));
    for (const char* options : {"--rule-list --steps", "--auto --max-rules 4"}) {
        const auto output = [&](int threads) {
            return scratch.shell(fmt::format("id3 train t.csv {} --json --threads {}", options, threads))
                .json();
        };
        CHECK(output(1) == output(5));
    }
}

}  // namespace id3::test

#include <fmt/format.h>

#include "support/catch.hpp"
#include "support/scratch.hpp"
#include "support/tables.hpp"

namespace id3::test {
namespace {

// Follows the printed text alone, and compares it with the scored file and with the Python and SQL exports.
constexpr std::string_view list_reader = R"py(
import csv, re, sqlite3, model

training = list(csv.DictReader(open("train.csv")))
seen = {name: {row[name] for row in training} for name in training[0]}

def holds(text, row):
    if either := re.fullmatch(r"\((.*) OR (.*)\)", text):
        return holds(either[1], row) or holds(either[2], row)
    if between := re.fullmatch(r"(\S+) < (\w+) <= (\S+)", text):
        return holds(f"{between[2]} > {between[1]}", row) and holds(f"{between[2]} <= {between[3]}", row)
    name, test, operand = re.fullmatch(r"(\w+) (is not|is|NOT IN|IN|<=|>|=|≠) (.*)", text).groups()
    cell = row[name]
    if cell in ("", "?"):
        return test == "is"
    listed = cell in operand.strip("{}*").split(", ") or (operand.endswith("*") and cell not in seen[name])
    return {"is": lambda: False, "is not": lambda: True, "=": lambda: listed, "IN": lambda: listed, "NOT IN": lambda: not listed,
            "≠": lambda: not listed,
            "<=": lambda: float(cell) <= float(operand), ">": lambda: float(cell) > float(operand)}[test]()

text = " ".join(open("rules.txt", encoding="utf-8").read().split())
rules = re.findall(r"(\d+) (?:(?:ELSE )?IF (.*?) THEN|OTHERWISE) \w+ = (\w+) \((\S+?)(?:/| of )(\d+)", text)
first_fit = lambda row: next(rule for rule in rules if not rule[1] or all(holds(each, row) for each in rule[1].split(" AND ")))

scored = list(csv.DictReader(open("scored.csv")))
columns = next(csv.reader(open("new.csv")))
db = sqlite3.connect(":memory:")
db.execute(f"CREATE TABLE data ({', '.join(columns)})")
db.executemany(f"INSERT INTO data VALUES ({', '.join('?' for _ in columns)})", [[row[name] for name in columns] for row in scored])
for row, selected in zip(scored, db.execute(open("model.sql").read())):
    number, _, answer, _, _ = first_fit(row)
    assert number == row["rule"] == str(model.predict_rule(row))
    assert answer == row["predicted"] == model.predict(row) == selected[-1]
trained = [first_fit(row) for row in training]
assert all(trained.count(rule) == int(rule[4]) for rule in rules)
print(len(scored), len(rules) > 2)
)py";

}  // namespace

TEST_CASE("reading the printed list from the top gives what predict and the exports give") {
    const std::vector<std::string> options{"--ignore w", "--weight w", "--ignore w --cost k2=3",
                                           "--ignore w --max-rules 4"};
    const Scratch scratch;
    scratch.write("check.py", list_reader);
    for (unsigned seed = 0; const std::string& option : options) {
        ++seed;
        scratch.write("train.csv",
                      with_weights(random_csv(seed, {.rows = 300, .values = 5, .classes = 4}), seed, 0.5));
        scratch.write("new.csv", random_csv(seed, {.rows = 300, .values = 6, .missing_percent = 20}));
        const Run run = scratch.shell(fmt::format(R"(set -e
            id3 train train.csv -t y --rule-list {} -o m.json > /dev/null
            id3 show m.json > rules.txt
            id3 predict m.json new.csv > scored.csv
            id3 show m.json --as python > model.py
            id3 show m.json --as sql > model.sql
            python3 check.py)",
                                                  option));
        INFO(option << run.err);
        CHECK(run.out == "300 True\n");
    }
}

TEST_CASE("a list's JSON is ordered, ends in a rule without conditions, and has no fallbacks") {
    const Scratch scratch;
    const auto result =
        scratch.id3({"train", source_path("data/play_tennis.csv"), "--rule-list", "--steps", "--json"})
            .json();
    CHECK(result["ordered"] == true);
    CHECK(result["fallbacks"] == nlohmann::json::array());
    REQUIRE(result["rules"].size() == 3);
    CHECK(result["rules"][2]["conditions"] == nlohmann::json::array());
    CHECK(result["rules"][2]["rule"] == 3);
    // Sunny and High are three days of No. Of the six that are High, three are Yes, and all Sunny but two are
    // No.
    CHECK(result["steps"][1]["counts"] == nlohmann::json{3, 9});
    CHECK(result["steps"][1]["saving"] == 3);
    CHECK(result["steps"][1]["tests"][0]["counts"] == nlohmann::json{3, 3});
    CHECK(result["steps"][1]["tests"][0]["saving_without"] == 1);
}

TEST_CASE("--why names what each earlier rule lacked") {
    const Scratch scratch;
    scratch.id3({"train", source_path("data/play_tennis.csv"), "--rule-list", "-o", "m.json"});
    const std::string ask = "id3 predict m.json --Outlook Rain --Humidity High --why";
    CHECK(scratch.shell(ask).out ==
          "Yes\n"
          "Not rule 1   needs Wind = Strong, but Wind is missing\n"
          "Not rule 2   needs Outlook = Sunny, but Outlook = Rain\n"
          "Rule 3       OTHERWISE PlayTennis = Yes\n"
          "In training  Yes 100.0% (9/9)\n");
    const auto why = scratch.shell(ask + " --json").json();
    CHECK(why["rule"] == 3);
    CHECK(why["fallback"] == false);
    REQUIRE(why["failed"].size() == 2);
    CHECK(why["failed"][0]["conditions"][0]["column"] == "Wind");
}

TEST_CASE("a list serves costs, risk and frequencies") {
    const Scratch scratch;
    scratch.write("t.csv", table("x,y,n / p,no,980 / p,yes,20 / q,no,700 / q,yes,300"));
    const auto rules_with = [&](const std::string& options) {
        return scratch.shell("id3 train t.csv --frequency n --rule-list --json " + options).json()["rules"];
    };
    CHECK(rules_with("").size() == 1);
    const auto by_cost = rules_with("--cost yes=5");
    REQUIRE(by_cost.size() == 2);
    CHECK(by_cost[0]["class"] != by_cost[1]["class"]);
    const auto by_risk = rules_with("--positive yes");
    REQUIRE(by_risk.size() == 2);
    CHECK(std::max(by_risk[0]["probability"], by_risk[1]["probability"]) == 0.3);
    CHECK(by_risk[0]["rows"] == 1000);
}

TEST_CASE("a list is cross-validated, held out and evaluated as a tree is") {
    const Scratch scratch;
    scratch.write("t.csv", random_csv(1, {.rows = 500}));
    const auto result =
        scratch.shell("id3 train t.csv --rule-list --cv 2 --holdout 25% -o m.json --json").json();
    CHECK(result["cv"]["accuracy"] > result["cv"]["baseline"]);
    CHECK(result["test"]["by_rule"].size() == result["rules"].size());
    CHECK(scratch.shell("id3 evaluate m.json t.csv --json").json()["fallback_rows"] == 0);
}

TEST_CASE("what cannot apply to a list is a usage error") {
    const Scratch scratch;
    scratch.write("t.csv", table("x,y / 1,a / 2,b"));
    for (const char* option : {"--criterion gini", "--splits binary", "--prune none", "--leaves mean"}) {
        const Run run = scratch.shell(fmt::format("id3 train t.csv --rule-list {}", option));
        CHECK(run.status == 2);
        CHECK_THAT(run.err, has("--rule-list"));
    }
    CHECK(scratch.shell("id3 train t.csv --rule-list -o m.json && id3 show m.json --as svg --max-depth 1")
              .status == 2);
}

}  // namespace id3::test

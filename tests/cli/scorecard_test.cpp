// Scorecards as people use them: written, printed, refitted, applied and watched.
#include <fmt/format.h>

#include "support/catch.hpp"
#include "support/scratch.hpp"
#include "support/tables.hpp"

namespace id3::test {
namespace {

using Json = nlohmann::json;

// The risk rises with a and with b, and is higher for the job p. The amount is exact.
class Loans : public Scratch {
public:
    Loans() {
        std::string csv = "a,b,job,amount,y\n";
        for (int row = 0; row < 900; ++row) {
            const int a = row % 10;
            const int b = row / 10 % 10;
            const bool is_p = row / 100 % 3 == 0;
            const int risk = (a > 6 ? 2 : 0) + (b > 4 ? 4 : 0) + (is_p ? 2 : 0);
            csv += fmt::format("{},{},{},{},{}\n", row % 97 == 0 ? "" : std::to_string(a), b,
                               is_p ? "p" : "q", (row % 97 != 0 && a > 6 ? 0.1 : 0) + (b > 4 ? 0.25 : 0) + 1,
                               row * 7 % 11 < risk + 1 ? "bad" : "good");
        }
        write("loans.csv", csv);
    }

    [[nodiscard]] Run refit(const std::string& rules, const std::string& flags = "") const {
        write("rules.txt", rules);
        return shell("id3 refit rules.txt loans.csv -o model.json " + flags);
    }

    [[nodiscard]] Json answer(const std::string& flags) const {
        return shell("id3 predict model.json --json " + flags).json();
    }
};

TEST_CASE("written points stay, and every rule that fits adds its own") {
    const Loans loans;
    const Json card = loans
                          .refit(
                              "BASE 10\nIF a > 6 THEN +6\nif b <= 4 then − 2 points\nIF job = p THEN 1 IF a "
                              "is missing THEN -7",
                              "--json")
                          .json();
    CHECK(card["base"] == 10);
    CHECK(card["positive"] == "bad");
    CHECK(card["rules"][1] == Json::parse(R"({"rule": 2, "points": -2, "rows": 450,
        "conditions": [{"column": "b", "op": "<=", "value": 4, "or_missing": false}]})"));
    CHECK(loans.answer("--a 7 --b 4 --job p")["points"] == 15);
    CHECK(loans.answer("--b 5 --job new")["points"] == 3);
    const Json why = loans.answer("--a 7 --b 4 --job p --why");
    CHECK(Json{why["rules"][0]["rule"], why["rules"][1]["rule"], why["rules"][2]["rule"]} == Json{1, 3, 2});
    CHECK_THAT(
        loans.shell("id3 predict model.json --a 7 --b 4 --why").out,
        has("Rule 1  +6  a > 6, since a = 7\nRule 2  -2  b <= 4, since b = 4\nBase    10\nTotal   14\n") &&
            has("Missing  job"));
}

TEST_CASE("decimal points add up as on paper") {
    const Loans loans;
    REQUIRE(
        loans.refit("TARGET amount\nLEAVES mean\nBASE 0\nIF a > 1 THEN +0.1\nIF b > 1 THEN +0.2").status ==
        0);
    CHECK_THAT(loans.shell("printf 'a,b\\n2,2\\n' | id3 predict model.json -").out,
               has("a,b,predicted,points\n2,2,0.3,0.3\n"));
}

TEST_CASE("a rule with OR gives its points once") {
    const Loans loans;
    REQUIRE(loans.refit("IF a > 6 OR 2 < b <= 5 OR (job = p AND a is missing) THEN +3\nIF a != 5 THEN +10")
                .status == 0);
    for (const auto& [flags, total] : std::map<std::string, int>{{"--a 7 --b 3 --job p", 13},
                                                                 {"--a 5 --b 3", 3},
                                                                 {"--b 3 --job p", 3},
                                                                 {"--job p", 3},
                                                                 {"--b 6 --job p", 3},
                                                                 {"--b 2 --job q", 0},
                                                                 {"--a 4 --job p", 10}})
        CHECK(loans.answer(flags)["points"] == total);
}

TEST_CASE("open points are decided on the scale of the written ones") {
    const Loans loans;
    const Json risk = loans.refit("IF b > 4 THEN +40\nIF a > 6 THEN ?\nIF a > 100 THEN ?", "--json").json();
    CHECK(risk["rules"][0]["points"] == 40);
    CHECK((risk["rules"][1]["points"] > 12 && risk["rules"][1]["points"] < 28));
    CHECK(risk["rules"][2]["points"] == 0);

    const Json amounts =
        loans.refit("IF b > 4 THEN +0.25\nIF a > 6 THEN ?", "-t amount --leaves mean --json").json();
    CHECK(Json{amounts["base"], amounts["rules"][1]["points"]} == Json{1, 0.1});
}

TEST_CASE(
    "a card in which more points mean less risk gets a falling curve, and the worst reason comes first") {
    const Loans loans;
    CHECK(loans.refit("BASE 600\nIF b > 4 THEN -40\nIF a <= 6 THEN +20", "--json").json()["curve"]["slope"] <
          0);
    const Json answer = loans.answer("--a 1 --b 9 --why");
    CHECK(answer["rules"][0]["points"] == -40);
    CHECK(answer["probability"] > loans.answer("--a 1 --b 1")["probability"]);
}

TEST_CASE("a saved credit score is refitted on its own scale") {
    const Loans loans;
    REQUIRE(loans.refit("BASE 600\nIF b > 4 THEN -80\nIF a > 6 THEN -40").status == 0);
    const Json card = loans.shell("id3 refit model.json loans.csv --json").json();
    CHECK(card["base"] == 600);
    CHECK_THAT(card["rules"][0]["points"].get<double>(), WithinAbs(-80, 8));
    CHECK_THAT(card["rules"][1]["points"].get<double>(), WithinAbs(-40, 8));
}

TEST_CASE("a constraint keeps its meaning when a card is refitted for the other class") {
    const Loans loans;
    const Json card = loans
                          .shell(
                              "id3 train loans.csv --use b --points --rising b -o model.json > /dev/null;"
                              "id3 refit model.json loans.csv --positive good --json")
                          .json();
    CHECK(Json{card["monotone_class"], card["falling"]} == Json::parse(R"(["good", ["b"]])"));
    CHECK((card["rules"][0]["points"] < 0) == (card["rules"][0]["conditions"][0]["op"] == ">"));
    CHECK(card["rules"][0]["points"] != 0);
}

TEST_CASE("a rule with just the least rows is found, though no fold has so many") {
    const Scratch scratch;
    scratch.write("rows.csv", table("flag,y / 1,yes x30 / 0,yes x300 / 0,no x5700"));
    const Json card = scratch.id3({"train", "rows.csv", "--points", "--json"}).json();
    CHECK(card["rules"][0]["rows"] == 30);
    CHECK_THAT(card["totals"][0]["probability"].get<double>(), WithinAbs(0.05, 1e-3));
    CHECK(card["totals"].back()["probability"] > 0.99);
}

TEST_CASE("amounts that points cannot hold are refused, and not rounded away") {
    const Scratch scratch;
    scratch.write("rows.csv", table("x,y / 0,1e-305 x40 / 1,2e-305 x40"));
    CHECK_THAT(scratch.id3({"train", "rows.csv", "--points", "--leaves", "mean"}).err,
               has("give it another unit"));
    scratch.write("rows.csv", table("x,y / 0,1000000000000000 x40 / 1,1000000000000020 x40"));
    CHECK(
        scratch.id3({"train", "rows.csv", "--points", "--leaves", "mean", "--json"}).json()["rules"].size() ==
        1);
}

TEST_CASE("a learned card gives the same answers from its text, from its printed rules and when refitted") {
    const Scratch scratch;
    const std::string csv = random_csv(1, {.rows = 700, .classes = 3});
    scratch.write("class.csv", csv);
    scratch.write("number.csv", with_numeric_target(csv, 3.5, 0.01));
    for (const std::string data : {"class.csv --positive k1 --cost k1=2", "number.csv --leaves mean"}) {
        const Run run = scratch.shell(fmt::format(R"(set -e
            id3 train {0} --points -o 0.json | grep -E 'IF |BASE |THEN |^ *AND' > printed.txt
            id3 show 0.json --as text > rules.txt
            id3 refit rules.txt {0} -o 1.json; id3 refit printed.txt {0} -o 2.json; id3 refit 0.json {0} -o 3.json
            for model in 0 1 2 3; do id3 predict $model.json {1} > $model.csv; cmp 0.csv $model.csv; done
            test $(grep -c '^IF' rules.txt) -gt 2)",
                                                  data, data.substr(0, data.find(' '))));
        INFO(run.err);
        CHECK(run.status == 0);
    }
}

TEST_CASE("a card tests the parts of a date and an ordered column, but not the moment of --time") {
    const Scratch scratch;
    std::string csv = "day,size,y\n";
    for (int row = 0; row < 600; ++row) {
        const int day = row / 20 + 1;  // 2024-01-01 is a Monday
        csv += fmt::format("2024-01-{:02},{},{}\n", day, "SMLX"[row % 4],
                           10 + (day % 7 == 0 ? 5 : 0) + (row % 4 == 3 ? 2 : 0) + (day > 25 ? 1 : 0));
    }
    scratch.write("rows.csv", csv);
    const std::string train =
        "id3 train rows.csv --points --leaves mean --ordered size=S,M,L,X --rising size --no-group";
    CHECK_THAT(scratch.shell(train).out,
               has("IF weekday(day) = Sun") && has("IF size = X") && has("IF day > 2024-01-25"));
    CHECK_THAT(scratch.shell(train + " --time day --cv 2").out, has("IF size = X") && !has("IF day"));
}

TEST_CASE("costs move the total from which the answer changes, and not the points") {
    const Loans loans;
    const std::string train = "id3 train loans.csv --ignore amount --points --json ";
    const Json plain = loans.shell(train).json();
    const Json costly = loans.shell(train + "--cost bad=4").json();
    CHECK(plain["rules"] == costly["rules"]);
    for (const auto& [card, least] : {std::pair{plain, 0.5}, {costly, 0.2}}) {
        for (const Json& total : card["totals"])
            CHECK((total["class"] == "bad") == (total["probability"] > least));
    }
}

TEST_CASE("of two classes, points count towards the one that means yes, or else the rarer") {
    const Scratch scratch;
    for (const auto& [rows, positive] :
         std::map<std::string, std::string>{{"1,Yes x9 / 2,No x3", "Yes"},
                                            {"1,1 x9 / 2,0 x3", "1"},
                                            {"1,stayed x9 / 2,left x3", "left"},
                                            {"1,active x9 / 2,left x3", "left"}}) {
        scratch.write("rows.csv", table("x,y / " + rows));
        CHECK(scratch.id3({"train", "rows.csv", "--points", "--json"}).json()["positive"] == positive);
    }
}

TEST_CASE("a card with no rules works in every command") {
    const Scratch scratch;
    scratch.write("rows.csv", table("x,y / 1,0 / 1,1 / 2,0 / 2,1 / 3,0"));
    for (const std::string flags : {"", "--leaves mean"}) {
        const Run run = scratch.shell(fmt::format(R"(set -e
            id3 train rows.csv --points {} --steps --cv 2 -o model.json --report page.html
            for format in rules sql c python html markdown csv json text; do id3 show model.json --as $format > $format; done
            cc -Wall -Wextra -Werror -x c -c c; python3 python; sqlite3 :memory: '.import --csv rows.csv data' '.read sql'
            id3 refit text rows.csv; id3 drift model.json rows.csv; id3 compare model.json model.json rows.csv
            id3 predict model.json --x 1 --why)",
                                                  flags));
        INFO(run.err);
        CHECK(run.status == 0);
        CHECK_THAT(run.out, has("No group of rows differs"));
    }
}

TEST_CASE("drift is taken over bands of the total") {
    const Loans loans;
    REQUIRE(loans.refit("IF b > 4 THEN +5").status == 0);
    CHECK(loans.shell("id3 drift model.json loans.csv --json").json()["psi"] == 0);
    const Json drift = loans.shell(R"(printf 'b\n1\n9\n9\n9\n' | id3 drift model.json - --json)").json();
    CHECK(drift["by_rule"] == Json::parse(R"([{"rule": null, "band": "up to 0", "then": 0.5, "now": 0.25},
                                              {"rule": null, "band": "1 or more", "then": 0.5, "now": 0.75}])"));
    CHECK_THAT(drift["psi"].get<double>(), WithinRel(0.25 * std::log(3.0), 1e-9));
}

TEST_CASE("a card compares with a tree, and ranks by the other class too") {
    const Loans loans;
    REQUIRE(loans.refit("IF b > 4 THEN +5").status == 0);
    const Json both =
        loans
            .shell(
                "id3 train loans.csv --use b --positive bad --max-rules 2 -o tree.json > /dev/null;"
                "id3 compare model.json tree.json loans.csv --json")
            .json();
    CHECK(both["first"]["auc"] == both["second"]["auc"]);
    CHECK(both["first"]["fallback_rows"] == 0);
    CHECK_THAT(
        loans.shell("id3 evaluate model.json loans.csv --positive good --json").json()["auc"].get<double>(),
        WithinRel(both["first"]["auc"].get<double>(), 1e-9));
}

TEST_CASE("a page folds the points of a rule of a few rows") {
    const Loans loans;
    const std::string rules = "IF b > 4 THEN +5\nIF a is missing AND b = 0 THEN +137";
    REQUIRE(loans.refit(rules, "--report page.html").status == 0);
    CHECK_THAT(loans.read("page.html"), has("folds 1 rule") && !has("+137") && !has("\"points\": 137"));
    REQUIRE(loans.refit(rules, "--report page.html --verbose").status == 0);
    CHECK_THAT(loans.read("page.html"), has("+137") && has("\"points\": 137"));
}

TEST_CASE("what cannot be a scorecard gets a message that names the cause") {
    const Loans loans;
    for (const auto& [flags, problem] : std::map<std::string, std::string>{
             {"-t b --leaves class",
              "has 10 classes; name one with --positive, or add up an amount with --leaves mean"},
             {"--rule-list", "but not both"},
             {"--prune none", "--prune applies to a tree, not to --points"},
             {"--first a", "--first applies to a tree"},
             {"-t amount --leaves linear", "no formulas"},
             {"--max-rules 51", "50 at most"}}) {
        const Run run = loans.shell("id3 train loans.csv --points " + flags);
        CHECK(run.status == 2);
        CHECK_THAT(run.err, has(problem));
    }
    for (const auto& [rules, problem] : std::map<std::string, std::string>{
             {"IF a > 1 THEN +1\nIF b > 1 THEN y = bad", "rules.txt:2:1: points and answers cannot be mixed"},
             {"IF b > 1 THEN y = bad\nBASE 3", "rules.txt:2:1: points and answers cannot be mixed"},
             {"IF a > 1 THEN +1\nELSE IF b > 1 THEN +2", "every rule that fits adds its points"},
             {"IF a > 1 THEN +1,500", "rules.txt:1:15: expected points, as a plain number"},
             {"BASE 1\nBASE 2", "already a BASE"},
             {"IF a > 1 THEN +20000", "too many totals"},
             {"IF a > 1 THEN +1e14\nIF b > 1 THEN +0.001", "too many digits"}}) {
        const Run run = loans.refit(rules);
        CHECK(run.status == 1);
        CHECK_THAT(run.err, has(problem));
    }
}

TEST_CASE("a damaged scorecard is refused") {
    const Loans loans;
    REQUIRE(loans.refit("IF b > 4 THEN +5").status == 0);
    const Json saved = Json::parse(loans.read("model.json"));
    for (const auto& [key, value] : std::vector<std::pair<std::string, Json>>{{"points", Json::array({4})},
                                                                              {"points", Json::array({5.5})},
                                                                              {"points", Json::array({1e12})},
                                                                              {"points", Json::array()},
                                                                              {"rule_rows", Json::array()},
                                                                              {"slope", nullptr},
                                                                              {"decimals", 400}}) {
        Json damaged = saved;
        damaged["points"][key] = value;
        loans.write("damaged.json", damaged.dump());
        CHECK_THAT(loans.id3({"show", "damaged.json"}).err, has("the model is damaged"));
    }
}

}  // namespace
}  // namespace id3::test

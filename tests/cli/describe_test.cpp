// `id3 describe`, and the command that it suggests.
#include <fmt/format.h>

#include <id3/id3.hpp>
#include <random>

#include "support/catch.hpp"
#include "support/scratch.hpp"

namespace id3::test {
namespace {

nlohmann::json described_column(const nlohmann::json& summary, const std::string& name) {
    for (const nlohmann::json& column : summary["columns"]) {
        if (column["name"] == name) return column;
    }
    throw std::runtime_error("no column " + name);
}

// A quarter of the rows have y = yes: two fifths of those in the north, and a tenth of those in the south.
std::string with_planted_rates(const std::string& more_names,
                               const std::function<std::string(int, bool)>& more) {
    std::mt19937 random(1);
    std::string text = "region,noise," + more_names + "y\n";
    for (int row = 0; row < 2000; ++row) {
        const bool is_yes = row / 2 % 10 < (row % 2 == 0 ? 4 : 1);
        text += fmt::format("{},{},{}{}\n", row % 2 == 0 ? "north" : "south",
                            static_cast<double>(random() % 100'000) / 10, more(row, is_yes),
                            is_yes ? "yes" : "no");
    }
    return text;
}

TEST_CASE("describe gives each column's type, missing cells, values and range") {
    const Scratch scratch;
    scratch.write("t.csv", table("key,size,day,void,class / a1,2,2024-03-01,,p / b2,?,2024-03-02,,q / "
                                 "c3,5.5,2024-03-02,, / d4,2,,,p / e5,-1,2024-04-01,,p"));
    const nlohmann::json summary = scratch.shell("id3 describe t.csv --json").json();
    nlohmann::json found;
    for (const nlohmann::json& each : summary["columns"])
        found.push_back(
            {each["name"], each["type"], each["missing"], each["distinct"], each["min"], each["max"]});
    CHECK(found == nlohmann::json::parse(R"([
        ["key", "identifier", 0, 5, null, null], ["size", "number", 1, 3, -1, 5.5],
        ["day", "date", 1, 3, "2024-03-01", "2024-04-01"], ["void", "empty", 5, 0, null, null],
        ["class", "category", 1, 2, null, null]])"));
    CHECK(summary["likely_targets"][0] == "class");
    CHECK(summary["suggestion"] == "id3 describe t.csv -t class");
    CHECK(described_column(scratch.shell("id3 describe t.csv -t class --json").json(), "class")["missing"] ==
          1);
}

TEST_CASE("a column's strength is its AUC on rows that it has not seen") {
    const Scratch scratch;
    scratch.write(
        "t.csv", with_planted_rates("tag,", [](int row, bool) { return fmt::format("t{},", row * 7 % 97); }));
    const nlohmann::json summary = scratch.shell("id3 describe t.csv -t y --json").json();
    const nlohmann::json& region = summary["columns"][0];
    CHECK(region["name"] == "region");
    // The north has 80% of yes and 40% of no, so 0.8 × 0.6 of the pairs are in order, and half of 0.44 that
    // tie.
    CHECK_THAT(region["strength"].get<double>(), WithinAbs(0.70, 0.005));
    CHECK(region["bands"][0] ==
          nlohmann::json::parse(R"({"band": "region = north", "rows": 1000, "class": "yes", "rate": 0.4})"));
    CHECK_THAT(described_column(summary, "noise")["strength"].get<double>(), WithinAbs(0.5, 0.05));
    CHECK(described_column(summary, "tag")["strength"] < 0.52);
    CHECK(summary["suggestion"] == "id3 train t.csv -t y --auto --positive yes --max-rules 12 --cv 10");
    CHECK(scratch.shell("id3 describe t.csv -t y --threads 1").out ==
          scratch.shell("id3 describe t.csv -t y").out);
}

TEST_CASE("a column's strength for a number is its R², and a date's is that of its best part") {
    std::vector<std::string> days;
    std::vector<double> amounts;
    std::mt19937 random(1);
    for (int row = 0; row < 2800; ++row) {
        // February 2021 starts on a Monday. The weekend's step has a variance of 1000/49, and the noise one
        // of 12.
        days.push_back(fmt::format("2021-02-{:02}", (row % 28) + 1));
        amounts.push_back((row % 7 >= 5 ? 10 : 0) + (static_cast<double>(random() % 12'000) / 1000));
    }
    const Frame frame{{.name = "day", .text = days}, {.name = "sales", .numbers = amounts}};
    const TableSummary summary = describe_table(frame, {.table = {.target = "sales"}}).summary();
    CHECK_THAT(summary.columns[0].strength.value(), WithinAbs(1000 / (1000 + 12 * 49.0), 0.02));
    CHECK_THAT(summary.columns[0].bands.at(0).text, has("weekday(day) = "));
    CHECK(summary.suggestion == "id3 train DATA -t sales --auto --leaves mean --max-rules 24 --cv 10");
}

TEST_CASE("the suggestion leaves out what would spoil a first model, and runs as it stands") {
    const Scratch scratch;
    scratch.write("it's.csv",
                  with_planted_rates("\"left, on\",refund,seq,shop,due,", [](int row, bool is_yes) {
                      return fmt::format("{},{},{},s{},0{}/0{}/2024,", is_yes ? "gone" : "",
                                         is_yes && row % 9 > 0 ? 5 : 0, row + 1, row * 7 % 151, (row % 7) + 1,
                                         (row % 9) + 1);
                  }));
    const Run run = scratch.id3({"describe", "it's.csv", "-t", "y", "--json", "--missing", "-"});
    const nlohmann::json summary = run.json();
    for (const auto& [name, concern] : {std::pair{"left, on", "leakage"},
                                        {"refund", "leakage"},
                                        {"seq", "row_number"},
                                        {"shop", "many_values"},
                                        {"due", "ambiguous"}})
        CHECK(described_column(summary, name)["concern"] == concern);
    CHECK_THAT(run.err, has("warning: ") && has("--date-order"));
    const nlohmann::json model = scratch.shell(summary["suggestion"].get<std::string>() + " --json").json();
    CHECK(model["columns"].size() == 2);
    CHECK_THAT(model["cv"]["auc"].get<double>(), WithinAbs(0.70, 0.02));
}

TEST_CASE("the suggestion has the user's own flags, and those that the file calls for") {
    const Scratch scratch;
    const auto suggestion_for = [&](const std::string& arguments) {
        const std::string command =
            scratch.shell("id3 describe " + arguments + " --json").json()["suggestion"];
        CHECK(scratch.shell(command).status == 0);
        return command;
    };
    std::filesystem::create_directory_symlink(source_path("data"), scratch.path("data"));
    CHECK_THAT(suggestion_for("data/titanic_counts.csv -t Survived"), has("--frequency Freq"));
    CHECK_THAT(suggestion_for("data/penguins_test.csv -t sex --group island"),
               has("--group island") && has("--cv 3"));
    CHECK_THAT(suggestion_for(
                   "data/penguins_test.csv --target-if 'sex = male' --use year,island --where 'year > 2007'"),
               has("--target-if 'sex = male' --where 'year > 2007' --use year,island"));
    scratch.write("odd.txt", table("a:-y\x1b / p:-1 / q:-2 / p:-1"));
    CHECK_THAT(suggestion_for("odd.txt --separator : --target=$'-y\\e'"),
               has(R"(--separator : --target=$'-y\x1b' --auto --positive=-2 --max-rules 12 --cv 3)"));
    CHECK_THAT(scratch.shell("id3 describe odd.txt --positive 1").err, has("name that with -t"));
}

TEST_CASE("describe's page has plots, keeps text as text, and tells of no single row") {
    const Scratch scratch;
    scratch.write("t.csv", with_planted_rates("<b>,", [](int row, bool) {
                      return row == 0 ? "secret," : row < 900 ? "p," : "q,";
                  }));
    for (const std::string page : {"a.html", "a.html", "a.md", "a.md"}) {
        REQUIRE(scratch.shell("id3 describe t.csv -t y --report " + page).status == 0);
        CHECK_THAT(scratch.read(page), has("&lt;b") && has("any other value") && !has("secret") &&
                                           !has(">100%") && has("id3 train t.csv -t y"));
    }
    CHECK_THAT(scratch.read("a.html"), has("<svg") && has(R"(class="bar")"));
}

TEST_CASE("a plot gives the rate of the rows that it cannot place") {
    const Scratch scratch;
    scratch.write("t.csv", with_planted_rates("debt,", [](int row, bool) {
                      return row % 2 == 0 ? "," : std::to_string(row % 7) + ',';
                  }));
    REQUIRE(scratch.shell("id3 describe t.csv -t y --report a.html").status == 0);
    CHECK_THAT(scratch.read("a.html"), has("Where it is missing, in 1,000 rows: 40%."));
}

TEST_CASE("a terminal gets the first rules of a long model, and then the command for a short one") {
    const Scratch scratch;
    scratch.write("t.csv", with_planted_rates("", [](int, bool) { return ""; }));
    const auto on_a_terminal = [&](const std::string& command) {
        std::string text = scratch.shell("script -qec '" + command + "' /dev/null").out;
        std::erase(text, '\r');
        return text;
    };
    const std::size_t rules = scratch.shell("id3 train t.csv -o m.json --json").json()["rules"].size();
    REQUIRE(rules > 200);
    const std::string remainder = fmt::format("… and {} more rules\n", rules - 10);
    for (const std::string command :
         {"id3 train t.csv", "id3 show m.json", "id3 show m.json --as tree", "id3 refit m.json t.csv"}) {
        INFO(command);
        const std::string shown = on_a_terminal(command);
        CHECK_THAT(shown, has(remainder));
        CHECK(std::ranges::count(shown, '\n') < 80);
        CHECK_THAT(scratch.shell(command).out, !has("more rules") && has(std::to_string(rules)));
    }
    const std::string shown = on_a_terminal("id3 train t.csv --max-rules=150 --prune none");
    CHECK(shown.ends_with("\nid3 train t.csv --prune none --auto --max-rules 12\n"));
    CHECK_THAT(on_a_terminal("id3 train t.csv --prune none --auto --max-rules 12"),
               has("1  IF") && !has("more rules"));
    CHECK_THAT(on_a_terminal("id3 train t.csv --json"), !has("more rules"));
}

}  // namespace
}  // namespace id3::test

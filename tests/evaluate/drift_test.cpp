#include <fmt/format.h>

#include <cmath>
#include <map>
#include <sstream>

#include "support/catch.hpp"
#include "support/scratch.hpp"
#include "support/tables.hpp"

namespace id3::test {
namespace {

using Counts = std::map<std::string, double>;

double plain_psi(Counts then, Counts now) {
    double all_then = 0;
    double all_now = 0;
    for (const auto& [bin, count] : then) {
        all_then += count;
        now.try_emplace(bin, 0);
    }
    for (const auto& [bin, count] : now) all_now += count;
    double psi = 0;
    for (const auto& [bin, count] : now) {
        const double earlier = std::max(then[bin] / all_then, 1e-4);
        const double later = std::max(count / all_now, 1e-4);
        psi += (later - earlier) * std::log(later / earlier);
    }
    return psi;
}

// How often each line of the command's output comes.
Counts counts_of(const Scratch& scratch, const std::string& command) {
    Counts counts;
    std::istringstream lines(scratch.shell(command).out);
    for (std::string line; std::getline(lines, line);) ++counts[line];
    return counts;
}

// The bin of a cell is which of the model's conditions on its column it meets.
Counts bins_of(const Counts& cells, const std::string& column, const nlohmann::json& rules) {
    Counts bins;
    for (const auto& [cell, count] : cells) {
        std::string bin = cell.empty() ? "missing" : "";
        for (const nlohmann::json& rule : bin.empty() ? rules : nlohmann::json::array()) {
            for (const nlohmann::json& condition : rule["conditions"]) {
                if (condition["column"] != column) continue;
                const nlohmann::json values = condition.value(
                    "values", nlohmann::json::array({condition.value("value", nlohmann::json())}));
                const bool meets = values[0].is_number()
                                       ? std::stod(cell) > values[0].get<double>()
                                       : std::ranges::count(values, nlohmann::json(cell)) > 0;
                bin += meets ? '1' : '0';
            }
        }
        bins[bin] += count;
    }
    return bins;
}

TEST_CASE("the stability index agrees with a count of predictions and of cells") {
    const unsigned seed = GENERATE(range(1U, 1 + seeds(4)));
    const std::string options = GENERATE("--max-depth 2", "--splits binary --max-depth 3", "--rule-list");
    CAPTURE(seed, options);
    const Scratch scratch;
    const std::string training =
        random_csv(seed, {.rows = 300, .categorical_columns = 1, .numeric_columns = 2});
    scratch.write("then.csv", training);
    scratch.write("now.csv", random_csv(seed, {.rows = 200,
                                               .categorical_columns = 1,
                                               .values = 5,
                                               .numeric_columns = 2,
                                               .numbers = 20,
                                               .missing_percent = 25}));
    const nlohmann::json rules =
        scratch.shell("id3 train then.csv -o m.json --json " + options).json()["rules"];
    const nlohmann::json drift = scratch.shell("id3 drift m.json now.csv --json").json();

    const auto by_rule = [&](const char* file) {
        return counts_of(scratch,
                         fmt::format("id3 predict m.json {} --json | grep -o '\"rule\": [0-9a-z]*'", file));
    };
    CHECK_THAT(drift["psi"].get<double>(),
               WithinAbs(plain_psi(by_rule("then.csv"), by_rule("now.csv")), 1e-9));
    REQUIRE_FALSE(drift["columns"].empty());
    for (const nlohmann::json& column : drift["columns"]) {
        const std::string name = column["column"];
        const auto place = 1 + std::ranges::count(training.substr(0, training.find(name)), ',');
        const auto by_bin = [&](const char* file) {
            return bins_of(counts_of(scratch, fmt::format("tail -n +2 {} | cut -d, -f{}", file, place)), name,
                           rules);
        };
        CHECK_THAT(column["psi"].get<double>(),
                   WithinAbs(plain_psi(by_bin("then.csv"), by_bin("now.csv")), 1e-9));
    }
}

TEST_CASE("a shift from halves to 80% and 20% has an index of 0.416, and can fail a job") {
    const Scratch scratch;
    scratch.write("then.csv", table("x,y / a,1.5 x500 / b,7.25 x500"));
    scratch.write("now.csv", table("x / a x800 / b x200"));
    scratch.shell("id3 train then.csv --leaves mean -o m.json");
    const Run run = scratch.shell("id3 drift m.json now.csv --fail-above 0.25 --json --report r.html");
    CHECK(run.status == 1);
    CHECK_THAT(run.err, has("0.4159, which is above the 0.25 of --fail-above"));
    CHECK(nlohmann::json::parse(run.out)["by_rule"] ==
          nlohmann::json::parse(
              R"([{"rule": 1, "then": 0.5, "now": 0.8}, {"rule": 2, "then": 0.5, "now": 0.2}])"));
    CHECK_THAT(scratch.read("r.html"), has("That is a large shift"));
    CHECK(scratch.shell("id3 drift m.json now.csv --fail-above 0.42 --report r.html").status == 0);
    CHECK(scratch.shell("id3 drift m.json now.csv --fail-above high").status == 2);
    CHECK_THAT(scratch.shell("head -3 now.csv | id3 drift m.json -").out, has("too few to tell"));
    CHECK(scratch.shell("id3 drift m.json now.csv --report r.md && id3 drift m.json now.csv --report r.md")
              .status == 0);
    CHECK_THAT(scratch.shell("head -1 now.csv | id3 drift m.json -").err, has("no rows"));
}

TEST_CASE("the training table shows no drift, whatever its weights and however many its cuts and values") {
    const Scratch scratch;
    scratch.write("t.csv", with_weights(random_csv(1, {.rows = 900, .values = 40, .numbers = 200}), 1, 1));
    const std::string options =
        GENERATE("--ignore w", "--weight w", "--frequency w", "--ignore w --splits binary");
    scratch.shell("id3 train t.csv -t y -o m.json " + options);
    const nlohmann::json drift = scratch.shell("id3 drift m.json t.csv --json").json();
    CHECK_THAT(drift["psi"].get<double>(), WithinAbs(0, 1e-12));
    REQUIRE_FALSE(drift["columns"].empty());
    for (const nlohmann::json& column : drift["columns"]) {
        CHECK_THAT(column["psi"].get<double>(), WithinAbs(0, 1e-12));
        CHECK(column["bins"].size() <= 21);
    }
}

TEST_CASE("a large table's bins are those of a sample") {
    const Scratch scratch;
    std::string csv = "x,y\n";
    for (int row = 0; row < 100'000; ++row) csv += "0,b\n1,a\n2,a\n";
    scratch.write("t.csv", csv);
    scratch.shell("id3 train t.csv -o m.json");
    const nlohmann::json bins = scratch.shell("id3 drift m.json t.csv --json").json()["columns"][0]["bins"];
    CHECK_THAT(bins[0]["then"].get<double>(), WithinAbs(1.0 / 3, 0.005));
    CHECK_THAT(bins[0]["now"].get<double>(), WithinAbs(1.0 / 3, 1e-12));
}

TEST_CASE("a released model has only its rules compared, and an equation is refused") {
    const Scratch scratch;
    const std::string folder = source_path("tests/model/released/");
    const Run run = scratch.id3({"drift", folder + "v2_tree.json", folder + "v2_rows.csv", "--json"});
    CHECK(run.json()["psi"] > 0);
    CHECK(run.json()["columns"].empty());
    CHECK_THAT(run.err, has("train it again"));
    CHECK(scratch.id3({"drift", folder + "v2_linear.json", folder + "v2_rows.csv"}).status == 2);
}

TEST_CASE("bins that do not fit their model are damage") {
    const Scratch scratch;
    scratch.write("t.csv", table("x,z,y / 1,a,p / 2,a,q / 2,b,p / 3,a,q"));
    scratch.shell("id3 train t.csv -o m.json");
    const auto [path, value] =
        GENERATE(Catch::Generators::table<std::string, std::string>({{"/bins/0/column", "7"},
                                                                     {"/bins/0/shares", "[1]"},
                                                                     {"/bins/0/shares/0", "-1"},
                                                                     {"/bins/0/sets", "[[0]]"},
                                                                     {"/bins/1/sets", "[[0], [0]]"},
                                                                     {"/bins/1/sets/0", "[]"}}));
    nlohmann::json model = nlohmann::json::parse(scratch.read("m.json"));
    model[nlohmann::json::json_pointer(path)] = nlohmann::json::parse(value);
    scratch.write("m.json", model.dump());
    CAPTURE(path, value);
    CHECK_THAT(scratch.shell("id3 drift m.json t.csv").err, has("the model is damaged"));
}

}  // namespace
}  // namespace id3::test

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <functional>
#include <random>

#include "support/catch.hpp"
#include "support/scratch.hpp"

namespace id3::test {
namespace {

using Cell = std::function<std::string(std::mt19937&)>;

std::string measurement(std::mt19937& random) {
    return fmt::format("{:.4f}", static_cast<double>(random() % 1'000'000) / 1e4);
}

Cell category_of(unsigned values) {
    return [values](std::mt19937& random) { return fmt::format("value{}", random() % values); };
}

// 400 people with about ten rows each, in no order. Each has one toss of a coin, and two measurements of
// their own.
std::string coin_flips(const std::string& id, std::string_view id_format = "{}") {
    std::mt19937 random(1);
    std::vector<std::string> rows;
    for (int person = 1; person <= 400; ++person) {
        const std::string own = fmt::format("{},{},{}", fmt::format(fmt::runtime(id_format), person),
                                            measurement(random), 100 * (random() % 1000));
        const bool is_yes = random() % 2 == 0;
        for (auto count = 8 + random() % 5; count > 0; --count)
            rows.push_back(
                fmt::format("{}.{},{},{}\n", own, random() % 10, measurement(random), is_yes ? "yes" : "no"));
    }
    std::ranges::sort(rows, {}, std::hash<std::string>());
    std::string csv = id + ",height,income,noise,y\n";
    for (const std::string& row : rows) csv += row;
    return csv;
}

// Rows of such cells and a toss of a coin, each so many times. With `as_counts`, a column n says so.
std::string repeated_rows(const std::vector<Cell>& cells, int rows, int times, bool as_counts = false) {
    std::mt19937 random(2);
    std::string csv;
    for (std::size_t column = 0; column < cells.size(); ++column) csv += fmt::format("x{},", column);
    csv += as_counts ? "y,n\n" : "y\n";
    for (int row = 0; row < rows; ++row) {
        std::string line;
        for (const Cell& cell : cells) line += cell(random) + ",";
        line += random() % 2 == 0 ? "yes" : "no";
        for (int time = 0; time < (as_counts ? 1 : times); ++time)
            csv += as_counts ? fmt::format("{},{}\n", line, times) : line + "\n";
    }
    return csv;
}

Run trained_on(const std::string& csv, const std::string& options) {
    const Scratch scratch;
    scratch.write("t.csv", csv);
    return scratch.shell("id3 train t.csv " + options);
}

TEST_CASE("coin flips that are constant for each person score at chance, with a tiny model") {
    const auto [id, id_format, option] = GENERATE(
        Catch::Generators::table<std::string, std::string, std::string>({{"who", "{}", "--group who"},
                                                                         {"who", "{}", "--ignore who"},
                                                                         {"who", "Name {}", "--ignore who"},
                                                                         {"person_id", "{}", ""},
                                                                         {"CustomerID", "C-{:04}", ""}}));
    CAPTURE(id, id_format, option);
    const Run run =
        trained_on(coin_flips(id, id_format), "--auto --positive yes --holdout 25% --json " + option);
    const nlohmann::json result = run.json();
    CHECK(result["test"]["split"] == nlohmann::json{{"by", "group"}, {"column", id}});
    CHECK(result["test"]["groups"] == 100);
    CHECK_THAT(result["test"]["auc"].get<double>(), WithinAbs(0.5, 0.12));
    CHECK(result["rules"].size() <= 8);
    CHECK(result["columns"].size() == 3);
    CHECK((run.err.find("--no-group declines") != std::string::npos) == !option.starts_with("--group"));
    CHECK_THAT(run.err, !has("give the answer away"));
}

TEST_CASE("the folds that tune a list, prune a tree or cross-validate keep a person whole too") {
    const std::string csv = coin_flips("person_id");
    CHECK(trained_on(csv, "--rule-list --json").json()["rules"].size() <= 4);
    CHECK(trained_on(csv, "--prune cost-complexity --splits binary --json").json()["rules"].size() <= 10);
    const Run run = trained_on(csv, "--cv 5");
    CHECK_THAT(run.out, has("Tested 400 groups by person_id; none is in the training of its own fold."));
    CHECK_THAT(trained_on(csv, "--cv 5 --json").json()["cv"]["accuracy"].get<double>(), WithinAbs(0.5, 0.08));
}

TEST_CASE(
    "an identifier that alone tells the target is the group, though no other column gives a person away") {
    const Scratch scratch;
    scratch.write("t.csv", coin_flips(GENERATE("person_id", "client_code")));
    const nlohmann::json folds =
        scratch.shell("cut -d, -f1,4,5 t.csv | id3 train - --cv 5 --json").json()["cv"];
    CHECK(folds["split"]["by"] == "group");
    CHECK_THAT(folds["accuracy"].get<double>(), WithinAbs(0.5, 0.08));
}

TEST_CASE("--no-group, or a stated type, declines the group") {
    const std::string option = GENERATE("--no-group", "--numeric person_id");
    const nlohmann::json result =
        trained_on(coin_flips("person_id"), "--holdout 25% --json " + option).json();
    CHECK(result["test"]["split"] == nlohmann::json{{"by", "rows"}, {"column", nullptr}});
    CHECK(result["test"]["accuracy"] > 0.9);
    CHECK(result["columns"].size() == 4);
}

TEST_CASE("a repeated column that is no identifier stays as it is") {
    std::mt19937 random(1);
    std::string csv = "shop_id,age,born,loss,kind,noise,y\n";
    for (int row = 0; row < 3000; ++row) {
        const auto shop = random() % 50;
        const auto age = 20 + random() % 60;
        const auto loss = random() % 4 == 0 ? 1 + random() % 40 : 0;
        csv +=
            fmt::format("{},{},{},{},k{},{},{}\n", shop, age, 2020 - age, loss, loss % 3, measurement(random),
                        (shop % 2 == 0 ? 1 : 0) + (age > 50 ? 1 : 0) + (loss % 2) > 1 ? "yes" : "no");
    }
    const std::string option = GENERATE("", "--ignore age", "--ignore loss", "--ignore noise");
    const nlohmann::json result = trained_on(csv, "--max-depth 2 --holdout 25% --json " + option).json();
    CHECK(result["test"]["split"]["by"] == "rows");
    CHECK(result["columns"][0] == "shop_id");
}

TEST_CASE("copies that chance cannot explain stay together") {
    const auto [cells, times] = GENERATE(
        Catch::Generators::table<std::vector<Cell>, int>({{{measurement}, 3},
                                                          {{measurement, measurement, category_of(3)}, 3},
                                                          {{measurement, measurement}, 25},
                                                          {std::vector(10, category_of(4)), 2},
                                                          {std::vector(5, category_of(4)), 3}}));
    const bool as_counts = GENERATE(false, true);
    CAPTURE(cells.size(), times, as_counts);
    const std::string csv = repeated_rows(cells, 400, times, as_counts);
    const std::string options = as_counts ? "--cv 5 --json --frequency n" : "--cv 5 --json";
    const Run run = trained_on(csv, options);
    CHECK_THAT(run.err, has("identical rows stay together"));
    const nlohmann::json folds = run.json()["cv"];
    CHECK_THAT(folds["accuracy"].get<double>(), WithinAbs(0.5, 0.09));
    CHECK(folds["interval"][1].get<double>() - folds["interval"][0].get<double>() > 0.08);
    CHECK(trained_on(csv, options + " --no-group").json()["cv"]["accuracy"] > 0.75);
}

TEST_CASE("the copies of an oversampled rare class stay together") {
    const auto [others, rare, times] = GENERATE(std::tuple(5000, 12, 4), std::tuple(200, 5, 40));
    std::mt19937 random(1);
    std::string csv = "a,b,y\n";
    for (int row = 0; row < others + rare; ++row) {
        const std::string line =
            fmt::format("{},{},{}\n", measurement(random), measurement(random), row < rare ? "yes" : "no");
        for (int time = 0; time < (row < rare ? times : 1); ++time) csv += line;
    }
    CHECK(trained_on(csv, "--positive yes --cv 5 --json").json()["cv"]["auc"] < 0.7);
}

TEST_CASE("a sample of a large table tells its copies from those of chance") {
    const std::vector<Cell> cells(8, category_of(5));
    CHECK_THAT(trained_on(repeated_rows(cells, 35'000, 2), "--max-depth 0 --holdout 25%").err,
               has("together"));
    CHECK_THAT(trained_on(repeated_rows(cells, 70'000, 1), "--max-depth 0 --holdout 25%").err,
               !has("together"));
}

TEST_CASE("rows that repeat by chance are split freely") {
    const Cell rare_flag = [](std::mt19937& random) { return random() % 10 == 0 ? "1" : "0"; };
    const Cell product = [](std::mt19937& random) {
        return fmt::format("p{0},name{0},{0}.5", random() % 100);
    };
    const Cell mostly_zeros = [](std::mt19937& random) {
        return random() % 3 == 0 ? "0,0,0" : fmt::format("{},{},{}", random(), random(), random());
    };
    const auto with_three_names = [](std::string csv) { return csv.insert(0, "a,b,"); };
    for (const std::string& csv : {repeated_rows({category_of(3), category_of(4), category_of(5)}, 500, 1),
                                   repeated_rows({category_of(3), category_of(4)}, 500, 3),
                                   repeated_rows(std::vector(15, rare_flag), 1500, 1),
                                   with_three_names(repeated_rows({product, category_of(4)}, 1500, 1)),
                                   with_three_names(repeated_rows({mostly_zeros}, 600, 1))}) {
        const Run run = trained_on(csv, "--max-depth 1 --holdout 25% --json");
        CAPTURE(csv.substr(0, 200));
        CHECK_FALSE(run.json()["test"].contains("groups"));
        CHECK_THAT(run.err, !has("together"));
    }
}

TEST_CASE(
    "a model remembers its group for the intervals, and a test file that shares groups draws a warning") {
    const Scratch scratch;
    scratch.write("t.csv", coin_flips("who"));
    const Run run =
        scratch.shell("id3 train t.csv --group who --max-depth 2 -o m.json --test t.csv --report r.md");
    CHECK_THAT(run.err, has("training also had 400 of its 400 values of \"who\""));
    CHECK_THAT(scratch.read("r.md"), !has("fair guide"));
    CHECK(scratch.shell("id3 evaluate m.json t.csv --json").json()["groups"] == 400);
    CHECK(scratch.shell("id3 evaluate m.json t.csv --json --group height").json()["groups"] == 400);
    const Run without = scratch.shell("cut -d, -f2- t.csv | id3 evaluate m.json - --json");
    CHECK_FALSE(without.json().contains("groups"));
    CHECK_THAT(without.err, has("there is no group column \"who\""));
}

// Two years of days. The outcome follows the weekend, and from the last quarter on it is always yes.
std::string days_csv() {
    std::string csv = "day,n,x,y\n";
    const auto first = std::chrono::sys_days(std::chrono::year(2022) / 1 / 1);
    for (int n = 0; n < 728; ++n) {
        const int day = n * 5 % 728;
        const std::chrono::year_month_day date(first + std::chrono::days(day));
        csv += fmt::format("{:02}/{:02}/{},{},{},{}\n", static_cast<unsigned>(date.day()),
                           static_cast<unsigned>(date.month()), static_cast<int>(date.year()), day + 1000,
                           n % 11, day >= 546 || day % 7 < 2 ? "yes" : "no");
    }
    return csv;
}

TEST_CASE("--time holds out the latest rows, and rules may test the weekday but not the moment") {
    const Run run = trained_on(
        days_csv(), "--time day --ignore n --holdout 25% --cv 3 --positive yes --splits binary --json");
    const nlohmann::json result = run.json();
    CHECK(result["test"]["split"] ==
          nlohmann::json{{"by", "time"}, {"column", "day"}, {"from", "2023-07-01"}});
    CHECK(result["test"]["rows"] == 182);
    CHECK(result["test"]["rate"] == 1);
    CHECK_THAT(result["test"]["expected_rate"].get<double>(), WithinAbs(2.0 / 7, 1e-9));
    CHECK(result["cv"]["split"]["by"] == "time");
    CHECK(result["cv"]["auc"] == 1);
    CHECK(result["cv"]["columns"] ==
          nlohmann::json::parse(R"([{"column": "day", "part": "weekday", "folds": 3}])"));
    CHECK_THAT(run.err, has("the rate of yes has shifted: it is 100%"));

    const nlohmann::json textbook = trained_on(days_csv(), "--time day --ignore n --json").json();
    for (const nlohmann::json& rule : textbook["rules"]) {
        for (const nlohmann::json& condition : rule["conditions"])
            CHECK((condition["column"] == "x" || condition.contains("part")));
    }
}

TEST_CASE("a time may be a number or an ordered value, which is then not learned from") {
    const nlohmann::json result = trained_on(days_csv(), "--time n --ignore day --holdout 25% --json").json();
    CHECK(result["test"]["split"]["from"] == "1546");
    CHECK(result["columns"] == nlohmann::json{"x"});
    CHECK_THAT(trained_on(table("x,y,season / 1,a,spring x2 / 2,b,autumn / 3,b,summer"),
                          "--time season --ordered season=spring,summer,autumn --holdout 25%")
                   .out,
               has("Held out the latest rows, from season = autumn on"));
}

TEST_CASE("a panel of two years can be tuned by group and time") {
    std::string csv = "who,year,x,y\n";
    for (int row = 0; row < 600; ++row)
        csv += fmt::format("p{},{},{},k{}\n", row / 2, 2020 + row % 2, row % 7, row % 7 / 4);
    CHECK(trained_on(csv, "--group who --time year --auto --json").json()["rules"].size() == 2);
}

TEST_CASE("a positive class that only the latest rows have gets an error, and no model") {
    std::string csv = "t,x,y\n";
    for (int row = 0; row < 200; ++row)
        csv += fmt::format("{},{},{}\n", row, row % 3, row < 185 ? "no" : "yes");
    for (const std::string options : {"--holdout 25%", "--prune reduced-error"}) {
        const Run run = trained_on(csv, "--time t --positive yes " + options);
        CHECK(run.status == 1);
        CHECK_THAT(run.err, has("\"yes\"") && has("aside"));
    }
}

TEST_CASE("a trend or a jump in a number draws a warning of a shift, in forward folds too") {
    std::string trend = "t,x,y\n";
    std::string jump = trend;
    for (int row = 0; row < 400; ++row) {
        trend += fmt::format("{},{},{}.5\n", row, row % 3, row);
        jump += fmt::format("{},{},{}.5\n", row, row % 3, row < 300 ? row % 50 : 100);
    }
    CHECK_THAT(trained_on(trend, "--time t --leaves mean --cv 10").err,
               has("the mean of y has shifted") && !has("training had"));
    CHECK_THAT(trained_on(jump, "--time t --leaves mean --holdout 25%").err,
               has("it is 100.5 on 100 held-out rows"));
}

TEST_CASE("an equation gets no term for its time") {
    const Scratch scratch;
    scratch.write("t.csv", days_csv());
    const Run run = scratch.shell("id3 regress t.csv -t n --time day --cv 3 --holdout 25% --json");
    CHECK(run.json()["coefficients"].size() == 3);
    CHECK(run.json()["test"]["mean"] == 1636.5);
    CHECK_THAT(run.err, has("the mean of n has shifted") && !has("\"day\""));
}

TEST_CASE("a group or a time that cannot be used gets one line") {
    const auto [csv, options, status, message] =
        GENERATE(Catch::Generators::table<std::string, std::string, int, std::string>({
            {"g,x,y / a,1,p / a,2,q", "--group g", 1,
             "--group needs two groups or more, and \"g\" has only one value"},
            {"g,x,y / a,1,p / b,2,q / c,3,p x3", "--group g --cv 4", 1,
             "4 folds need 4 different values of \"g\", and the training rows have 3"},
            {"g,x,y / a,1,p x9 / b,2,q x9", "--group g --holdout 10%", 1,
             "sets none of the 2 values of \"g\" aside"},
            {"t,x,y / 1,1,p / ,2,q / 3,3,p", "--time t", 1, "t.csv:3: in \"t\", the cell is empty"},
            {"t,x,y / 1,1,p / 2,2,q / soon,3,p", "--time t", 1, "t.csv:4: in \"t\", \"soon\" is no time"},
            {"t,x,y / 2024-01-01,1,p / 2024-02-30,2,q / 2024-03-01,3,p", "--time t", 1,
             "t.csv:3: in \"t\", \"2024-02-30\" is no time"},
            {"t,x,y / ,1,p / ,2,q", "--time t", 1, "t.csv:2: in \"t\", the cell is empty"},
            {"t,x,y / early,1,p / late,2,q", "--time t", 1, "t.csv:2: \"t\" should hold dates"},
            {"t,x,y / 7,1,p / 7,2,q", "--time t", 1, "--time needs earlier and later rows"},
            {"t,x,y / 1,1,p / 2,2,q / 3,3,p x4", "--time t --cv 3", 1,
             "3 folds need 4 different values of \"t\""},
            {"g,x,y / a,1,p / b,2,q", "--group g --no-group", 2, "give --group or --no-group"},
            {"g,x,y / a,1,p / b,2,q", "--group g --time g", 2, "is in both --group and --time"},
            {"g,x,y / a,1,p / b,2,q", "--group g --ordered g=a,b", 2, "is in both --ordered and --group"},
            {"g,x,y / a,1,p / b,2,q", "--group y -t y", 2, "--group: \"y\" is the target"},
            {"g,x,y / a,1,p / b,2,q", "--time when", 2, "--time: t.csv has no column \"when\""},
        }));
    CAPTURE(csv, options);
    const Run run = trained_on(test::table(csv), options);
    CHECK(run.status == status);
    CHECK_THAT(run.err, has(message));
    CHECK(std::ranges::count(run.err, '\n') == 1);
}

TEST_CASE("the standard errors of an equation count groups") {
    const Scratch scratch;
    scratch.write("t.csv", test::table("g,x,y / a,0,1 / a,0,2 / b,0,5 / b,1,6 / c,1,2 / c,1,4"));
    // The means are 8/3 and 4. The groups' sums of residuals are -7/3, 7/3 and 0 at x = 0, and 0, 2 and -2 at
    // x = 1.
    const double correction = 3.0 / 2 * 5 / 4;
    const nlohmann::json terms = scratch.shell("id3 regress t.csv --group g --json").json()["coefficients"];
    CHECK_THAT(terms[0]["std_error"].get<double>(), WithinRel(std::sqrt(correction * (49 + 49) / 81), 1e-9));
    CHECK_THAT(terms[1]["std_error"].get<double>(),
               WithinRel(std::sqrt(correction * (49 + 1 + 36) / 81), 1e-9));
}

}  // namespace
}  // namespace id3::test

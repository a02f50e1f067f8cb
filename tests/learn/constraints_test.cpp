#include <fmt/format.h>

#include <random>

#include "api/frames.hpp"
#include "support/catch.hpp"
#include "support/scratch.hpp"

namespace id3::test {
namespace {

constexpr std::array grade_names{"low", "fair", "good", "top"};

// The target waves in `up`, `down` and `grade`, so that a free tree moves both ways in each.
Frame wavy_rows(unsigned seed, std::size_t rows, bool has_numeric_target, unsigned missing_percent) {
    std::mt19937 random(seed);
    const auto below = [&](unsigned limit) { return static_cast<unsigned>(random() % limit); };
    Frame frame{{"up"}, {"down"}, {"grade"}, {"kind"}, {"free"}, {"w"}, {"y"}};
    for (std::size_t row = 0; row < rows; ++row) {
        const std::array draws{below(12), below(12), below(4), below(missing_percent > 10 ? 5 : 4),
                               below(10)};
        const auto is_missing = [&] { return below(100) < missing_percent; };
        frame[0].numbers.push_back(is_missing() ? std::nan("") : draws[0]);
        frame[1].numbers.push_back(is_missing() ? std::nan("") : draws[1]);
        frame[2].text.emplace_back(is_missing() ? "" : grade_names.at(draws[2]));
        frame[3].text.push_back(is_missing() ? "" : fmt::format("k{}", draws[3]));
        frame[4].numbers.push_back(is_missing() ? std::nan("") : draws[4]);
        frame[5].numbers.push_back(1 + below(3));
        const double level = draws[0] / 4.0 + 1.5 * std::sin(draws[0] + draws[3]) - draws[1] / 5.0 +
                             std::cos(draws[1]) * (draws[4] > 4 ? 1 : -1) + draws[2] % 3 + below(200) / 100.0;
        const char* const label = level > 2.2 ? "yes" : level > 1 || seed % 3 > 0 ? "no" : "maybe";
        has_numeric_target ? frame[6].numbers.push_back(level) : void(frame[6].text.emplace_back(label));
    }
    return frame;
}

// Every way to grow and to tune a tree of classes, and then of means.
const std::vector<RuleOptions>& ways_to_train() {
    static const std::vector<RuleOptions> ways{
        {{.pruning = Pruning::none}},
        {{.criterion = Criterion::gain_ratio,
          .splits = Splits::binary,
          .pruning = Pruning::none,
          .min_rows = 5}},
        {{.criterion = Criterion::gini, .pruning = Pruning::pessimistic}},
        {{.pruning = Pruning::reduced_error}},
        {{.splits = Splits::binary, .pruning = Pruning::cost_complexity}},
        {{.max_rules = 3}},
        {{.automatic = true}},
        {{.automatic = true, .max_rules = 6}},
        {.train = {.automatic = true, .max_depth = 2}, .balanced_costs = true},
        {.train = {.max_depth = 5}, .costs = {{"yes", std::nullopt, 3}}},
        {{.leaves = Leaves::mean}},
        {{.splits = Splits::binary, .max_depth = 4, .leaves = Leaves::mean}},
        {{.automatic = true, .max_rules = 8, .leaves = Leaves::mean}}};
    return ways;
}

Model trained_on_waves(unsigned seed, RuleOptions options) {
    if (!options.train.leaves && seed % 3 != 1) options.positive = "yes";
    TableOptions reading{.ordered = {{"grade", {grade_names.begin(), grade_names.end()}}}};
    (seed % 2 == 0 ? reading.weight : reading.frequency) = "w";
    const Frame rows = wavy_rows(seed, 200, options.train.leaves.has_value(), seed % 2 * 8);
    return model_from_string(
        fit_rules(read_table(rows, table_options_for(options, reading)), options, {.steps = seed == 2})
            .model()
            .to_string());
}

// How often the estimate or the share of "yes" moves the wrong way, as each column is swept on random rows.
std::size_t wrong_moves(const Model& model, unsigned seed) {
    const Frame rows = wavy_rows(seed + 500, 60, false, 25);
    std::size_t wrong = 0;
    for (const auto& [column, sign, steps] : {std::tuple{0, 1, 14}, {1, -1, 14}, {2, 1, 4}}) {
        Frame swept = rows;
        std::vector<double> before(rows[0].numbers.size(), -HUGE_VAL);
        for (int step = 0; step < steps; ++step) {
            std::ranges::fill(swept.at(column).numbers, step - 1);
            if (column == 2) std::ranges::fill(swept[2].text, grade_names.at(step));
            for (auto last = before.begin();
                 const Answer& answer :
                 score(model, swept, {.shares = model.task() == Task::classification})) {
                const double value = sign * (answer.estimate ? *answer.estimate : answer.shares.back());
                wrong += value < std::exchange(*last++, value) ? 1 : 0;
            }
        }
    }
    return wrong;
}

TEST_CASE("the rate or the mean never moves the wrong way, however the tree is grown and tuned") {
    const unsigned seed = GENERATE(range(1U, 1 + seeds(6)));
    const std::size_t way = GENERATE(range(std::size_t{0}, ways_to_train().size()));
    CAPTURE(seed, way);
    RuleOptions options = ways_to_train()[way];
    if (way == 0) CHECK(wrong_moves(trained_on_waves(seed, options), seed) > 0);
    options.rising = {"up", "grade"};
    options.falling = {"down"};
    if (seed > 3) options.first = "kind";
    const Model model = trained_on_waves(seed, options);
    if (way < 2 || way == 10) CHECK(rules_of(model).rules.size() > 10);
    CHECK(wrong_moves(model, seed) == 0);

    const Frame others = wavy_rows(seed + 3, 80, options.train.leaves.has_value(), 20);
    CHECK(wrong_moves(model_from_string(refit(model, others).model().to_string()), seed) == 0);
}

TEST_CASE("the first test is of the column that was asked for, though it gains nothing") {
    const unsigned seed = GENERATE(range(1U, 1 + seeds(3)));
    const std::size_t way = GENERATE(range(std::size_t{0}, ways_to_train().size() + 1));
    CAPTURE(seed, way);
    RuleOptions options =
        way < ways_to_train().size() ? ways_to_train()[way] : RuleOptions{{.leaves = Leaves::linear}};
    options.first = seed == 2 ? "kind" : "free";
    const std::vector<Rule> rules = rules_of(trained_on_waves(seed, options)).rules;
    CHECK((rules.size() > 1 && rules.size() <= options.train.max_rules.value_or(SIZE_MAX)));
    for (const Rule& rule : rules) CHECK(rule.conditions.at(0).variable.column == options.first);
}

TEST_CASE("a constrained column is cut where it moves the right way, though another cut gains more") {
    const Scratch scratch;
    scratch.write("rows.csv", table("x,y / 1,20 x2 / 2,0 x4 / 3,0 x4 / 4,10 x4"));
    const auto rules = [&](const char* flag) {
        return scratch.id3({"train", "rows.csv", "--leaves", "mean", flag, "x", "--json"}).json()["rules"];
    };
    CHECK((rules("--rising").size() == 2 && rules("--rising")[0]["conditions"][0]["value"] == 3.5));
    CHECK((rules("--falling").size() == 2 && rules("--falling")[0]["conditions"][0]["value"] == 1.5));
}

TEST_CASE("rules that are out of order share the rate of all their rows, and the output says so") {
    const Scratch scratch;
    scratch.write("rows.csv",
                  table("x,k,y / 1,a,no x20 / 1,b,yes x3 / 1,b,no / 2,a,yes x20 / 2,b,yes / 2,b,no x3"));
    const std::vector<std::string> command{"train", "rows.csv", "--rising", "x",  "--positive",
                                           "yes",   "--prune",  "none",     "-o", "m.json"};
    CHECK_THAT(scratch.id3(command).out,
               has("The constraint holds: all else equal, the rate of y = yes never falls as x rises.\n"
                   "To keep that order, the rate of rules 2 and 4 is pooled"));
    const nlohmann::json shown = scratch.id3({"show", "m.json", "--json"}).json();
    CHECK(shown["rising"] == nlohmann::json{"x"});
    CHECK((shown["rules"][1]["probability"] == 0.5 && shown["rules"][3]["probability"] == 0.5 &&
           shown["rules"][3]["pooled"] == true));
    CHECK(shown["rules"][1]["class"] == shown["rules"][3]["class"]);

    CHECK_THAT(scratch.id3({"predict", "m.json", "--x", "1", "--k", "b", "--why"}).out,
               has("yes 75.0% (3/4) and no 25.0% (1/4)\nPooled       yes 50.0%"));
    CHECK_THAT(scratch.id3({"show", "m.json", "--as", "tree"}).out, has("[no: 1, yes: 3]  50% yes (pooled)"));

    scratch.write("model.sql", scratch.id3({"show", "m.json", "--as", "sql"}).out);
    CHECK(scratch
              .shell("sqlite3 :memory: '.import --csv rows.csv data' '.read model.sql' | grep '|b|' | awk "
                     "-F'|' '{ print $NF }' | uniq")
              .out == "0.5\n");
    CHECK_THAT(scratch.id3({"show", "m.json", "--as", "html"}).out, has("The constraint holds"));
}

TEST_CASE("a constraint that cannot apply is refused") {
    const Scratch scratch;
    scratch.write("rows.csv", table("x,k,same,y / 1,a,s,p / 2,b,s,q / 3,a,s,r"));
    const auto refusal = [&](const std::string& flags) {
        const Run run = scratch.shell("id3 train rows.csv " + flags);
        return fmt::format("{} {}", run.status, run.err);
    };
    CHECK_THAT(refusal("--rising x"), has("2 ") && has("name one with --positive"));
    CHECK_THAT(refusal("--rising k --positive p"), has("2 ") && has("--ordered"));
    CHECK_THAT(refusal("--rising x --falling x --positive p"), has("2 ") && has("in both"));
    CHECK_THAT(refusal("--falling x --rule-list"), has("2 id3: --falling applies to a tree"));
    CHECK_THAT(refusal("-t x --rising k --leaves linear"), has("2 ") && has("gives formulas"));
    CHECK_THAT(refusal("--first x --max-rules 1"), has("2 id3: --first needs a test"));
    CHECK_THAT(refusal("--first x --ignore x"), has("2 ") && has("not among the columns"));
    CHECK_THAT(refusal("--first same"), has("1 id3: --first: no test of \"same\""));
}

}  // namespace
}  // namespace id3::test

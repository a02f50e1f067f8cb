#include <fmt/format.h>

#include <random>

#include "api/frames.hpp"
#include "support/catch.hpp"
#include "support/scratch.hpp"

namespace id3::test {
namespace {

Model policy(const std::string& rules, const Frame& rows, const RefitOptions& options = {}) {
    std::istringstream text(rules);
    return refit(text, rows, options).model();
}

TEST_CASE("a comparison has both evaluations, their paired difference, and the rows on which they disagree") {
    const Scratch scratch;
    // On 12 rows only the first model is right, and on 3 only the second.
    scratch.write("rows.csv",
                  table("a,b,y / 1,1,yes x40 / 0,0,no x40 / 1,1,no x5 / 1,0,yes x8 / 0,1,no x4 / 1,0,no x3"));
    for (const std::string column : {"a", "b"})
        REQUIRE(scratch.id3({"train", "rows.csv", "--use", column, "-o", column + ".json"}).status == 0);
    const nlohmann::json both = scratch.shell("cat rows.csv | id3 compare a.json b.json - --json").json();
    CHECK(both["first"] == scratch.id3({"evaluate", "a.json", "rows.csv", "--json"}).json());
    CHECK(both["second"] == scratch.id3({"evaluate", "b.json", "rows.csv", "--json"}).json());
    CHECK((both["disagree"] == 15 && both["first_better"] == 12 && both["second_better"] == 3));
    CHECK(both["disagreements"][0] ==
          nlohmann::json::parse(R"({"first": "yes", "second": "no", "actual": {"no": 3, "yes": 8},
                                                                "rows": 11, "first_better": 8, "second_better": 3})"));

    // The variance is that of 100 differences of 0 and ±1, plus 2 / 100². Student's t for 99 degrees
    // is 1.9842.
    const double radius = 1.9842 * std::sqrt((15 - 100 * 0.09 * 0.09) / 99 / 100 + 2e-4);
    CHECK((both["difference"]["measure"] == "accuracy" && both["difference"]["beyond_chance"] == true));
    CHECK_THAT(both["difference"]["interval"][0].get<double>(), WithinAbs(-0.09 - radius, 1e-5));
    CHECK_THAT(both["difference"]["interval"][1].get<double>(), WithinAbs(-0.09 + radius, 1e-5));

    CHECK_THAT(scratch.id3({"compare", "a.json", "b.json", "rows.csv", "--report", "both.html"}).out,
               has("The first has the better accuracy, by more than chance.") &&
                   has("They disagree on 15 rows (15%)."));
    CHECK_THAT(scratch.read("both.html"),
               has("by more than chance") && has("The first model") && has("The second model"));
    for (int time = 0; time < 2; ++time)
        CHECK(scratch.id3({"compare", "a.json", "b.json", "rows.csv", "--report", "both.md"}).status == 0);
    CHECK_THAT(scratch.id3({"compare", "a.json", "a.json", "rows.csv"}).out,
               has("the same accuracy") && has("the same answer on every row"));
    CHECK(scratch.id3({"compare", "a.json", "b.json", "rows.csv", "--where", "a = 1", "--json"})
              .json()["disagree"] == 11);

    REQUIRE(scratch.id3({"train", "rows.csv", "-t", "a", "-o", "other.json"}).status == 0);
    CHECK(scratch.id3({"compare", "a.json", "other.json", "rows.csv"}).status == 2);
}

TEST_CASE("a small gain in each of many large groups is more than chance, and one in a few groups is not") {
    const auto is_beyond_chance = [](int groups_that_gain, int rows_gained) {
        std::string csv = "a,b,shop,y\n";
        for (int row = 0; row < 3000; ++row) {
            const bool gains = row / 100 < groups_that_gain && row % 100 < rows_gained;
            csv += fmt::format("{},{},{},{}\n", gains ? 1 - row % 2 : row % 2, row % 2, row / 100, row % 2);
        }
        const Frame rows = frame_of(csv);
        return compare(policy("IF a = 1 THEN y = 1 ELSE y = 0", rows),
                       policy("IF b = 1 THEN y = 1 ELSE y = 0", rows), rows, {.group = "shop"})
            .figures()
            .differences.at(0)
            .is_beyond_chance;
    };
    CHECK(is_beyond_chance(25, 1));
    CHECK_FALSE(is_beyond_chance(4, 50));
}

TEST_CASE("for numbers, a comparison tells where the second estimate is higher and where it is lower") {
    const Frame rows = frame_of(table("x,y / 1,10 / 1,14 / 2,20 / 3,30 / 3,36"));
    const Model flat = policy("LEAVES mean\nALWAYS y = 20", rows);
    const ComparisonFigures figures = compare(flat, policy("ALWAYS y = 10 × x", rows), rows).figures();
    CHECK((figures.disagree == 4 && figures.second_better == 4));
    const auto [first, second, actual] = figures.disagreements.at(0).means.value();
    CHECK((first == 20 && second == 30 && actual == 33));
    CHECK_THAT(figures.differences.at(0).value, WithinRel(std::sqrt(52 / 5.0) - std::sqrt(492 / 5.0), 1e-12));
    CHECK_THROWS_WITH(compare(flat, policy("ALWAYS y = 20", rows), rows),
                      has("as a class and the other as a number"));
}

// The two columns tell equally much of the target. Each person has `copies` rows that are alike.
Frame equally_telling(std::mt19937& random, int people, int copies) {
    Frame frame{{"a"}, {"b"}, {"person"}, {"amount"}, {"y"}};
    const auto chance = [&] { return static_cast<double>(random() % 1000) / 1000; };
    for (int person = 0; person < people; ++person) {
        const double a = chance();
        const double b = chance();
        const double amount = a + b + chance();
        for (int copy = 0; copy < copies; ++copy) {
            for (std::size_t column = 0;
                 const double cell : {a, b, 1.0 * person, amount, amount > 1.5 ? 1.0 : 0.0})
                frame[column++].numbers.push_back(cell);
        }
    }
    return frame;
}

TEST_CASE("between equally good models, each interval holds 0 about 95 times in 100", "[repeats]") {
    std::mt19937 random(1);
    const Frame training = equally_telling(random, 4000, 1);
    const bool has_classes = GENERATE(true, false);
    const auto model_on = [&](const std::string& column) {
        if (!has_classes) return policy(fmt::format("ALWAYS amount = 1 + 1 × {}", column), training);
        return policy(
            fmt::format(
                "IF {0} > 0.75 THEN y = 1\nIF {0} > 0.5 THEN y = 1\nIF {0} > 0.25 THEN y = 0\nELSE y = 0",
                column),
            training, {.positive = "1", .costs = {{"1", std::nullopt, 3}}});
    };
    const std::array models{model_on("a"), model_on("b")};
    const int copies = GENERATE(1, 4);
    std::vector<int> alarms(has_classes ? 4 : 2);
    for (int trial = 0; trial < 400; ++trial) {
        const CompareOptions options{.group = copies > 1 ? std::optional("person") : std::nullopt};
        const ComparisonFigures figures =
            compare(models[0], models[1], equally_telling(random, 150, copies), options).figures();
        REQUIRE(figures.differences.size() == alarms.size());
        for (std::size_t i = 0; i < alarms.size(); ++i)
            alarms[i] += figures.differences[i].is_beyond_chance ? 1 : 0;
    }
    CAPTURE(has_classes, copies, alarms);
    CHECK((std::ranges::min(alarms) >= 6 && std::ranges::max(alarms) <= 34));
}

}  // namespace
}  // namespace id3::test

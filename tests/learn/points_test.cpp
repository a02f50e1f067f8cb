#include <fmt/format.h>

#include <random>

#include "learn/points/additive_fit.hpp"
#include "learn/points/card_model.hpp"
#include "learn/points/fit_points.hpp"
#include "learn/points/train_points.hpp"
#include "render/words/wording.hpp"
#include "support/catch.hpp"
#include "support/tables.hpp"

namespace id3::test {
namespace {

struct Person {
    unsigned age;
    char job;
    unsigned debt;
    unsigned years;
};

// In log-odds, or in tens of the target.
using Effect = std::function<double(const Person&)>;

double planted(const Person& person) {
    return (person.age > 60 ? 1.5 : 0) + (person.job == 'q' ? -1.5 : 0) +
           (person.debt > 6 && person.years <= 3 ? 3 : 0);
}

// `noise` is the width of a number's error, and none for a class.
Dataset people(unsigned seed, std::size_t rows, const Effect& effect, std::optional<double> noise = {}) {
    std::mt19937 random(seed);
    const auto below = [&](unsigned limit) { return static_cast<unsigned>(random() % limit); };
    std::string csv = "age,job,debt,years,shoe,town,y\n";
    for (std::size_t row = 0; row < rows; ++row) {
        const Person person{below(100), static_cast<char>('p' + below(4)), below(10), below(10)};
        const double luck = below(10'000) / 10'000.0;
        const unsigned shoe = below(500);
        csv += fmt::format("{},{},{},{},{},t{},", person.age, person.job, person.debt, person.years, shoe,
                           below(5));
        csv += noise ? fmt::format("{}\n", 100 + 10 * effect(person) + *noise * (luck - 0.5))
               : luck < 1 / (1 + std::exp(1 - effect(person))) ? "yes\n"
                                                               : "no\n";
    }
    return dataset_of(csv, {.task = noise ? Task::regression : Task::classification});
}

Objective objective_of(const Dataset& data) {
    return data.schema.target.is_numeric() ? Objective() : Objective{.positive = 1};
}

RuleSet trained(const Dataset& data, const TrainOptions& options = {}, const Constraints& constraints = {}) {
    return train_points(data.schema, Selection(data.cells), objective_of(data), constraints, options).model;
}

std::map<std::string, double> points_by_rule(const RuleSet& model) {
    std::map<std::string, double> points;
    for_each_rule(model, [&](const RuleView& rule) {
        Premise premise(rule.all_of.begin(), rule.all_of.end());
        std::ranges::sort(premise, {}, &Condition::column);
        points[describe(model.schema, premise)] = rule.points.value();
    });
    return points;
}

TEST_CASE("a planted sum of two single rules and a pair comes back as just those three") {
    const std::string pair = "debt > 6 AND years <= 3";
    for (unsigned seed = 0; seed < seeds(4); ++seed) {
        CAPTURE(seed);
        const std::map<std::string, double> for_a_class =
            points_by_rule(trained(people(seed, 5'000, planted)));
        REQUIRE(for_a_class.size() == 3);
        CHECK(for_a_class.at("job = q") < 0);
        CHECK(for_a_class.at(pair) > for_a_class.at("age > 60"));
        const RuleSet exact = trained(people(seed, 1'000, planted, 0));
        CHECK(points_by_rule(exact) ==
              std::map<std::string, double>{{"age > 60", 15}, {"job = q", -15}, {pair, 30}});
        CHECK(exact.shape.card().points().base == 100);
        const std::map<std::string, double> noisy = points_by_rule(trained(people(seed, 1'000, planted, 20)));
        REQUIRE(noisy.size() == 3);
        for (const auto& [rule, points] : points_by_rule(exact))
            CHECK_THAT(noisy.at(rule), WithinAbs(points, 2));
    }
}

TEST_CASE("noise gives no rule in at least 18 tables of 20", "[repeats]") {
    for (const std::optional<double> noise : {std::optional<double>(), {50.0}}) {
        unsigned empty = 0;
        for (unsigned seed = 0; seed < 20; ++seed)
            empty += trained(people(
                                 seed, 400, [](const Person&) { return 0.0; }, noise))
                                 .shape.rule_count() == 0
                         ? 1
                         : 0;
        CHECK(empty >= 18);
    }
}

TEST_CASE("noise that each person repeats gives no rule, if people are groups") {
    const Dataset once = people(1, 150, [](const Person&) { return 1.0; });
    Dataset repeated{once.schema};
    repeated.cells.columns.resize(once.cells.columns.size());
    for (int time = 0; time < 8; ++time) repeated.cells.append_rows(once.cells, all_rows(once.cells.rows));
    CHECK(trained(repeated).shape.rule_count() > 5);
    for (std::size_t row = 0; row < repeated.cells.rows; ++row)
        repeated.cells.groups.push_back(static_cast<GroupKey>(row % once.cells.rows));
    CHECK(trained(repeated).shape.rule_count() == 0);
}

double wavy(const Person& person) {
    return 2 * std::sin(person.age / 9.0) + person.age / 25.0 - 2 +
           person.debt * (person.job == 'p' ? -0.4 : 0.3) + std::cos(person.years);
}

TEST_CASE("a scorecard keeps its limits, and a class gets small whole points") {
    const Dataset data = people(1, 3'000, wavy);
    const RuleSet model = trained(data);
    CHECK(model.shape.rule_count() > 8);
    CHECK((model.shape.rule_count() <= 20 && count_conditions(model.shape.premises()) <= 25));
    CHECK(std::ranges::any_of(model.shape.premises(), [](const Premise& each) { return each.size() == 2; }));
    for (const auto& [rule, points] : points_by_rule(model))
        CHECK((points != 0 && std::abs(points) <= 20 && std::round(points) == points));
    CHECK(model.curve.value().slope > 0);

    const RuleSet small = trained(data, {.max_depth = 1, .min_rows = 700, .max_rules = 3});
    CHECK(small.shape.rule_count() == 3);
    for (const Premise& premise : small.shape.premises())
        CHECK((premise.size() == 1 && rows_meeting(premise, data.cells, all_rows(3'000)).size() >= 700));
}

TEST_CASE("a threshold moves as near to the best as the least rows allow") {
    std::string csv = "x,y\n";
    for (int row = 0; row < 2'000; ++row) csv += fmt::format("{},{}\n", row / 2.0, row < 1'975 ? 0 : 10);
    const Dataset data = dataset_of(csv, {.task = Task::regression});
    const RuleSet model = trained(data, {.min_rows = 30, .max_rules = 1});
    REQUIRE(model.shape.rule_count() == 1);
    CHECK(rows_meeting(model.shape.premises().front(), data.cells, all_rows(2'000)).size() == 30);
}

// Whether the estimate or the risk ever moves against the direction, as one cell of a row goes from 0 to 99.
bool goes_against(const RuleSet& model, Cells cells, ColumnId column, Direction direction) {
    for (std::size_t row = 0; row < 60; ++row) {
        std::optional<double> last;
        for (int number = 0; number < 100; ++number) {
            cells.columns[column].numbers[row] = number;
            const AnswerId answer = model.shape.route(cells, row);
            const double value =
                model.has_classes() ? model.answers.rate(answer) : model.estimate(answer, cells, row);
            if (last && !follows(direction, *last, value)) return true;
            last = value;
        }
    }
    return false;
}

TEST_CASE("a monotone scorecard never moves the wrong way, also when it is refitted to rows that do") {
    const Constraints constraints{.monotone = {{0, Direction::rising}, {2, Direction::falling}}, .rated = 1};
    for (unsigned seed = 0; seed < seeds(4); ++seed) {
        const std::optional<double> noise = seed % 2 == 0 ? std::optional(20.0) : std::nullopt;
        const Dataset data = people(seed, 1'500, wavy, noise);
        const RuleSet model = trained(data, {}, constraints);
        const Dataset reversed = people(
            seed, 300, [](const Person& person) { return -wavy(person); }, noise);
        const Selection rows(reversed.cells);
        const std::vector<Premise> premises(model.shape.premises().begin(), model.shape.premises().end());
        const GivenPoints open{.by_rule = std::vector<std::optional<double>>(premises.size())};
        const Objective objective = objective_of(data);
        const RuleSet refitted = scorecard_model(
            data.schema, premises, fit_points(premises, open, rows, objective.positive, constraints).points,
            rows, objective, constraints);
        CHECK(model.shape.tested_columns().front() == 0);
        CHECK(goes_against(trained(data), data.cells, 0, Direction::rising));
        for (const auto& [column, direction] : constraints.monotone)
            CHECK_FALSE((goes_against(model, data.cells, column, direction) ||
                         goes_against(refitted, data.cells, column, direction)));
    }
}

TEST_CASE(
    "a large table is searched on a sample that keeps a rare class, and its curve is that of all the rows",
    "[repeats]") {
    const Dataset data = people(1, 60'000, [](const Person& person) { return planted(person) - 5; });
    const Selection rows(data.cells);
    const PointsTraining training = train_points(data.schema, rows, {.positive = 1}, {}, {});
    CHECK(training.searched_rows <= 30'001);
    CHECK(points_by_rule(training.model).contains("debt > 6 AND years <= 3"));
    double expected = 0;
    for (const AnswerId answer : training.model.shape.leaves())
        expected += training.model.answers.coverage(answer) * training.model.answers.rate(answer);
    CHECK_THAT(expected, WithinRel(training.model.answers.rate(overall_answer), 0.01));
}

TEST_CASE(
    "a row of frequency n has the points and the curve of n rows, and the unit of weights does not matter") {
    const std::string csv = random_csv(1, {.rows = 400, .classes = 2});
    const Pivot pivot = pivot_of(csv, 1);
    const RuleSet model = trained(dataset_of(pivot.repeated));
    const std::vector<Premise> premises(model.shape.premises().begin(), model.shape.premises().end());
    REQUIRE(premises.size() > 1);
    const Dataset counted = dataset_of(pivot.counted, {.target = model.schema.target.name, .frequency = "n"});
    const Selection rows(counted.cells);
    const Points points =
        fit_points(premises, {.by_rule = std::vector<std::optional<double>>(premises.size())}, rows, 1, {})
            .points;
    CHECK(points == model.shape.card().points());
    CHECK(fit_curve(totals_of(premises, points, rows), 1, rows, 1).slope == model.curve.value().slope);

    const auto weighted = [&](double unit) {
        return points_by_rule(trained(
            dataset_of(with_weights(csv, 1, unit), {.target = model.schema.target.name, .weight = "w"})));
    };
    CHECK(weighted(1) == weighted(0x1p-200));
}

TEST_CASE("the gain of a rule and the cost of dropping it are those of a full refit") {
    const Dataset data = people(1, 2'000, planted, 30);
    const Selection rows(data.cells);
    const Responses responses(rows, std::nullopt);
    const auto older_than = [&](double age) {
        return rows_meeting({{.column = 0, .test = Test::range, .above = age}}, data.cells, rows.rows());
    };
    AdditiveFit fit(responses);
    CHECK_THAT(fit.deviance(), WithinRel(2'000.0, 1e-9));
    fit.add_rule(older_than(40));
    fit.solve();
    const double before = fit.deviance();
    const double promised = fit.try_adding(older_than(60)).gain;
    CHECK(fit.try_adding(older_than(40)).gain == 0);
    fit.add_rule(older_than(60));
    fit.solve();
    // The ridge takes a few percent.
    CHECK_THAT(before - fit.deviance(), WithinRel(promised, 0.1));
    CHECK_THAT(fit.cost_of_removing(1), WithinRel(promised, 0.1));

    double squares = 0;
    for (const RowId row : rows.rows()) squares += fit.gradient(row) * fit.gradient(row);
    CHECK_THAT(fit.deviance(), WithinRel(squares, 1e-9));
    fit.remove_rule(1);
    fit.solve();
    CHECK_THAT(fit.deviance(), WithinRel(before, 1e-3));
}

TEST_CASE("the curve of two totals goes through their rates, as Platt smooths them") {
    std::string csv = "x,y\n";
    for (int row = 0; row < 200; ++row)
        csv += row < 100 ? (row < 10 ? "0,yes\n" : "0,no\n") : (row < 190 ? "4,yes\n" : "4,no\n");
    const Dataset data = dataset_of(csv);
    const LogisticCurve curve = fit_curve(data.cells.columns[0].numbers, 1, Selection(data.cells), 1);
    const double low = (90 * 1 + 10 * 101) / 102.0 / 100;
    CHECK_THAT(curve.intercept, WithinAbs(std::log(low / (1 - low)), 1e-3));
    CHECK_THAT(curve.slope, WithinAbs(-2 * std::log(low / (1 - low)) / 4, 1e-3));
}

TEST_CASE("many rows meet a premise as each does alone, and a complement takes just the others") {
    const Dataset data = dataset_of(random_csv(1, {.rows = 200, .values = 6}));
    std::vector<Condition> conditions;
    for (ColumnId column = 0; column < data.schema.columns.size(); ++column) {
        conditions.insert(conditions.end(),
                          {{column, Test::any}, {.column = column, .test = Test::none, .or_missing = true}});
        const Buffer<double>& numbers = data.cells.columns[column].numbers;
        for (const bool or_missing : {false, true}) {
            if (numbers.empty()) {
                for (const Test test : {Test::one_of, Test::none_of})
                    conditions.push_back({column, test, {1, 3}, {}, {}, or_missing});
                continue;
            }
            Extent extent;
            for (const double number : numbers) extent.include(number);
            const double low = std::lerp(extent.least, extent.most, 0.3);
            const double high = std::lerp(extent.least, extent.most, 0.7);
            conditions.insert(conditions.end(), {{column, Test::range, {}, low, {}, or_missing},
                                                 {column, Test::range, {}, {}, high, or_missing},
                                                 {column, Test::range, {}, low, high, or_missing}});
        }
    }
    for (const Condition& condition : conditions) {
        const Premise premise{condition, conditions.front()};
        Buffer<RowId> one_by_one;
        for (RowId row = 0; row < data.cells.rows; ++row) {
            if (meets(premise, data.cells, row)) one_by_one.push_back(row);
            const auto takes_row = [&](const Condition& part) { return passes(part, data.cells, row); };
            REQUIRE(std::ranges::count_if(complement_of(condition), takes_row) ==
                    (takes_row(condition) ? 0 : 1));
        }
        CHECK(rows_meeting(premise, data.cells, all_rows(data.cells.rows)) == one_by_one);
    }
}

}  // namespace
}  // namespace id3::test

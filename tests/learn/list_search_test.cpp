#include <random>
#include <set>

#include "learn/list/list_search.hpp"
#include "learn/list/train_list.hpp"
#include "learn/prune/loss.hpp"
#include "render/words/wording.hpp"
#include "support/catch.hpp"
#include "support/tables.hpp"

namespace id3::test {
namespace {

using Wordings = std::set<std::set<std::string>>;

FittedList list_of_table(const Dataset& data, const TrainOptions& options = {}) {
    const Selection rows(data.cells);
    return train_list({Features(data), {}, *loss_for({}, rows)}, options, rows).list;
}

Wordings wordings_of(const Schema& schema, const RuleList& list) {
    Wordings rules;
    for (AnswerId rule = 1; rule < list.last_rule(); ++rule) {
        std::set<std::string> conditions;
        for (const Condition& condition : list.premise(rule)) conditions.insert(describe(schema, condition));
        rules.insert(conditions);
    }
    return rules;
}

struct Planting {
    unsigned rows = 0;
    unsigned values = 0;  // of each column; numbers have ten
    bool has_numbers = false;
    bool has_own_classes = false;
    unsigned noise_percent = 0;
};

// Each of three pairs among nine columns makes a rule.
std::string planted_csv(const Planting& planting, unsigned seed) {
    std::mt19937 random(seed);
    std::string csv = "a,b,c,d,e,f,g,h,i,y\n";
    for (unsigned row = 0; row < planting.rows; ++row) {
        std::array<bool, 9> holds{};
        for (std::size_t column = 0; column < holds.size(); ++column) {
            const bool is_number = planting.has_numbers && column % 2 == 0;
            const auto value = random() % (is_number ? 10 : planting.values);
            holds.at(column) = is_number ? value > 5 : value == 0;
            csv += fmt::format("{}{},", is_number ? "" : "v", value);
        }
        std::size_t rule = 0;
        while (rule < 3 && !(holds.at(2 * rule) && holds.at(2 * rule + 1))) ++rule;
        if (random() % 100 < planting.noise_percent) rule = rule == 3 ? 0 : 3;
        csv += rule == 3 ? "none\n" : fmt::format("k{}\n", planting.has_own_classes ? rule : 0);
    }
    return csv;
}

// What best_by_net_gain should find, by trying each bound and each set of values on each row.
double plain_best_merit(const Dataset& data, RowGains gains, double penalty) {
    double best = -HUGE_VAL;
    const auto try_condition = [&](const Condition& condition) {
        double merit = -penalty * length_of(condition);
        for (const RowGain& row_gain : gains)
            merit += passes(condition, data.cells, row_gain.row) ? row_gain.gain : 0;
        best = std::max(best, merit);
    };
    for (ColumnId column = 0; column < data.schema.columns.size(); ++column) {
        try_condition({.column = column, .test = Test::any});
        try_condition({.column = column, .test = Test::none, .or_missing = true});
        for (const bool or_missing : {false, true}) {
            for (const double number : data.cells.columns[column].numbers) {
                if (std::isnan(number)) continue;
                try_condition(
                    {.column = column, .test = Test::range, .above = number, .or_missing = or_missing});
                try_condition(
                    {.column = column, .test = Test::range, .up_to = number, .or_missing = or_missing});
            }
            for (Code code = 0; code < data.schema.columns[column].values.size(); ++code) {
                for (const Test test : {Test::equals, Test::none_of})
                    try_condition(
                        {.column = column, .test = test, .values = {code}, .or_missing = or_missing});
            }
        }
    }
    return best;
}

}  // namespace

TEST_CASE("three planted rules of two conditions come back as exactly those six") {
    // In the first, the planted class is the larger, so the search must leave the smaller to the end.
    const std::vector<Planting> plantings{{600, 2},
                                          {600, 2, false, true},
                                          {900, 3, true},
                                          {900, 3, true, true},
                                          {1500, 3, false, false, 5},
                                          {3000, 3, true, true, 10}};
    for (unsigned seed = 0; const Planting& planting : plantings) {
        const Dataset data = dataset_of(planted_csv(planting, ++seed));
        const std::string first = planting.has_numbers ? " > 5.5" : " = v0";
        CAPTURE(seed);
        CHECK(wordings_of(data.schema, list_of_table(data).shape) ==
              Wordings{{"a" + first, "b = v0"}, {"c" + first, "d = v0"}, {"e" + first, "f = v0"}});
    }
}

TEST_CASE("planted rules come back where costs make their class the best single answer") {
    for (unsigned seed = 0; seed < 3; ++seed) {
        const Dataset data = dataset_of(planted_csv({2600, 3, true, false, 10}, seed));
        const Selection rows(data.cells);
        const Costs costs({3, 1});
        const FittedList list =
            train_list({Features(data), {costs}, *loss_for({costs}, rows)}, {}, rows).list;
        REQUIRE(list.answers.label(overall_answer) == 0);
        CHECK(wordings_of(data.schema, list.shape) ==
              Wordings{{"a > 5.5", "b = v0"}, {"c > 5.5", "d = v0"}, {"e > 5.5", "f = v0"}});
    }
}

TEST_CASE("one dear mistake does not hide the cheap ones") {
    const Dataset data = dataset_of(planted_csv({300, 2, false, true}, 1));
    const Selection rows(data.cells);
    const Costs costs({1000, 1, 1, 1});
    const FittedList list = train_list({Features(data), {costs}, *loss_for({costs}, rows)}, {}, rows).list;
    CHECK(list.shape.condition_count() == 6);
}

TEST_CASE("the values of one class end up in one rule, however they were found") {
    std::mt19937 random(1);
    std::string csv = "zone,y\n";
    for (int row = 0; row < 2600; ++row) {
        const auto zone = std::min(random() % 90, random() % 90);
        csv += fmt::format("z{},{}\n", zone, zone % 3 == 0);
    }
    CHECK(list_of_table(dataset_of(csv)).shape.last_rule() == 2);
}

TEST_CASE("noise gives a list of one rule") {
    const Dataset numbers =
        dataset_of(planted_csv({2600, 3, true, false, 30}, 1), {.ignore = {"a", "b", "c", "d", "e", "f"}});
    CHECK(list_of_table(numbers).shape.last_rule() == 1);
}

TEST_CASE("the search for a condition finds the best, and states its merit truly, with bins too") {
    for (unsigned seed = 0; seed < seeds(60); ++seed) {
        const Dataset data = dataset_of(random_csv(seed, {.rows = 60, .values = 3}));
        std::mt19937 random(seed);
        std::vector<RowGain> gains(data.cells.rows);
        for (RowId row = 0; row < gains.size(); ++row)
            gains[row] = {row, static_cast<double>(random() % 6) - 2.75};
        const double best = plain_best_merit(data, gains, 0.5);
        const GainSums all = sum_gains(gains);
        CAPTURE(seed);
        for (const BinningOptions tuning : {BinningOptions{}, BinningOptions{0, 4}}) {
            const Features features(data, tuning);
            const auto [condition, merit] =
                ConditionSearch(features).best_by_net_gain(gains, 0.5, -1e9).value();
            double counted = -0.5 * length_of(condition);
            for (const RowGain& row_gain : gains)
                counted += passes(condition, data.cells, row_gain.row) ? row_gain.gain : 0;
            CHECK(merit == counted);
            // A condition that takes every row is none, and is not looked for.
            if (tuning.max_rows_to_rank > 0 && best > all.gain - all.harm) CHECK(merit >= best);
        }
    }
}

TEST_CASE("a working list's rows and losses stay those of reading its list from the top") {
    for (unsigned seed = 0; seed < seeds(12); ++seed) {
        const Dataset data = dataset_of(random_csv(seed, {.rows = 150}));
        const Features features(data);
        const Selection rows(data.cells);
        const auto owned = loss_for({}, rows);
        const Loss& loss = *owned;
        ListSearch search(features, rows, {}, loss, {});
        for (const double penalty : {3.0, 1.0, 0.4}) search.improve(penalty);
        const auto [list, answers] = answered(search.working_list().as_list(), rows, {});
        double mistakes = 0;
        const std::vector<AnswerId> given = search.working_list().route(rows);
        for (const RowId row : rows.rows()) {
            const AnswerId rule = list.route(data.cells, row);
            REQUIRE(given[row] == rule);
            REQUIRE(search.working_list().taken_at(rule - 1).holds(row));
            for (std::size_t place = 0; place < list.last_rule(); ++place)
                REQUIRE(search.working_list().reaching(place).holds(row) == (place < rule));
            mistakes += answers.label(rule) == data.cells.target.codes[row] ? 0 : 1;
        }
        CHECK(search.working_list().with_answers(rows, {}) == FittedList{list, answers});
        CHECK(list.last_rule() > 3);
        CHECK(search.working_list().loss() == mistakes);
    }
}

TEST_CASE("a list keeps to its limits, and a ceiling that it meets anyway changes nothing") {
    for (unsigned seed = 0; seed < seeds(10); ++seed) {
        const Dataset data = dataset_of(random_csv(seed, {.rows = 25 + 10 * seed}));
        const FittedList unlimited = list_of_table(data);
        CAPTURE(seed);
        CHECK(list_of_table(data, {.max_rules = unlimited.shape.last_rule()}) == unlimited);

        const std::size_t limit = 1 + seed % 3;
        const auto [list, answers] =
            list_of_table(data, {.max_depth = limit, .min_rows = 4 * limit, .max_rules = limit});
        CHECK(list.last_rule() <= limit);
        for (AnswerId rule = 1; rule < list.last_rule(); ++rule) {
            CHECK(list.premise(rule).size() <= limit);
            CHECK(answers.rows(rule) >= 4 * limit);
        }
    }
}

TEST_CASE("a list that was found on a sample gets its bound from all the rows") {
    std::string csv = "x,y\n";
    for (unsigned row = 0; row < 120'000; ++row) {
        const unsigned x = row * 7919 % 120'000;
        csv += fmt::format("{}.5,{}\n", x, x < 30'001 ? "low" : "high");
    }
    const Dataset data = dataset_of(csv);
    const auto [list, answers] = list_of_table(data);
    CHECK(wordings_of(data.schema, list) == Wordings{{"x <= 30001"}});
    CHECK(answers.rows(1) == 30'001);
}

TEST_CASE("a list that is refitted to a sample loses its needless condition, and counts all the rows") {
    const Dataset data = dataset_of(planted_csv({.rows = 4'000, .values = 3}, 1));
    const Features features(data);
    const Selection rows(data.cells);
    const auto is_first = [](ColumnId column) { return Condition{column, Test::equals, {0}}; };
    const RuleList start(
        {{is_first(0), is_first(1), is_first(8)}, {is_first(2), is_first(3)}, {is_first(4), is_first(5)}});
    const auto loss = loss_for({}, rows);
    const auto [list, answers] =
        refitted({features, {}, *loss}, rows, {}, {start, 8, 500}).working_list().with_answers(rows, {});
    CHECK(wordings_of(data.schema, list) ==
          Wordings{{"a = v0", "b = v0"}, {"c = v0", "d = v0"}, {"e = v0", "f = v0"}});
    std::size_t correct = 0;
    for (AnswerId rule = 1; rule <= list.last_rule(); ++rule) correct += answers.correct(rule);
    CHECK(correct == 4'000);
}

TEST_CASE("a set holds the rows that pass its condition") {
    const Dataset data =
        dataset_of(random_csv(3, {.rows = 203, .categorical_columns = 1, .numeric_columns = 1}));
    const ColumnId numeric = data.schema.columns[0].is_numeric() ? 0 : 1;
    const std::vector<double> distinct = Features(data)[numeric].edges;
    const double middle = distinct[distinct.size() / 2];
    for (Condition condition : std::vector<Condition>{
             {.column = numeric, .test = Test::range, .above = middle},
             {.column = numeric, .test = Test::range, .up_to = middle},
             {.column = numeric, .test = Test::range, .above = distinct.front(), .up_to = middle},
             {.column = numeric, .test = Test::any},
             {.column = 1 - numeric, .test = Test::one_of, .values = {0, 2}},
             {.column = 1 - numeric, .test = Test::none_of, .values = {1}}}) {
        for (const bool or_missing : {false, true}) {
            condition.or_missing = or_missing;
            Buffer<RowId> expected = all_rows(data.cells.rows);
            std::erase_if(expected, [&](RowId row) { return !passes(condition, data.cells, row); });
            REQUIRE_FALSE(expected.empty());
            CHECK(RowSet::passing(condition, data.cells).rows() == expected);
        }
    }
}

}  // namespace id3::test

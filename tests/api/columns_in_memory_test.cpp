// Rows that are read where they lie, and answers as columns.
#include <fmt/ranges.h>

#include <bit>
#include <random>

#include "api/arrow_streams.hpp"
#include "api/frames.hpp"
#include "read/memory/floats.hpp"
#include "support/catch.hpp"
#include "support/scratch.hpp"
#include "support/tables.hpp"

namespace id3::test {
namespace {

TEST_CASE("a float becomes the double that its shortest printed form would") {
    std::mt19937 random(1);
    std::vector<float> floats{0, 1.1F, -0.1F, 0.5F, 8388607.5F, 1e-30F};
    for (int exponent = -20; exponent < 25; ++exponent) {
        const auto power = std::bit_cast<std::uint32_t>(std::ldexp(1.0F, exponent));
        for (const std::uint32_t bits : {power - 1, power, power + 1})
            floats.push_back(std::bit_cast<float>(bits));
        for (int draw = 0; draw < 200; ++draw)
            floats.push_back(-std::bit_cast<float>(power + static_cast<std::uint32_t>(random() % (1 << 23))));
    }
    std::vector<double> printed;
    for (const float each : floats)
        printed.push_back(each == std::trunc(each) ? each : std::stod(fmt::format("{}", each)));
    std::vector<double> converted(floats.begin(), floats.end());
    REQUIRE(converted.size() % 2 == 1);
    to_shortest_decimals(converted);
    CHECK(converted == printed);
    CHECK(converted[1] == 1.1);
}

// An hour apart, from noon UTC on 1 July 2024. The last two are late.
Frame hours_in(const std::string& zone) {
    constexpr double noon = 1'719'835'200;
    return {{.name = "at", .numbers = {noon, noon + 3600, noon + 7200, noon + 10'800}, .time_zone = zone},
            {"y", {"early", "early", "late", "late"}}};
}

TEST_CASE("timestamps in any zone get the answers of the same instants in training") {
    const Frame with_offsets{{"at",
                              {"2024-07-01 14:00+02:00", "2024-07-01 15:00+02:00", "2024-07-01 16:00+02:00",
                               "2024-07-01 17:00+02:00"}},
                             hours_in("UTC").back()};
    for (const Frame& training : {hours_in("Europe/Paris"), with_offsets}) {
        const Model model = fit_rules(read_table(training, {.dates = {"at"}})).model();
        CHECK_THAT(rules_of(model).rules.front().conditions.front().text, has("2024-07-01 15:"));
        for (const std::string zone : {"Europe/Paris", "Asia/Tokyo", "-08:00"})
            CHECK(assess(model, hours_in(zone)).metrics().accuracy == 1);
    }
    CHECK_THROWS_WITH(read_table(hours_in("Mars/Olympus")), has(R"(the time zone "Mars/Olympus")"));
    CHECK_THROWS_WITH(read_table(Frame{{.name = "at", .text = {"2024-07-01"}, .time_zone = "UTC"}}),
                      has("applies only to numbers"));
}

TEST_CASE("a view of a matrix, of doubles or floats and in either direction, reads as its copy") {
    const std::vector<double> doubles{1.1, 9, 2.2, 8, NAN, 7, 4.4, 6};
    const std::vector<float> floats(doubles.begin(), doubles.end());
    const auto model_with = [](Series column) {
        column.name = "x";
        return fit_rules(read_table(Frame{std::move(column), {"y", {"a", "b", "c", "d"}}}))
            .model()
            .to_string();
    };
    const std::string of_copy = model_with({.numbers = {1.1, 2.2, NAN, 4.4}});
    CHECK(model_with({.view = {doubles.data(), 4, 2}}) == of_copy);
    CHECK(model_with({.view = {floats.data(), 4, 2}}) == of_copy);
    CHECK(model_with({.view = {&doubles.back(), 4, -2}}) == model_with({.numbers = {6, 7, 8, 9}}));
    CHECK_THROWS_WITH(model_with({.numbers = {1, 2, 3, 4}, .view = {doubles.data(), 4}}), has("fill one"));
    CHECK_THROWS_WITH(model_with({.view = {doubles.data(), 3}}), has("has 4 rows, but \"x\" has 3"));
}

TEST_CASE("a dictionary's keys give the table that its texts do") {
    std::mt19937 random(1);
    const Nullable<std::string> values{"b", " a", std::nullopt, "a", "unused", "b", ""};
    Nullable<std::int8_t> indexes;
    Nullable<std::string> texts;
    Nullable<std::string> labels;
    for (int row = 0; row < 200; ++row) {
        const std::size_t index = random() % (values.size() + 1);
        const bool is_null = index == values.size() || index == 4;
        indexes.push_back(is_null ? std::nullopt : std::optional(static_cast<std::int8_t>(index)));
        texts.push_back(is_null ? std::nullopt : values[index]);
        labels.emplace_back(random() % 4 < index ? "yes" : "no");
    }
    const auto model_with = [&](const TestArray& column) {
        Producer producer({record_batch({column, strings("y", labels)}).slice(3, 190)});
        return fit_rules(read_table(producer.input(), {.categorical = {"x"}})).model().to_string();
    };
    CHECK(model_with(encoded(primitives("x", "c", indexes), strings("", values))) ==
          model_with(strings("x", texts)));
}

TEST_CASE("numbers that a frame stores as text draw a warning, unless their type is stated") {
    Nullable<std::string> cells;
    Nullable<std::string> labels;
    for (int row = 0; row < 200; ++row) {
        cells.emplace_back(row == 7 ? "unknown" : std::to_string(row % 40));
        labels.emplace_back(row % 40 < 20 ? "low" : "high");
    }
    const auto warnings_with = [&](const TableOptions& options) {
        Producer producer({record_batch({strings("age", cells), strings("y", labels)})});
        std::string warnings;
        for (const Note& note : read_table(producer.input(), options).notes())
            warnings += note.is_warning ? note.text : "";
        return warnings;
    };
    CHECK_THAT(warnings_with({}), has("\"age\" stores numbers as text"));
    CHECK(warnings_with({.numeric = {"age"}}).empty());
    CHECK(warnings_with({.categorical = {"age"}}).empty());
}

TEST_CASE("timestamps in another zone are read on the clocks of training, and plain ones as they stand") {
    const auto at = [](const std::string& format) {
        return primitives<std::int64_t>("at", format, {0, 7'200});
    };
    Producer training({record_batch({at("tss:+05:00"), strings("y", {"early", "late"})})});
    const Model model = model_from_string(fit_rules(read_table(training.input())).model().to_string());
    const auto labels_in = [&](const std::string& format) {
        Producer rows({record_batch({at(format)})});
        return score_columns(model, rows.input()).labels;
    };
    CHECK(labels_in("tss:+05:00") == std::vector{0, 1});
    CHECK(labels_in("tss:UTC") == std::vector{0, 1});
    CHECK(labels_in("tss:") == std::vector{0, 0});
}

TEST_CASE("mostly new values draw a warning, and a few a note") {
    const Model model = fit_rules(read_table(Frame{{"x", {"p", "q", "p"}}, {"y", {"a", "b", "a"}}})).model();
    const auto warnings_with = [&](std::size_t new_cells) {
        Series column{"x", std::vector<std::string>(new_cells, "r")};
        column.text.resize(20, "p");
        std::vector<bool> are_warnings;
        const auto keep = [&](const Note& note) {
            if (note.code == Note::Code::new_value) are_warnings.push_back(note.is_warning);
        };
        score(model, Frame{column}, {}, {.on_note = keep});
        return are_warnings;
    };
    CHECK(warnings_with(0).empty());
    CHECK(warnings_with(10) == std::vector{false});
    CHECK(warnings_with(11) == std::vector{true});
}

// What score_columns must give, from `score`.
AnswerColumns columns_of(const Model& model, const std::vector<Answer>& answers) {
    const std::vector<std::string> classes = model.classes();
    const bool is_card = model.kind() == Model::Kind::scorecard;
    AnswerColumns columns;
    for (const Answer& answer : answers) {
        const auto label =
            static_cast<std::int32_t>(std::ranges::find(classes, answer.text) - classes.begin());
        if (classes.empty()) columns.estimates.push_back(answer.estimate.value_or(NAN));
        if (!classes.empty()) columns.labels.push_back(answer.text.empty() ? -1 : label);
        if (is_card) columns.points.push_back(answer.points.value_or(NAN));
        if (!is_card && model.kind() != Model::Kind::equation)
            columns.rules.push_back(static_cast<std::int32_t>(answer.rule.value_or(0)));
        for (std::size_t i = 0; i < classes.size(); ++i)
            columns.shares.push_back(answer.text.empty() ? NAN : answer.shares[i]);
    }
    return columns;
}

TEST_CASE("answers as columns are those of score, for every kind of model") {
    const std::string csv = random_csv(1, {.rows = 300, .classes = 2});
    const auto model_for = [&](const RuleOptions& options) {
        std::istringstream rows(options.train.leaves ? with_numeric_target(csv) : csv);
        return fit_rules(read_table(rows, table_options_for(options)), options).model();
    };
    std::istringstream amounts(with_numeric_target(csv));
    const std::vector<Model> models{model_for({}),
                                    model_for({{.rule_list = true}}),
                                    model_for({.train = {.points = true}, .positive = "k1"}),
                                    model_for({{.leaves = Leaves::mean, .points = true}}),
                                    model_for({{.leaves = Leaves::linear}}),
                                    fit_equation(read_table(amounts, {.task = Task::regression})).model()};
    const Scratch scratch;
    const std::string path =
        scratch.write("rows.csv", random_csv(2, {.rows = 200, .values = 5}) + ",,,,,,\n");
    const auto as_text = [](const AnswerColumns& each) {
        return fmt::format("{} {} {} {} {}", each.labels, each.estimates, each.rules, each.points,
                           each.shares);
    };
    for (const Model& model : models) {
        const ScoreOptions options{.shares = model.task() == Task::classification};
        const std::vector<Answer> answers = score(model, path, options);
        REQUIRE(answers.back().text.empty());
        CHECK(as_text(score_columns(model, path, options)) == as_text(columns_of(model, answers)));
    }
}

}  // namespace
}  // namespace id3::test

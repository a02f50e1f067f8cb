#include "api/frames.hpp"
#include "support/catch.hpp"
#include "support/scratch.hpp"
#include "support/tables.hpp"

namespace id3::test {
namespace {

using Op = Rule::Condition::Op;

Table tennis_table() {
    return read_table(source_path("data/play_tennis.csv"));
}

Rule::Condition is_value(const std::string& column, const std::string& value) {
    return {.variable = {column}, .values = {value}};
}

// "Stay in when it is overcast" goes against every row, and leaves none for the second rule.
Rules tennis_policy() {
    return {{{.conditions = {is_value("Outlook", "Overcast")}, .label = "No"},
             {.conditions = {is_value("Outlook", "Overcast"), is_value("Wind", "Weak")}, .label = "Yes"},
             {.conditions = {is_value("Humidity", "High")}}}};
}

std::string shown_as(const Model& model, Format format) {
    return written_by([&](std::ostream& out) { show(out, model, {.format = format}); });
}

void check_same_answers(const Model& first, const Model& second, const Frame& rows) {
    const auto answers = [&](const Model& model) {
        std::vector<std::pair<std::string, std::optional<double>>> found;
        for (const Answer& answer : score(model, rows)) found.emplace_back(answer.text, answer.confidence);
        return found;
    };
    CHECK(answers(first) == answers(second));
}

// Every format must cope with a rule that has no rows.
void check_every_format(const Model& model) {
    for (const Format format : {Format::rules, Format::tree, Format::dot, Format::svg, Format::markdown,
                                Format::csv, Format::json}) {
        INFO(static_cast<int>(format));
        const std::string text = shown_as(model, format);
        CHECK_THAT(text, has(model.target()) || has("OTHERWISE"));
        CHECK_THAT(text, !has("nan") && !has("inf%"));
    }
    const std::string page = shown_as(model, Format::html);
    CHECK_THAT(page.substr(page.find("<body"), page.rfind("<script") - page.find("<body")), !has("nan"));
}

TEST_CASE("a written answer stays against the majority, and the rows decide one that is unset") {
    const Model model = model_from_string(model_from_rules(tennis_policy(), tennis_table()).to_string());
    const std::vector<Rule> rules = rules_of(model).rules;
    REQUIRE(rules.size() == 4);
    CHECK((rules[0].label == "No" && rules[0].rows == 4 && rules[0].correct == 0U));
    CHECK((rules[1].label == "Yes" && rules[1].rows == 0 && rules[1].shares == std::vector{0.0, 1.0}));
    CHECK_THAT(model.to_string(), has(R"("shares": [0, 1])"));
    CHECK((rules[2].label == "No" && rules[2].rows == 5 && rules[2].correct == 4U));
    CHECK((rules[3].label == "Yes" && rules[3].rows == 5 && rules[3].conditions.empty()));
    CHECK(assess(model, source_path("data/play_tennis.csv")).metrics().correct == 8U);
    CHECK_THAT(shown_as(model, Format::rules), has("THEN PlayTennis = No   (0/4)"));
    check_every_format(model);

    Rules ranked = tennis_policy();
    ranked.positive = "Yes";
    ranked.costs = {{"Yes", std::nullopt, 2}};
    check_every_format(model_from_rules(ranked, tennis_table()));
}

TEST_CASE("a rule that no row reaches goes by the rows that meet its conditions, or else by all the rows") {
    const Rules rules{{{.conditions = {is_value("Humidity", "High")}},
                       {.conditions = {is_value("Humidity", "Normal")}},
                       {.conditions = {is_value("Outlook", "Sunny")}},
                       {.conditions = {is_value("Outlook", "Rain"), is_value("Temperature", "Hot")}}}};
    const Model model = model_from_string(model_from_rules(rules, tennis_table()).to_string());
    const std::vector<Rule> found = rules_of(model).rules;
    CHECK((found[2].rows == 0 && found[2].label == "No" && found[2].shares == std::vector{0.6, 0.4}));
    CHECK((found[3].rows == 0 && found[3].label == "Yes" &&
           found[3].shares == std::vector{5.0 / 14, 9.0 / 14}));
}

TEST_CASE("the rules of any model make a list that answers as it does, missing and new values included") {
    const unsigned seed = GENERATE(range(1U, 1 + seeds(4)));
    const TrainOptions options = GENERATE(
        TrainOptions{.max_depth = 3}, TrainOptions{.splits = Splits::binary, .max_depth = 5},
        TrainOptions{.max_rules = 4, .rule_list = true}, TrainOptions{.max_depth = 3, .leaves = Leaves::mean},
        TrainOptions{.max_depth = 2, .leaves = Leaves::linear});
    const bool has_numbers = options.leaves.has_value();
    const std::string csv = random_csv(seed, {.rows = 300});
    const Table table = read_table(frame_of(has_numbers ? with_numeric_target(csv, 10, 3) : csv),
                                   table_options_for({options}));
    const Model learned = fit_rules(table, {options}).model();
    const Model written = model_from_string(model_from_rules(rules_of(learned), table).to_string());
    CHECK(written.kind() == Model::Kind::rule_list);
    check_same_answers(
        learned, written,
        frame_of(random_csv(seed + 100, {.rows = 200, .values = 6, .numbers = 90, .missing_percent = 25})));
    check_every_format(written);
}

TEST_CASE("a written list of numbers gives its own answers, in its exports too") {
    const Scratch scratch;
    const std::string file =
        scratch.write("rows.csv", table("k,x,y / a,1,2 / a,3,4 / b,2,10 / c,5,20 / c,7,30"));
    const Rule::Formula line{.intercept = 1,
                             .terms = {{.variable = {"x"}, .coefficient = 2, .stand_in = 4}},
                             .least = 0,
                             .most = 20};
    const Rules rules{
        {{.conditions = {is_value("k", "a")}, .formula = Rule::Formula{.intercept = 5}},
         {.conditions = {{.variable = {"x"}, .op = Op::at_most, .bound = 2, .or_missing = true}},
          .formula = line}}};
    const Model model = model_from_rules(rules, read_table(file, {.task = Task::regression}));
    CHECK(score_row(model, {{"k", "b"}, {"x", NAN}}).estimate == 9.0);
    // The first rule misses by 3 and by 1.
    CHECK_THAT(rules_of(model).rules[0].formula.value().rmse, WithinRel(std::sqrt(5.0), 1e-9));
    CHECK_THAT(shown_as(model, Format::rules), has("y = 1 + 2 × x, within 0 to 20  (1 row"));
    check_every_format(model);

    Rules unbounded = rules;
    unbounded.rules[1].formula.value().most.reset();
    CHECK(score_row(model_from_rules(unbounded, read_table(file, {.task = Task::regression})),
                    {{"k", "b"}, {"x", -5}})
              .estimate == 0.0);

    scratch.write("model.py", shown_as(model, Format::python));
    scratch.write("model.sql", shown_as(model, Format::sql));
    scratch.write("model.c", shown_as(model, Format::c) + R"(#include <stdio.h>
int main(void) { struct id3_row row = {"b", 2}; printf("%g\n", id3_predict(&row)); })");
    CHECK(scratch
              .shell(R"(python3 -c 'import csv, model
print([model.predict(row) for row in csv.DictReader(open("rows.csv"))])')")
              .out == "[5.0, 5.0, 5.0, 25.0, 25.0]\n");
    CHECK(scratch.shell("sqlite3 :memory: '.import --csv rows.csv data' '.read model.sql' | cut -d'|' -f4")
              .out == "5.0\n5.0\n5.0\n25.0\n25.0\n");
    CHECK(scratch.shell("cc -Wall -Werror model.c -o model -lm && ./model").out == "5\n");
}

TEST_CASE("a written rule that cannot be meant is refused by its number") {
    const auto refusal = [](Rule rule) {
        return model_from_rules({{{.conditions = {is_value("Wind", "Weak")}}, std::move(rule), {}}},
                                tennis_table());
    };
    CHECK_THROWS_WITH(refusal({.conditions = {is_value("Outlok", "Rain")}}),
                      R"(rule 2: the table has no column "Outlok"; did you mean "Outlook"?)");
    CHECK_THROWS_WITH(refusal({.conditions = {is_value("Outlook", "Rain")}, .label = "Maybe"}),
                      has(R"("PlayTennis" has no class "Maybe")"));
    CHECK_THROWS_WITH(refusal({.conditions = {is_value("Outlook", "Rain"), is_value("Outlook", "Sunny")}}),
                      has("rule 2: no row can meet"));
    CHECK_THROWS_WITH(refusal({.conditions = {{.variable = {"Wind"}, .op = Op::above}}}),
                      has("holds categories"));
    CHECK_THROWS_WITH(refusal({.conditions = {is_value("Outlook", "Rain")}, .formula = Rule::Formula{}}),
                      has("holds classes"));
    CHECK_THROWS_WITH(refusal({}), has("no row could reach the rules after it"));
    CHECK_THROWS_WITH(model_from_rules({.positive = "Maybe"}, tennis_table()), has("Rules::positive: "));
}

}  // namespace
}  // namespace id3::test

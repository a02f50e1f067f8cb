#include "api/frames.hpp"
#include "support/catch.hpp"
#include "support/scratch.hpp"

namespace id3::test {
namespace {

using Names = std::vector<std::string>;

Row day(const std::string& outlook, const std::string& wind) {
    return {{"Outlook", outlook}, {"Humidity", ""}, {"Wind", wind}};
}

TEST_CASE("the library trains, saves, loads, predicts, evaluates and prints a tree") {
    const Scratch scratch;
    const std::string file = source_path("data/play_tennis.csv");
    const Table tennis = read_table(file, {.ignore = {"Temperature"}});
    CHECK(tennis.rows() == 14);
    fit_rules(tennis).model().save(scratch.path("model.json"));
    const Model model = read_model(scratch.path("model.json"));

    CHECK(model.task() == Task::classification);
    CHECK(model.target() == "PlayTennis");
    CHECK(model.columns() == Names{"Outlook", "Humidity", "Wind"});
    CHECK(model.classes() == Names{"No", "Yes"});
    const Answer by_rule = score_row(model, day("Rain", "Strong"));
    CHECK(by_rule.text == "No");
    CHECK(by_rule.rule == 2U);
    const Answer by_fallback = score_row(model, day("Sunny", ""));
    CHECK(by_fallback.confidence == 0.6);
    CHECK_FALSE(by_fallback.rule.has_value());
    CHECK(assess(model, file).metrics().accuracy == 1.0);
    std::ostringstream text;
    show(text, model);
    CHECK(text.str() == scratch.id3({"show", "model.json"}).out);
}

TEST_CASE("a copy of a model answers after the original is gone, in any letter case") {
    std::optional<Model> original = fit_rules(read_table(source_path("data/play_tennis.csv"))).model();
    const Model copy = *original;
    original.reset();
    for (int call = 0; call < 3; ++call) {
        CHECK(score_row(copy, {{"outlook", "RAIN"}, {"HUMIDITY", ""}, {"Wind", "Strong"}}).rule == 2U);
        CHECK(score_row(copy, day("Snow", "")).text == "Yes");
    }
}

TEST_CASE("the library hands over notes, and throws for what makes no sense") {
    const std::string file = source_path("data/play_tennis.csv");
    const Model model = fit_rules(read_table(file)).model();
    std::string notes;
    CHECK(
        score_row(model, day("overcast", ""), {}, {.on_note = [&](const Note& note) { notes += note.text; }})
            .text == "Yes");
    CHECK_THAT(notes, has("\"Overcast\""));
    CHECK_THROWS_WITH(score_row(model, {{"Outlok", "Rain"}}), has("did you mean"));
    CHECK_THROWS_WITH(read_table({file, {.separator = '"'}}), has("cannot separate"));
    CHECK_THROWS_WITH(fit_rules(read_table(file), {{.max_rules = 0}}).model(), has("at least 1"));
}

TEST_CASE("the library fits, saves, loads, predicts, evaluates and prints a linear model") {
    const Scratch scratch;
    const std::string file = scratch.write("rows.csv", table("x,y / 1,2 / 2,6 / 3,4"));
    fit_equation(read_table(file, {.task = Task::regression})).model().save(scratch.path("model.json"));
    const Model model = read_model(scratch.path("model.json"));

    CHECK(model.task() == Task::regression);
    CHECK(score_row(model, {{"x", "10"}}).estimate == 12.0);
    CHECK(score_row(model, {{"x", "10"}}).text == "12");
    const Metrics evaluation = assess(model, file).metrics();
    CHECK(evaluation.r2 == 0.25);
    CHECK_THAT(evaluation.mae.value_or(0), WithinRel(4.0 / 3, 1e-14));
    CHECK_FALSE(evaluation.accuracy.has_value());
    std::ostringstream text;
    show(text, model);
    CHECK_THAT(text.str(), has("y = 2 + 1 * x\n"));
}

TEST_CASE("the library counts the gaps of each column, and names together those of a query") {
    const Scratch scratch;
    const std::string file = scratch.write("rows.csv", table("a,b,y / 1,2,3 / ,5,4 / ,1,9 / 3,,2 / 2,4,7"));
    std::vector<std::string> notes;
    const Context keep{.on_note = [&](const Note& note) { notes.push_back(note.text); }};
    const Model model = fit_equation(read_table(file, {.task = Task::regression}), {}, {}, keep).model();
    CHECK(notes == std::vector<std::string>{file + ": in \"a\", 2 missing values took the training mean, 2",
                                            file + ": in \"b\", 1 missing value took the training mean, 3"});
    notes.clear();
    CHECK(score_row(model, {{"a", NAN}, {"b", NAN}}, {}, keep).estimate.has_value());
    REQUIRE(notes.size() == 1);
    CHECK_THAT(notes.front(), has("are missing, so each took"));
}

TEST_CASE("the library grows a regression tree when it is told which leaves") {
    const Scratch scratch;
    const std::string file = scratch.write("rows.csv", table("k,y / a,1 / a,3 / b,10"));
    const Table numbers = read_table(file, {.task = Task::regression});
    const Model model = fit_rules(numbers, {{.leaves = Leaves::mean}}).model();
    const Answer prediction = score_row(model, {{"k", "a"}});
    CHECK((model.task() == Task::regression && prediction.estimate == 2.0 && prediction.rule == 1U));
    CHECK_THAT(assess(model, file).metrics().mae.value_or(0), WithinRel(2.0 / 3, 1e-14));
    CHECK(fit_rules(numbers).model().kind() == Model::Kind::mean_tree);
    CHECK_THROWS_WITH(fit_rules(read_table(file), {{.leaves = Leaves::linear}}).model(),
                      has("Task::regression"));
}

TEST_CASE("the library refuses a regression that makes no sense") {
    const Scratch scratch;
    const std::string file = scratch.write("rows.csv", table("x,y / 1,2 / 2,6 / 3,4"));
    CHECK_THROWS_WITH(fit_equation(read_table(file)).model(), has("Task::regression"));
    CHECK_THROWS_WITH(fit_equation(read_table(file, {.task = Task::regression}), {.degree = 0}).model(),
                      has("from 1 to"));
}

}  // namespace
}  // namespace id3::test

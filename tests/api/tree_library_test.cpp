#include <id3/evaluate.hpp>
#include <id3/render.hpp>
#include <id3/train.hpp>
#include <sstream>

#include "support/catch.hpp"
#include "support/scratch.hpp"

namespace id3::test {
namespace {

using Names = std::vector<std::string>;

TEST_CASE("the library trains, saves, loads, predicts, evaluates and prints a tree") {
    const Scratch scratch;
    const std::string file = source_path("data/play_tennis.csv");
    const Table tennis = read_csv(file, {.ignore = {"Temperature"}});
    CHECK(tennis.rows() == 14);
    train(tennis).save(scratch.path("model.json"));
    const Model model = load_model(scratch.path("model.json"));

    CHECK(model.task() == Task::classification);
    CHECK(model.target() == "PlayTennis");
    CHECK(model.columns() == Names{"Outlook", "Humidity", "Wind"});
    CHECK(model.classes() == Names{"No", "Yes"});
    const Prediction by_rule = model.predict({{"Outlook", "Rain"}, {"Wind", "Strong"}});
    CHECK(by_rule.text == "No");
    CHECK(by_rule.rule == 2U);
    const Prediction by_fallback = model.predict({{"Outlook", "Sunny"}});
    CHECK(by_fallback.confidence == 0.6);
    CHECK_FALSE(by_fallback.rule.has_value());
    CHECK(evaluate(model, file).accuracy == 1.0);
    std::ostringstream text;
    render(text, model);
    CHECK(text.str() == scratch.id3({"show", "model.json"}).out);
}

TEST_CASE("a copy of a model answers after the original is gone, in any letter case") {
    std::optional<Model> original = train(read_csv(source_path("data/play_tennis.csv")));
    const Model copy = *original;
    original.reset();
    for (int call = 0; call < 3; ++call) {
        CHECK(copy.predict({{"outlook", "RAIN"}, {"Wind", "Strong"}}).rule == 2U);
        CHECK(copy.predict({{"Outlook", "Snow"}}).text == "Yes");
    }
}

TEST_CASE("the library hands over notes, and throws for what makes no sense") {
    const std::string file = source_path("data/play_tennis.csv");
    const Model model = train(read_csv(file));
    std::string notes;
    CHECK(model.predict({{"Outlook", "overcast"}}, [&](const Note& note) { notes += note.text; }).text ==
          "Yes");
    CHECK_THAT(notes, has("\"Overcast\""));
    CHECK_THROWS_WITH(model.predict({{"Outlok", "Rain"}}), has("did you mean"));
    CHECK_THROWS_WITH(read_csv(file, {.csv = {.separator = '"'}}), has("cannot separate"));
    CHECK_THROWS_WITH(train(read_csv(file), {.max_rules = 0}), has("at least 1"));
}

}  // namespace
}  // namespace id3::test

#include <id3/evaluate.hpp>
#include <id3/render.hpp>
#include <id3/train.hpp>
#include <sstream>

#include "support/catch.hpp"
#include "support/scratch.hpp"

namespace id3::test {
namespace {

TEST_CASE("the library fits, saves, loads, predicts, evaluates and prints a linear model") {
    const Scratch scratch;
    const std::string file = scratch.write("rows.csv", table("x,y / 1,2 / 2,6 / 3,4"));
    regress(read_csv(file, {.task = Task::regression})).save(scratch.path("model.json"));
    const Model model = load_model(scratch.path("model.json"));

    CHECK(model.task() == Task::regression);
    CHECK(model.predict({{"x", "10"}}).estimate == 12.0);
    CHECK(model.predict({{"x", "10"}}).text == "12");
    const Evaluation evaluation = evaluate(model, file);
    CHECK(evaluation.r2 == 0.25);
    CHECK_THAT(evaluation.mae.value_or(0), WithinRel(4.0 / 3, 1e-14));
    CHECK_FALSE(evaluation.accuracy.has_value());
    std::ostringstream text;
    render(text, model);
    CHECK_THAT(text.str(), has("y = 2 + 1 * x\n"));
}

TEST_CASE("the library counts the gaps of each column, and names together those of a query") {
    const Scratch scratch;
    const std::string file = scratch.write("rows.csv", table("a,b,y / 1,2,3 / ,5,4 / ,1,9 / 3,,2 / 2,4,7"));
    std::vector<std::string> notes;
    const NoteHandler keep = [&](const Note& note) { notes.push_back(note.text); };
    const Model model = regress(read_csv(file, {.task = Task::regression}), {}, keep);
    CHECK(notes == std::vector<std::string>{"in \"a\", 2 missing values took the training mean, 2",
                                            "in \"b\", 1 missing value took the training mean, 3"});
    notes.clear();
    CHECK(model.predict({}, keep).estimate.has_value());
    REQUIRE(notes.size() == 1);
    CHECK_THAT(notes.front(), has("are missing, so each took"));
}

TEST_CASE("the library grows a regression tree when it is told which leaves") {
    const Scratch scratch;
    const std::string file = scratch.write("rows.csv", table("k,y / a,1 / a,3 / b,10"));
    const Table numbers = read_csv(file, {.task = Task::regression});
    const Model model = train(numbers, {.leaves = Leaves::mean});
    const Prediction prediction = model.predict({{"k", "a"}});
    CHECK((model.task() == Task::regression && prediction.estimate == 2.0 && prediction.rule == 1U));
    CHECK_THAT(evaluate(model, file).mae.value_or(0), WithinRel(2.0 / 3, 1e-14));
    CHECK_THROWS_WITH(train(numbers), has("Leaves::mean"));
    CHECK_THROWS_WITH(train(read_csv(file), {.leaves = Leaves::linear}), has("Task::regression"));
}

TEST_CASE("the library refuses a regression that makes no sense") {
    const Scratch scratch;
    const std::string file = scratch.write("rows.csv", table("x,y / 1,2 / 2,6 / 3,4"));
    CHECK_THROWS_WITH(regress(read_csv(file)), has("Task::regression"));
    CHECK_THROWS_WITH(regress(read_csv(file, {.task = Task::regression}), {.degree = 0}), has("from 1 to"));
}

}  // namespace
}  // namespace id3::test

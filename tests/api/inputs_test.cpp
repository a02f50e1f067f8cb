#include <fstream>
#include <random>

#include "api/frames.hpp"
#include "support/catch.hpp"
#include "support/scratch.hpp"

namespace id3::test {
namespace {

TEST_CASE("a stream is read as its file is, also when it is packed or set to throw") {
    const Scratch scratch;
    const std::string path = source_path("data/penguins_train.csv");
    const std::string expected = fit_rules(read_table(path)).model().to_string();
    scratch.shell("gzip <" + path + " >packed");
    for (const std::string& file : {path, scratch.path("packed")}) {
        std::ifstream stream(file, std::ios::binary);
        stream.exceptions(std::ios::failbit | std::ios::badbit);
        CHECK(fit_rules(read_table(stream)).model().to_string() == expected);
    }
    std::istringstream saved(expected);
    CHECK(read_model(saved).to_string() == expected);

    std::istringstream without_header("1;a\n2;b\n");
    CHECK(read_table({without_header, {.header = false}}).columns() == std::vector<std::string>{"c1"});
}

TEST_CASE("a stream that cannot be read is an error, and not an empty table") {
    const Scratch scratch;
    std::ifstream absent(scratch.path("absent.csv"));
    CHECK_THROWS_WITH(read_table(absent), has("the stream: cannot read it"));
    std::ifstream folder(scratch.path(""));
    Input named(folder);
    named.name = "uploads";
    CHECK_THROWS_WITH(read_table(named), has("uploads: cannot read it"));
}

TEST_CASE("every row of a frame is data, and gets an answer") {
    const std::vector<std::string> odd{"sep=;", "# note", "", "Total", "a,\"b\"\nc", " ", "%PDF-", "```"};
    Frame frame{{.name = "%PDF-", .text = odd},
                {.name = "y", .text = {"a", "b", "c", "d", "e", "c", "f", "g"}}};
    const Model model = fit_rules(read_table(frame, {.categorical = {"%PDF-"}})).model();
    const std::vector<std::string> labels = frame.back().text;
    frame.pop_back();
    std::vector<std::string> answers;
    for (const Answer& answer : score(model, frame)) answers.push_back(answer.text);
    CHECK(answers == labels);
    CHECK(score(model, Frame{{"%PDF-"}}).empty());
}

TEST_CASE("a frame's numbers arrive exactly, over many blocks") {
    std::mt19937_64 random(1);
    Frame frame{{"x"}, {"y"}};
    for (const double number : {0x1p53, 0x1p53 + 2, 0x1p53 + 4, 1e300, 5e-324, 1.25, 1.234, 850.0})
        frame[0].numbers.push_back(number);
    while (frame[0].numbers.size() < 40'000) frame[0].numbers.push_back(std::ldexp(random() >> 11, -50));
    frame[1].numbers = frame[0].numbers;
    // The inputs have mean 0 and spread 1, so that the equation is exactly y = x.
    const Frame line{{.name = "x", .numbers = {-1, 1}}, {.name = "y", .numbers = {-1, 1}}};
    const Model identity = fit_equation(read_table(line, {.task = Task::regression})).model();
    std::vector<Note> notes;
    std::vector<double> estimates;
    for (const Answer& answer :
         score(identity, frame, {}, {.on_note = [&](const Note& note) { notes.push_back(note); }}))
        estimates.push_back(answer.estimate.value());
    CHECK((estimates == frame[0].numbers));
    REQUIRE(notes.size() == 1);
    CHECK_THAT(notes.front().text, has("far outside"));
    CHECK(read_table(frame, {.task = Task::regression, .numeric = {"y"}}).rows() == 40'000);
}

TEST_CASE("a frame's text may have decimal commas, and its numbers mean the same beside them") {
    const Frame frame{{"x", {"1,234", "2,5", "4"}}, {.name = "y", .numbers = {1.234, 2.5, 4}}};
    const Model line =
        fit_equation(read_table({frame, {.decimal_comma = true}}, {.task = Task::regression})).model();
    CHECK_THAT(score_row(line, {{"x", "10"}}).estimate.value(), WithinRel(10, 1e-12));
    CHECK(fit_rules(read_table(Frame{{.name = "y", .numbers = {0.0, -0.0}}})).model().classes().size() == 1);
}

TEST_CASE("an input may be a filesystem path, and its options are never dropped in silence") {
    const std::filesystem::path path = source_path("data/play_tennis.csv");
    CHECK(read_table(path).rows() == 14);

    CHECK_THROWS_WITH(read_model({path, {.encoding = "cp1252"}}), has("do not apply"));
    CHECK_THROWS_WITH(read_model(fit_rules(read_table(path)).model().to_string()),
                      has("use model_from_string"));
}

TEST_CASE("a frame that is badly formed is refused, with its row or column") {
    const Series pair{.name = "y", .text = {"a", "b"}};
    const auto beside = [&](const Series& column, const TableOptions& options = {}) {
        return read_table(Frame{column, pair}, options);
    };
    CHECK_THROWS_WITH(read_table(Frame{}), "the frame has no columns");
    CHECK_THROWS_WITH(beside({.name = "x", .numbers = {1}}), has("\"y\" has 2 rows, but \"x\" has 1"));
    CHECK_THROWS_WITH(beside({.numbers = {1, 2}}), has("column 1 needs a name"));
    CHECK_THROWS_WITH(beside({"x", {"p"}, {1}}), has("both numbers and text"));
    CHECK_THROWS_WITH(beside({.name = "x", .text = {"p", "caf\xE9"}}),
                      has("the frame:2: in \"x\", this is not UTF-8"));
    CHECK_THROWS_WITH(read_table(Frame{{"a", {"é", "pq\xff"}}, {"b", {"\xff", "q"}}, pair}),
                      has("the frame:2: in \"a\""));
    CHECK_THROWS_WITH(beside({.name = "n", .numbers = {1, -1}}, {.frequency = "n"}), has("the frame:2: "));
    CHECK_THROWS_WITH(read_table({Frame{pair}, {.skip = 1}}), has("CsvOptions::skip does not apply"));
    CHECK_THROWS_WITH(beside(pair), "the frame has two columns called \"y\"");
    CHECK_THROWS_WITH(score(fit_rules(beside({"x", {"p", "q"}})).model(), Frame{pair}),
                      has("no column \"x\"") && !has("separator"));
    CHECK_THROWS_WITH(read_model(Frame{pair}), has("needs a file or a stream"));
}

TEST_CASE("test rows, rows for pruning and costs may be frames too") {
    const Frame rows = frame_of(table("x,y / p,a x4 / q,b x2 / q,a"));
    const Frame others = frame_of(table("x,y / p,a / q,a"));
    const Table data = read_table(rows);
    CHECK(fit_rules(data, {}, {.test = others}).test().value().accuracy == 0.5);
    const RuleOptions pruned{.train = {.pruning = Pruning::reduced_error}, .validation = others};
    CHECK(rules_of(fit_rules(data, pruned).model()).rules.size() == 1);

    const Model costly =
        fit_rules(data, {.costs_file = frame_of(table("actual,predicted,cost / a,b,5"))}).model();
    CHECK(score_row(costly, {{"x", "q"}}).text == "a");
    const Cost cost = rules_of(costly).costs.at(0);
    CHECK((cost.actual == "a" && cost.predicted == "b" && cost.cost == 5));
}

}  // namespace
}  // namespace id3::test

#include "api/frames.hpp"
#include "support/catch.hpp"
#include "support/scratch.hpp"

namespace id3::test {
namespace {

// The answer and the notes, or else the error. `score` calls its frame "the row" too.
std::string outcome_of(const std::function<Answer(const Context&)>& ask) {
    std::string notes;
    try {
        const Answer answer = ask({.on_note = [&](const Note& note) { notes += "; " + note.text; }});
        return answer.text + notes;
    } catch (const Error& error) {
        return std::string("error: ") + error.what();
    }
}

std::string agreed_outcome(const Model& model, const Row& row) {
    Frame frame;
    for (const auto& [name, cell] : row) {
        const auto* const text = std::get_if<std::string>(&cell.value);
        frame.push_back(text != nullptr ? Series{name, {*text}}
                                        : Series{name, {}, {std::get<double>(cell.value)}});
    }
    Input input(frame);
    input.name = "the row";
    const std::string outcome =
        outcome_of([&](const Context& context) { return score_row(model, row, {}, context); });
    const std::string of_frame =
        outcome_of([&](const Context& context) { return score(model, input, {}, context).at(0); });
    // `score` goes on to sum up its rows, as in a count of the fallbacks.
    CHECK(of_frame.substr(0, of_frame.find("; no numbered rule")) == outcome);
    return outcome;
}

TEST_CASE("score and score_row agree on extra, absent and unreadable columns") {
    const Model model =
        fit_rules(read_table(frame_of(table("size,spare,y / 1,p,low x3 / 9,p,high x2")))).model();
    CHECK(agreed_outcome(model, {{"size", 9}}) == "high");
    CHECK(agreed_outcome(model, {{"SIZE", "9"}, {"id", "x17"}, {"y", "low"}}) == "high");
    CHECK(agreed_outcome(model, {{"size", NAN}}) == "low");
    CHECK(agreed_outcome(model, {{"size", ""}}) == "low");
    CHECK_THAT(agreed_outcome(model, {{"sizee", 9}}),
               has("error: the row: there is no column \"size\", which the model needs") && has("sizee"));
    CHECK_THAT(agreed_outcome(model, {{"size", "big"}}),
               has("low; the row:1: in \"size\", \"big\" is not a finite number"));
    CHECK_THAT(agreed_outcome(model, {{"size", HUGE_VAL}}),
               has("low; the row:1: in \"size\", \"inf\" is not a finite number"));
}

TEST_CASE("an estimate that overflows is unset, and only write_answer refuses it") {
    const Model model =
        fit_equation(read_table(frame_of(table("x,y / 1,10 / 2,20 / 3,30")), {.task = Task::regression}))
            .model();
    const Row row{{"x", 1e308}};
    const std::string warning = "; the row: left 1 row without an estimate, which would be too large to hold";
    CHECK_THAT(outcome_of([&](const Context& context) { return score_row(model, row, {}, context); }),
               has("far outside the training range") && has(warning));
    CHECK_FALSE(score_row(model, row).estimate.has_value());
    CHECK_FALSE(score(model, Frame{{"x", {}, {1e308}}}).at(0).estimate.has_value());
    std::ostringstream out;
    CHECK_THROWS_WITH(write_answer(out, model, row), has("too large to hold"));
}

TEST_CASE("write_answer takes a column that is left out as missing, and refuses any other name") {
    const Model model = fit_rules(read_table(frame_of(table("size,y / 1,low x3 / 9,high x2")))).model();
    const auto answer = [&](const Row& row) {
        return written_by([&](std::ostream& out) { write_answer(out, model, row); });
    };
    CHECK(answer({}) == "low\n");
    CHECK(answer({{"size", 9}}) == "high\n");
    CHECK_THROWS_WITH(answer({{"size", 9}, {"id", 1}}), has("the model has no column \"id\""));
    CHECK_THROWS_WITH(answer({{"size", "big"}}), has("needs a finite number"));
}

TEST_CASE("a row's boolean fits a column of words, of categories 0 and 1, or of numbers") {
    const auto answers = [](const std::string& rows, const TableOptions& options = {}) {
        const Model model = fit_rules(read_table(frame_of(table("x,y / " + rows)), options)).model();
        return score_row(model, {{"x", true}}).text + score_row(model, {{"x", false}}).text;
    };
    CHECK(answers("true,T / false,F / other,O x2") == "TF");
    CHECK(answers("TRUE,T / FALSE,F / other,O x2") == "TF");
    CHECK(answers("1,T / 0,F / 2,O x2", {.categorical = {"x"}}) == "TF");
    CHECK(answers("1,T / 0,F") == "TF");
}

TEST_CASE("a row's time point is a clock time") {
    using namespace std::chrono_literals;
    const Frame rows = frame_of(table("at,y / 2024-03-01 09:00,early / 2024-03-01 11:00,late x2"));
    const Model model = fit_rules(read_table(rows, {.dates = {"at"}})).model();
    const std::chrono::year_month_day day = 2024y / 3 / 1;
    CHECK(score_row(model, {{"at", day}}).text == "early");
    CHECK(score_row(model, {{"at", std::chrono::sys_days(day) + 9h + 1ms}}).text == "early");
    CHECK(score_row(model, {{"at", std::chrono::local_days(day) + 11h}}).text == "late");
    CHECK_THAT(written_by([&](std::ostream& out) {
                   write_answer(out, model, {{"at", std::chrono::sys_days(day) + 8h + 5min}}, {.why = true});
               }),
               has("early") && has("08:05"));
}

}  // namespace
}  // namespace id3::test

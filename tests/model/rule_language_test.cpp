#include <fmt/ranges.h>

#include <random>

#include "api/frames.hpp"
#include "support/catch.hpp"
#include "support/scratch.hpp"

namespace id3::test {
namespace {

const Frame& loans() {
    static const Frame frame{
        {.name = "debt ratio", .numbers = {10, 20, 30, 45, 45.5, NAN, 0, -1}},
        {.name = "job", .text = {"Sales", "Self", "Office", "Sales", "", "R&D (remote)", "Self", "5*"}},
        {.name = "owner", .numbers = {0, 1, 0, 1, 0, 1, 0, NAN}},
        {.name = "day",
         .text = {"2024-06-29", "2024-06-30", "2024-06-30 14:05:30", "2024-06-30 23:59:59", "2024-07-01", "",
                  "2024-01-06 03:00", "2025-01-01"}},
        {.name = "bad", .text = {"no", "no", "no", "yes", "yes", "yes", "no", "no"}}};
    return frame;
}

Model model_of_text(const std::string& text, const Frame& rows = loans(), const RefitOptions& options = {},
                    const Context& context = {}) {
    std::istringstream stream(text);
    Input rules(stream);
    rules.name = "p.txt";
    return model_from_string(refit(rules, rows, options, {}, context).model().to_string());
}

std::string as_text(const Model& model, Format format = Format::text) {
    return written_by([&](std::ostream& out) { show(out, model, {.format = format}); });
}

// A 1 for each of the loans that meets the condition.
std::string meeting(const std::string& condition) {
    std::string marks;
    for (const Answer& answer :
         score(model_of_text("IF " + condition + " THEN bad = yes\nOTHERWISE bad = no"), loans()))
        marks += answer.text == "yes" ? '1' : '0';
    return marks;
}

TEST_CASE("each condition takes the rows that it says, and a missing cell only if it says so") {
    const auto [condition, marks] = GENERATE(Catch::Generators::table<std::string, std::string>({
        {"debt ratio > 45", "00001000"},
        {"debt ratio >= 45", "00011000"},
        {"debt ratio<45", "11100011"},
        {"DEBT RATIO ≤ 45", "11110011"},
        {"45 <= debt ratio", "00011000"},
        {"debt ratio < 0", "00000001"},
        {"debt ratio = 45", "00010000"},
        {"debt ratio != 45", "11101011"},
        {"debt ratio IN {20, 0, 20}", "01000010"},
        {"debt ratio not in (20, 0)", "10111001"},
        {"10 < debt ratio <= 30", "01100000"},
        {"30 > debt ratio >= 10", "11000000"},
        {"(10 < debt ratio <= 30 OR debt ratio is missing)", "01100100"},
        {"debt ratio Is Not Missing aNd job IS MISSING", "00001000"},
        {"job = Sales", "10010000"},
        {"job == 'sales'", "10010000"},
        {"job = “Sales” or job = Self", "11010010"},
        {"job ≠ Sales", "01100111"},
        {"job <> Sales OR job is missing", "01101111"},
        {"job = R&D (remote)", "00000100"},
        {"job = 5*", "00000001"},
        {"job IN {Sales,\n  Office}  # a comment\n", "10110000"},
        {"job NOT IN {Sales, \"\\x53elf\"}", "00100101"},
        {"owner = 1*", "01010100"},
        {"NOT (job = Sales OR debt ratio < 20)", "01100000"},
        {"job = Self AND debt ratio > 5 OR owner = 0 AND debt ratio > 40", "01001000"},
        {"job = Self AND (debt ratio > 5 OR owner = 0) AND debt ratio < 40", "01000010"},
        {"day <= 2024-06-30", "11110010"},
        {"day < 2024-06-30", "10000010"},
        {"day = 2024-06-30", "01110000"},
        {"day > 2024-06-30 14:05", "00011001"},
        {"day >= 2024-06-30T14:05:30", "00111001"},
        {"weekday(day) = Sat", "10000010"},
        {"month(day) < Jun", "00000011"},
        {"(3 <= hour(day) <= 14 OR day is missing)", "00100110"},
    }));
    CAPTURE(condition);
    CHECK(meeting(condition) == marks);
}

TEST_CASE("a bound is shown as it was written, in the rules and in every export") {
    const Model model = model_of_text("IF 20 <= debt ratio < 45 THEN bad = yes\nIF owner = 1 THEN bad = yes");
    CHECK_THAT(as_text(model), has("IF 20 <= debt ratio < 45 THEN") && has("IF owner = 1 THEN"));
    CHECK_THAT(as_text(model, Format::json),
               has(R"("op": ">=", "value": 20,)") && has(R"("op": "<", "value": 45,)"));
    for (const Format format :
         {Format::rules, Format::svg, Format::sql, Format::c, Format::python, Format::markdown})
        CHECK_THAT(as_text(model, format), !has("19.999999") && !has("44.999999"));
    CHECK(measure_drift(model, loans()).figures().columns.at(0).bins.at(1).text == "20 <= debt ratio < 45");
    CHECK(rules_of(model).rules[0].conditions[0].op == Rule::Condition::Op::at_least);

    const Scratch scratch;
    scratch.write("rows.csv", table("debt ratio,owner / 19.999,0 / 20,0 / 44.999,0 / 45,0 / 45,1"));
    scratch.write("model.py", as_text(model, Format::python));
    scratch.write("model.sql", as_text(model, Format::sql));
    CHECK(scratch
              .shell(R"(python3 -c 'import csv, model
for row in csv.DictReader(open("rows.csv")): print(model.predict(row))')")
              .out == "no\nyes\nyes\nno\nyes\n");
    CHECK(scratch.shell("sqlite3 :memory: '.import --csv rows.csv data' '.read model.sql' | cut -d'|' -f3")
              .out == "no\nyes\nyes\nno\nyes\n");
}

TEST_CASE("printed rules can be read back, with their numbers, figures, stars and lists") {
    const Model model = model_of_text(
        "\xEF\xBB\xBF"
        "1       IF job IN list B  THEN bad = yes  (1/3)\r\n"
        "        missing: job in 1 row\r\n"
        "2  ELSE IF job = Office*  THEN bad = no   (100% of 1)\r\n"
        "3  OTHERWISE                   bad = ?\r\n* or any value that training never saw\r\n\r\n"
        "list A = {Sales, Office}\r\nlist B = list A with {Self} without {Office}\r\n");
    CHECK(rules_of(model).rules.at(0).conditions.at(0).values == std::vector<std::string>{"Sales", "Self"});
    CHECK(score_row(model, {{"job", "Pilot"}}).rule == 2U);
    CHECK(score_row(model, {{"job", "5*"}}).rule == 3U);
}

TEST_CASE("an error gives the file, the line, the column, what was expected and the nearest name") {
    const auto [text, error] = GENERATE(Catch::Generators::table<std::string, std::string>({
        {"# nothing",
         "p.txt:1:10: expected a rule, which starts with IF or OTHERWISE, but the text ends here"},
        {"WHEN job = Sales THEN bad = no",
         R"(p.txt:1:1: expected a rule, which starts with IF or OTHERWISE, but found "WHEN")"},
        {"\n\nIF job = Sales\nbad = no", R"(p.txt:4:1: expected AND, OR or THEN, but found "bad")"},
        {"IF job = é owner = 1 THEN bad = no", R"(p.txt:1:18: expected AND, OR or THEN, but found "=")"},
        {"IF owner 1 THEN bad = no", R"(p.txt:1:12: expected =, !=, <)"},
        {"IF owner > THEN bad = no", R"(p.txt:1:12: expected a value, but found "THEN")"},
        {"IF (owner > 0 THEN bad = no", "p.txt:1:15: expected AND, OR or \")\""},
        {"IF job IN {a, b\nTHEN bad = no", R"(p.txt:2:1: expected a comma or "}")"},
        {"IF job = \"Sales THEN bad = no", "p.txt:1:10: expected a closing \" before the end of the line"},
        {"IF job = Sales THEN bad =", "p.txt:1:26: expected an answer"},
        {"IF job = Sales THEN bad =\nOTHERWISE bad = no", "p.txt:1:26: expected an answer"},
        {"IF dept ratio > 1 THEN bad = no",
         R"(p.txt:1:4: the frame has no column "dept ratio"; did you mean "debt ratio"?)"},
        {"OTHERWISE baad = no", R"(p.txt:1:11: the frame has no column "baad"; did you mean "bad"?)"},
        {"OTHERWISE bad = yess", R"(p.txt:1:17: "bad" has no class "yess"; did you mean "yes"?)"},
        {"IF owner = 1 THEN bad = no\nELSE job = no", R"(p.txt:2:6: expected the target "bad")"},
        {"IF bad = no THEN bad = no", R"(p.txt:1:4: "bad" is the target)"},
        {"IF job > 3 THEN bad = no", "p.txt:1:4: \"job\" holds"},
        {"IF job > Sales THEN bad = no", "p.txt:1:4: \"job\" holds categories, which have no order"},
        {"IF debt ratio > 6,000 THEN bad = no", "p.txt:1:17: expected a plain number"},
        {"\nIF day > 3/1/24 THEN bad = no", "p.txt:2:10: expected a date such as 2024-06-30"},
        {"IF month(day) = Junn THEN bad = no", R"(has no value "Junn"; did you mean "Jun"?)"},
        {"IF job = ? THEN bad = no", "p.txt:1:10: \"?\" stands for a missing cell"},
        {"\nIF 41.25 < debt ratio <= 30 THEN bad = no",
         "p.txt:2:1: no row can meet all the conditions of this rule"},
        {"OTHERWISE bad = no\nIF owner = 1 THEN bad = yes", "p.txt:2:1: no row can reach this rule"},
        {"IF job IN list A THEN bad = no", "p.txt:1:16: no line defines list A"},
        {"OTHERWISE bad = n\xF6", "p.txt:1:18: this is not UTF-8"},
        {"LEAVES mean\nOTHERWISE debt ratio = high", "p.txt:2:24: expected a number, ? or a formula"},
        {"OTHERWISE debt ratio = 1 + 2 × owner - 3 × owner",
         "p.txt:1:1: the formula of this rule has a term twice"},
    }));
    CAPTURE(text);
    CHECK_THROWS_WITH(model_of_text(text), has(error));
}

TEST_CASE("a value that holds # or * or looks like a date is not taken for another") {
    const Frame rooms = frame_of(table("room,y / A,p / A #2,q / 5,p / 5*,q / 2024-01-01,q / B,p"));
    const Model model =
        model_of_text("IF room = A #2\nTHEN y = q\nIF room = 5* THEN y = q #comment\nELSE y = p", rooms);
    CHECK(assess(model, rooms).metrics().correct == 5U);
    const Model learned = fit_rules(read_table(rooms)).model();
    CHECK(assess(model_of_text(as_text(learned), rooms), rooms).metrics().correct == 6U);
    CHECK(read_table(frame_of(table("PQ #,y / 1,p / 2,q / 2,p")), {.where = "PQ # = 2"}).rows() == 2);
}

TEST_CASE("a column of declared categories stays one, though the rules name none of its numbers") {
    const std::string values = GENERATE("X9", "X7, X8, X9");
    const Model model = model_of_text("CATEGORICAL owner\nIF owner IN {" + values + "} THEN bad = yes");
    CHECK_THAT(as_text(model), has("CATEGORICAL owner"));
    CHECK(score_row(model_of_text(as_text(model)), {{"owner", "X9"}}).text == "yes");
}

TEST_CASE("a value that the rows lack draws a warning, and its rule still applies") {
    std::vector<Note> notes;
    const Model model = model_of_text("IF job IN {Slef, Pilot} THEN bad = yes", loans(), {},
                                      {.on_note = [&](const Note& note) {
                                          if (note.is_warning) notes.push_back(note);
                                      }});
    REQUIRE(notes.size() == 2);
    CHECK(notes[0].text == R"(p.txt:1:12: "job" has no value "Slef" in these rows; did you mean "Self"?)");
    CHECK(score_row(model, {{"job", "Pilot"}}).text == "yes");
    CHECK_THAT(as_text(model, Format::rules), has("(no rows)") && has("No training row reaches rule 1."));
}

TEST_CASE("a written amount or formula stays, and an open one is a mean or a fitted line") {
    Frame sales{{.name = "area"}, {.name = "zone"}, {.name = "price"}};
    for (int area = 1; area <= 90; ++area) {
        sales[0].numbers.push_back(area);
        sales[1].text.emplace_back(area % 3 == 0 ? "centre" : area % 3 == 1 ? "suburb" : "farm");
        sales[2].numbers.push_back(10 + (area % 3 == 0 ? 5 : 3) * area);
    }
    const std::string rules =
        "IF zone = farm THEN price = 7.5\nIF zone = suburb THEN price = 2 * area\n + 1 - 4 × [zone = "
        "farm]\nELSE price = ?";
    const auto estimate = [](const Model& model, double area, const char* zone) {
        return score_row(model, {{"area", area}, {"zone", zone}}).estimate.value();
    };
    const Model means = model_of_text(rules, sales);
    CHECK(estimate(means, 4, "farm") == 7.5);
    CHECK(estimate(means, 1e6, "suburb") == 2'000'001);
    CHECK(estimate(means, NAN, "suburb") == 92);  // the mean area is 45.5
    CHECK(estimate(means, 30, "centre") == 242.5);
    CHECK_THAT(estimate(model_of_text(rules, sales, {.leaves = Leaves::linear}), 30, "centre"),
               WithinAbs(160, 1));
    std::istringstream zero("ALWAYS price = 1 - 0 × area");
    CHECK_THAT(refit(zero, sales).model().to_string(), has(R"("coefficients": [0])"));
    CHECK(estimate(model_of_text("IMPUTE area = 3\n" + rules, sales), NAN, "suburb") == 7);
}

TEST_CASE("rules past a limit of size or nesting are refused") {
    const auto repeated = [](std::string_view part, std::size_t times) {
        return fmt::format("{}", fmt::join(std::vector(times, part), ""));
    };
    const auto nested = [&](std::size_t depth) {
        return repeated("(", depth) + "owner = 1" + repeated(")", depth);
    };
    CHECK(meeting(nested(32)) == "01010100");
    CHECK_THROWS_WITH(meeting(nested(100'000)), "p.txt:1:36: brackets may be nested 32 deep at most");
    CHECK_THROWS_WITH(meeting(repeated("(owner = 1 OR job = Self) AND ", 40) + "owner = 1"),
                      has("over the limit of 1,000 alternatives"));
    CHECK_THROWS_WITH(model_of_text(repeated("IF a=1 THEN y=1\n", 50'001)),
                      has("p.txt:50001:1: this is over the limit of 50,000 rules"));
    CHECK_THROWS_WITH(model_of_text(std::string((32 << 20) + 1, ' ')), has("over the limit of 32 MiB"));
}

// Names and values that look like each part of the language.
std::vector<std::string> awkward_words(std::mt19937& random) {
    std::vector<std::string> words{"and",
                                   "R and D",
                                   "this or that",
                                   "If",
                                   "then what",
                                   "ELSE",
                                   "otherwise",
                                   "not",
                                   "x not",
                                   "NOT (a)",
                                   "is missing",
                                   "what is",
                                   "Signed in",
                                   "in list B",
                                   "list A",
                                   "a,b",
                                   "{c}",
                                   "f(x)",
                                   "weekday(d)",
                                   ")",
                                   "a = b",
                                   "<=50K",
                                   ">50K",
                                   "wow!",
                                   "≠",
                                   "a ≤ b",
                                   "5*",
                                   "2 × 3",
                                   "a-b",
                                   "+1 day",
                                   "−",
                                   "[s]",
                                   "#1",
                                   "PQ #",
                                   "say \"hi\"",
                                   "'tis",
                                   "it's",
                                   "“q”",
                                   "back\\slash",
                                   "\\n",
                                   "two\nlines",
                                   "tab\there",
                                   "\x1b[0m",
                                   "a  b",
                                   "no\u00A0and\u00A0break",
                                   std::string{'\xE2', '\x80', '\xAE', 'r'},
                                   "é 中",
                                   "1st floor",
                                   "within 5",
                                   "Positive",
                                   "dates",
                                   "Q1?"};
    std::ranges::shuffle(words, random);
    return words;
}

// Its first columns are categories, of which one has numbers for values; then numbers, dates and the target.
Frame awkward_rows(unsigned seed, bool has_numeric_target, bool are_new) {
    std::mt19937 naming(seed);
    const std::vector<std::string> names = awkward_words(naming);
    const std::vector<std::string> values = awkward_words(naming);
    std::mt19937 random(seed + (are_new ? 1000 : 0));
    const auto below = [&](unsigned limit) { return static_cast<unsigned>(random() % limit); };
    Frame frame;
    for (std::size_t column = 0; column < 7; ++column) frame.push_back({names[column]});
    for (int row = 0; row < 200; ++row) {
        const std::array draws{below(are_new ? 7 : 5),
                               below(are_new ? 9 : 7),
                               below(are_new ? 5 : 3),
                               below(40),
                               below(2),
                               below(300)};
        const auto is_missing = [&](unsigned column) {
            return below(100) < (are_new ? 20 : column % 2 * 15);
        };
        frame[0].text.push_back(is_missing(0) ? "" : values[draws[0]]);
        frame[1].text.push_back(is_missing(1) ? "" : values[10 + draws[1]]);
        frame[2].text.push_back(is_missing(2) ? "" : std::to_string(draws[2]));
        frame[3].numbers.push_back(is_missing(3) ? NAN : (draws[3] - 20.0 + (are_new ? 0.5 : 0)) * 1e-7 / 3);
        frame[4].numbers.push_back(is_missing(4) ? std::nan("") : draws[4]);
        frame[5].text.push_back(is_missing(5)
                                    ? ""
                                    : fmt::format("2024-{:02}-{:02} {:02}:{:02}:00", draws[5] / 28 + 1,
                                                  draws[5] % 28 + 1, draws[5] % 24, below(60)));
        const unsigned signal = draws[0] % 2 + draws[1] % 3 + draws[2] + draws[3] / 10 + draws[4] +
                                draws[5] / 100 + draws[5] % 24 / 12 + below(2);
        has_numeric_target ? frame[6].numbers.push_back(signal * (1.5 + draws[4]))
                           : frame[6].text.push_back(values[20 + signal / 3 % 3]);
    }
    return frame;
}

TEST_CASE("any model, written as text and refitted on its rows, gives the same answer on every row") {
    const unsigned seed = GENERATE(range(1U, 1 + seeds(12)));
    const std::size_t kind = GENERATE(range(0U, 9U));
    RuleOptions options =
        std::array<RuleOptions, 9>{
            {{},
             {{.splits = Splits::binary}},
             {{.automatic = true, .pruning = Pruning::none, .max_depth = 4}},
             {{.max_rules = 5, .rule_list = true}},
             {{.pruning = Pruning::none, .max_depth = 3}},
             {.train = {.max_depth = 3}, .balanced_costs = true},
             {{.leaves = Leaves::mean}},
             {{.splits = Splits::binary, .max_depth = 4, .leaves = Leaves::mean}},
             {{.pruning = Pruning::pessimistic, .max_depth = 2, .leaves = Leaves::linear}}}}
            .at(kind);
    const Frame rows = awkward_rows(seed, options.train.leaves.has_value(), false);
    if (kind == 4) options.positive = rows.back().text.front();
    const TableOptions reading{.categorical = {rows[2].name}, .dates = {rows[5].name}};
    const Model learned = fit_rules(read_table(rows, table_options_for(options, reading)), options).model();
    const std::string text = as_text(learned);
    CAPTURE(seed, kind, text);

    // The text alone must do, without the options by which the table was read.
    const Model written = model_of_text(text, rows);
    for (const Frame& tried : {rows, awkward_rows(seed, options.train.leaves.has_value(), true)}) {
        const auto answers_of = [&](const Model& model) {
            std::vector<std::pair<std::string, std::optional<double>>> found;
            for (const Answer& answer : score(model, tried))
                found.emplace_back(answer.text, answer.probability);
            return found;
        };
        CHECK(answers_of(written) == answers_of(learned));
    }
}

}  // namespace
}  // namespace id3::test

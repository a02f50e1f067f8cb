#include <fmt/format.h>

#include <random>

#include "api/arrow_streams.hpp"
#include "api/frames.hpp"
#include "support/catch.hpp"
#include "support/scratch.hpp"

namespace id3::test {
namespace {

using Labels = std::vector<std::string>;
constexpr std::nullopt_t null = std::nullopt;

Model tree_from(const Input& input, const TableOptions& options = {}) {
    return fit_rules(read_table(input, options)).model();
}

Labels answer_texts(const std::vector<Answer>& answers) {
    Labels texts;
    for (const Answer& answer : answers) texts.push_back(answer.text);
    return texts;
}

// The column's cells as a scored file shows them, one after the other.
std::string arrow_cells(const TestArray& column) {
    static const Model constant = tree_from(Frame{{"y", {"a"}}});
    Producer producer({record_batch({column})});
    std::istringstream lines(
        written_by([&](std::ostream& out) { write_scored(out, constant, producer.input()); }));
    CHECK(producer.unreleased == 0);
    std::string cells;
    std::string line;
    std::getline(lines, line);
    while (std::getline(lines, line)) cells += (cells.empty() ? "" : " | ") + line.substr(0, line.find(','));
    return cells;
}

template <typename Integer>
std::string extremes_of(const std::string& format) {
    using Limits = std::numeric_limits<Integer>;
    return arrow_cells(primitives<Integer>("x", format, {Limits::min(), null, Limits::max()}));
}

TEST_CASE("Arrow's integers and floats of every width are read") {
    CHECK(extremes_of<std::int8_t>("c") == "-128 | ? | 127");
    CHECK(extremes_of<std::uint8_t>("C") == "0 | ? | 255");
    CHECK(extremes_of<std::int16_t>("s") == "-32768 | ? | 32767");
    CHECK(extremes_of<std::uint16_t>("S") == "0 | ? | 65535");
    CHECK(extremes_of<std::int32_t>("i") == "-2147483648 | ? | 2147483647");
    CHECK(extremes_of<std::uint32_t>("I") == "0 | ? | 4294967295");
    CHECK(extremes_of<std::int64_t>("l") == "-9223372036854775808 | ? | 9223372036854775807");
    CHECK(extremes_of<std::uint64_t>("L") == "0 | ? | 18446744073709551615");
    CHECK(arrow_cells(primitives<double>("x", "g", {0.1, -0.0, NAN, -HUGE_VAL})) == "0.1 | 0 | ? | -inf");
    CHECK(arrow_cells(primitives<float>("x", "f", {1.1F, null})) == "1.1 | ?");
    CHECK(
        arrow_cells(primitives<std::uint16_t>("x", "e", {0x3C00, 0xC100, 0x7BFF, 0x0001, 0x7C00, 0x7E00})) ==
        "1 | -2.5 | 65504 | 5.960464477539063e-08 | inf | ?");
}

TEST_CASE("Arrow's decimals are the numbers that their digits spell") {
    using Wide = std::array<std::int64_t, 2>;
    using Widest = std::array<std::int64_t, 4>;
    CHECK(arrow_cells(primitives<std::int32_t>("x", "d:9,2,32", {1999, -5, null})) == "19.99 | -0.05 | ?");
    CHECK(arrow_cells(primitives<std::int64_t>("x", "d:9,-3,64", {12})) == "12000");
    CHECK(arrow_cells(primitives<Wide>("x", "d:38,18", {Wide{1'100'000'000'000'000'000, 0}, Wide{-3, -1}})) ==
          "1.1 | -3e-18");
    CHECK(arrow_cells(primitives<Wide>("x", "d:38,0", {Wide{1, 1}})) == "18446744073709551617");
    CHECK(
        arrow_cells(primitives<Widest>("x", "d:76,1,256", {Widest{-25, -1, -1, -1}, Widest{0, 0, 10, 0}})) ==
        "-2.5 | 3.402823669209385e+38");
    // -12345678 * 10^47
    CHECK(arrow_cells(primitives<Widest>(
              "x", "d:70,50,256",
              {Widest{-4430134658449014784, -3674611966183059718, -3628068686517750, -1}})) == "-12345.678");
}

TEST_CASE("Arrow's dates and timestamps are written to the second, with any zone's offset") {
    const auto time = [](const std::string& format, std::int64_t ticks) {
        return arrow_cells(primitives<std::int64_t>("x", format, {ticks}));
    };
    CHECK(arrow_cells(primitives<std::int32_t>("x", "tdD", {19783, -1, null, 2'147'483'647})) ==
          "2024-03-01 | 1969-12-31 | ? | inf");
    CHECK(time("tdm", 1'709'251'200'000) == "2024-03-01");
    CHECK(time("tss:", 1'709'301'907) == "2024-03-01 14:05:07");
    CHECK(time("tsm:UTC", -1) == "1969-12-31 23:59:59+00:00");
    CHECK(time("tsu:+05:30", 1'709'301'907'999'999) == "2024-03-01 19:35:07+05:30");
    CHECK(time("tsn:-08:00", 1'709'301'907'000'000'000) == "2024-03-01 06:05:07-08:00");
    CHECK(time("tss:Europe/Paris", 1'719'835'200) == "2024-07-01 14:00:00+02:00");
}

TEST_CASE("Arrow's strings, booleans, nulls and dictionaries are read from any offset") {
    for (const std::string format : {"u", "U", "vu"}) {
        const TestArray array =
            strings("x", {"skipped", "a", null, "exactly 12 b", "more than twelve", ""}, format);
        CHECK(arrow_cells(array.slice(1, 5)) == "a | ? | exactly 12 b | more than twelve | ?");
    }
    const TestArray flags = booleans("x", {true, true, true, true, true, true, true, false, null, true});
    CHECK(arrow_cells(flags.slice(7, 3)) == "false | ? | true");
    CHECK(arrow_cells({"x", "n", 2}) == "? | ?");
    const TestArray indexes = primitives<std::int8_t>("x", "c", {0, 2, null, 1, 0});
    CHECK(arrow_cells(encoded(indexes, strings("", {"z", "a", null, "b"}).slice(1, 3)).slice(1, 4)) ==
          "b | ? | ? | a");
    CHECK(arrow_cells(encoded(indexes, primitives<double>("", "g", {0.5, 7, 9}))) == "0.5 | 9 | ? | 7 | 0.5");
}

TEST_CASE("the columns of an Arrow stream keep their own types") {
    Producer producer(
        {record_batch({strings("code", {"01", "1", "01", "2"}),
                       encoded(primitives<std::int32_t>("grade", "i", {0, 1, 1, 0}),
                               primitives<std::int64_t>("", "l", {10, 9})),
                       booleans("flag", {true, false, null, true}),
                       primitives<std::int32_t>("day", "tdD", {0, 1, 2, null}),
                       primitives<std::int64_t>("account", "l", {9007199254740993, 9007199254740992, 1, 1}),
                       {"nothing", "n", 4},
                       strings("y", {"1.0", "1", "1.0", "1"})})});
    const Table data = read_table(producer.input());
    CHECK(producer.unreleased == 0);
    CHECK(data.schema() == TableSchema{{{"code", ColumnType::category, {"01", "1", "2"}},
                                        {"grade", ColumnType::category, {"9", "10"}},
                                        {"flag", ColumnType::category, {"false", "true"}},
                                        {"day", ColumnType::timestamp},
                                        {"account", ColumnType::number}},
                                       {"y", ColumnType::category, {"1"}},
                                       {"nothing"}});
    REQUIRE(data.notes().size() == 3);
    CHECK(data.notes().front().text == "the Arrow stream: left out \"nothing\", with no values");

    const TableSchema declared =
        read_table(producer.input(), {.categorical = {"day", "account"}, .numeric = {"code", "flag"}})
            .schema();
    CHECK(declared.columns[0].type == ColumnType::number);
    CHECK(declared.columns[2].type == ColumnType::number);
    CHECK(declared.columns[3].categories == Labels{"1970-01-01", "1970-01-02", "1970-01-03"});
    CHECK(declared.columns[4].categories == Labels{"1", "9007199254740992", "9007199254740993"});
}

TEST_CASE("rows are numbered through all the batches, each of which may have its own dictionary") {
    const Model model = tree_from(Frame{{"x", {"p", "q", "q"}}, {"y", {"P", "Q", "Q"}}});
    const auto batch = [](const Nullable<std::string>& values) {
        return record_batch({encoded(primitives<std::uint8_t>("x", "C", {0, 1, 0}), strings("", values))});
    };
    Producer producer({batch({"p", "q"}), batch({"p", "q"}).slice(0, 0), batch({"q", "p"}).slice(1, 2)});
    const std::vector<Answer> answers = score(model, producer.input());
    CHECK(answer_texts(answers) == Labels{"P", "Q", "P", "P", "Q"});
    for (std::size_t row = 0; row < answers.size(); ++row) CHECK(answers[row].line == row + 1);
}

TEST_CASE("the first rows of an Arrow stream show the order of its dates, as those of a file do") {
    const Model model = tree_from(Frame{{"day", {"2024-03-04", "2024-04-03"}}, {"y", {"march", "april"}}},
                                  {.dates = {"day"}});
    const auto answers_with = [&](const std::string& clear_date) {
        Producer producer({record_batch({strings("day", {"04/03/2024", "03/04/2024"})}),
                           record_batch({strings("day", {clear_date})})});
        return answer_texts(score(model, producer.input()));
    };
    CHECK(answers_with("25/04/2024") == Labels{"march", "april", "april"});
    CHECK(answers_with("04/25/2024") == Labels{"april", "march", "april"});
}

TEST_CASE("an unsupported Arrow type is an error only where its column is needed") {
    const TestArray x = strings("x", {"p", "q"});
    const TestArray y = strings("y", {"a", "b"});
    Producer producer({record_batch({x, {"tags", "+l", 2}, y})});
    const std::string message =
        R"(the Arrow stream: "tags" has the Arrow format "+l", which is not a number)";
    CHECK_THROWS_WITH(read_table(producer.input()), has(message));

    CHECK_THROWS_WITH(read_table(producer.input(), {.frequency = "tags"}), has(message));
    const Model model = tree_from(producer.input(), {.ignore = {"tags"}});
    CHECK(assess(model, producer.input()).metrics().accuracy == 1.0);
    CHECK(written_by([&](std::ostream& out) { write_scored(out, model, producer.input()); }) ==
          "x,tags,y,predicted,confidence,rule\np,,a,a,1,1\nq,,b,b,1,2\n");
    CHECK_THROWS_WITH(score(tree_from(Frame{{"tags", {"p", "q"}}, {"y", {"a", "b"}}}), producer.input()),
                      has(message));
    CHECK(producer.unreleased == 0);

    Producer zoned({record_batch({primitives<std::int64_t>("at", "tss:Mars/Olympus", {1, 2}), y})});
    CHECK_THROWS_WITH(read_table(zoned.input()), has(R"("at" has the time zone "Mars/Olympus")"));
}

TEST_CASE("an Arrow stream is released once whatever goes wrong, and its own error is reported") {
    const TestArray y = strings("y", {"a", "b"});
    const TestArray good = record_batch({strings("x", {"p", "q"}), y});
    Producer producer({good, good});
    const Model model = tree_from(producer.input());
    for (const std::size_t call : {0, 1, 2, 3}) {
        producer.failing_call = call;
        CHECK_THROWS_WITH(read_table(producer.input()),
                          "the Arrow stream: cannot read it: the disk is on fire");
        CHECK_THROWS_WITH(score(model, producer.input()), has("the disk is on fire"));
        CHECK(producer.unreleased == 0);
    }
    producer.error = nullptr;
    CHECK_THROWS_WITH(score(model, producer.input()), has("Input/output error"));
    producer.failing_call.reset();
    CHECK_THROWS_WITH(read_table(producer.input(), {.target = "z"}), has("no column \"z\""));
    CHECK_THROWS_WITH(read_model(producer.input()), has("needs a file or a stream"));
    const Input once = producer.input();
    CHECK(score(model, once).size() == 4);
    CHECK(producer.unreleased == 0);
    CHECK_THROWS_WITH(score(model, once), has("has been read or released already"));

    const auto refuses = [&](const std::vector<TestArray>& batches, const std::string& message) {
        Producer faulty(batches);
        CHECK_THROWS_WITH(read_table(faulty.input()), has(message));
        CHECK_THROWS_WITH(assess(model, faulty.input()), has(message));
        CHECK(faulty.unreleased == 0);
    };
    refuses({y}, "a table needs record batches");
    refuses({record_batch({y, y})}, "two columns called \"y\"");
    refuses({good, record_batch({y})}, "does not match its schema");
    refuses({good, good.slice(1, 2)}, "does not match its schema");
    refuses({good, record_batch({strings("x", {"p", "caf\xE9"}), y})},
            "the Arrow stream:4: in \"x\", this is not UTF-8");
    refuses({record_batch({encoded(primitives<std::int8_t>("x", "c", {0, 2}), y), y})},
            "outside its dictionary");
}

TEST_CASE("scoring and evaluating hold a few Arrow batches at a time") {
    const TestArray batch = record_batch(
        {strings("x", Nullable<std::string>(60, "p")), strings("y", Nullable<std::string>(60, "a"))});
    Producer producer(std::vector(200, batch));
    const Model model = tree_from(Frame{{"x", {"p", "q"}}, {"y", {"a", "b"}}});
    CHECK(assess(model, producer.input()).metrics().rows == 12'000);
    CHECK(score(model, producer.input()).size() == 12'000);
    CHECK(producer.most_unreleased <= 4);
}

TEST_CASE("test rows, rows for pruning and costs may be Arrow streams") {
    const Table data = read_table(frame_of(table("x,y / p,a x4 / q,b x2 / q,a")));
    Producer others({record_batch({strings("x", {"p", "q"}), strings("y", {"a", "a"})})});
    CHECK(fit_rules(data, {}, {.test = others.input()}).test().value().accuracy == 0.5);
    CHECK(
        rules_of(fit_rules(data, {.train = {.pruning = Pruning::reduced_error}, .validation = others.input()})
                     .model())
            .rules.size() == 1);
    Producer costs({record_batch(
        {strings("actual", {"a"}), strings("predicted", {"b"}), primitives<float>("cost", "f", {5.5F})})});
    CHECK(rules_of(fit_rules(data, {.costs_file = costs.input()}).model()).costs.at(0).cost == 5.5);
    CHECK(others.unreleased + costs.unreleased == 0);
}

// One random table in each form.
struct TableForms {
    std::string csv = "x,count,place,flag,at,n,y\n";
    Frame frame{{"x"}, {"count"}, {"place"}, {"flag"}, {"at"}, {"n"}, {"y"}};
    std::vector<TestArray> batches{};

    // To the file and the frame. A missing cell is empty.
    void add_cell(std::size_t column, const std::string& text) {
        csv += text + (column + 1 == frame.size() ? "\n" : ",");
        Series& series = frame[column];
        if (series.name == "place" || series.name == "flag" || series.name == "at")
            return series.text.push_back(text);
        series.numbers.push_back(text.empty() ? NAN : std::stod(text));
    }
};

TableForms random_forms(unsigned seed, Task task) {
    std::mt19937 random(seed);
    const auto below = [&](unsigned limit) { return static_cast<int>(random() % limit); };
    const Labels places{"north", " south ", "Zu\u0308rich", "a name of over twelve bytes", "?"};
    TableForms forms;
    Nullable<double> xs;
    Nullable<std::int16_t> counts;
    Nullable<std::string> names;
    Nullable<bool> flags;
    Nullable<std::int64_t> times;
    Nullable<std::uint8_t> copies;
    Nullable<double> ys;
    // Every fourth table is long enough for several batches of each source.
    const int rows = seed % 4 == 3 ? 25'000 : 40 + below(300);
    for (int row = 0; row < rows; ++row) {
        std::size_t column = 0;
        const auto add = [&](auto& cells, const auto& value, const std::string& text,
                             bool may_be_missing = true) {
            const bool is_missing = may_be_missing && below(15) == 0;
            cells.emplace_back();
            if (!is_missing) cells.back().emplace(value);
            forms.add_cell(column++, is_missing ? "" : text);
        };
        const double x = (below(20'000) - 5'000) / 7.0;
        const int count = below(9) == 0 ? -999 : below(40);
        const int place = below(5);
        const bool flag = below(2) == 0;
        const int day = below(28);
        const int hour = below(24);
        const int n = below(4);
        const int signal =
            (x > 900 ? 1 : 0) + (place == 1 ? 1 : 0) + (flag && hour > 11 ? 1 : 0) + (below(8) == 0 ? 1 : 0);
        const double y = task == Task::regression ? signal + (x / 512) : signal;
        add(xs, x, fmt::format("{}", x));
        add(counts, count, std::to_string(count));
        add(names, places[place], places[place]);
        add(flags, flag, flag ? "true" : "false");
        add(times, (1'709'251'200 + (86'400 * day) + (3'600 * (hour - 2)) + 60) * std::int64_t{1000},
            fmt::format("2024-03-{:02} {:02}:01:00", day + 1, hour));
        add(copies, n, std::to_string(n), false);
        add(ys, y, fmt::format("{}", y));
    }
    const TestArray whole = record_batch({primitives("x", "g", xs), primitives("count", "s", counts),
                                          strings("place", names, Labels{"u", "U", "vu"}[seed % 3]),
                                          booleans("flag", flags), primitives("at", "tsm:+02:00", times),
                                          primitives("n", "C", copies), primitives("y", "g", ys)});
    for (int first = 0; first < rows; first += static_cast<int>(forms.batches.back().length))
        forms.batches.push_back(
            whole.slice(first, std::min(rows - first, below(static_cast<unsigned>(rows) / 2))));
    return forms;
}

TEST_CASE("a file, a frame and an Arrow stream give the same model, answers and metrics") {
    for (unsigned seed = 0; seed < seeds(16); ++seed) {
        INFO("seed " << seed);
        const Task task = seed % 3 == 1 ? Task::regression : Task::classification;
        const TableForms forms = random_forms(seed, task);
        TableOptions options{.dates = {"at"}, .if_measured = IfMeasured::take_numbers};
        if (seed % 2 == 0) options.task = task;
        if (seed % 5 < 2) (seed % 5 == 0 ? options.frequency : options.weight) = "n";
        if (seed % 7 == 2) options.categorical = {"count"};

        const auto results = [&](const std::function<Input()>& make_input, std::size_t header_lines) {
            const auto input = [&] {
                Input made = make_input();
                if (seed % 2 == 1) made.csv.missing = {"-999"};
                return made;
            };
            const auto leaves = task == Task::regression ? Leaves::mean : Leaves::label;
            const Model model =
                fit_rules(read_table(input(), options), {{.max_depth = 5, .leaves = leaves}}).model();
            const Metrics metrics = assess(model, input()).metrics();
            std::string answers;
            for (const Answer& answer : score(model, input()))
                answers += fmt::format("{} {} {}\n", answer.line - header_lines, answer.text,
                                       answer.rule.value_or(0));
            return Labels{model.to_string(), answers,
                          fmt::format("{} {} {}", metrics.rows, metrics.accuracy.value_or(0),
                                      metrics.rmse.value_or(0))};
        };
        const Scratch scratch;
        Producer producer(forms.batches);
        const Labels of_file = results([&] { return Input(scratch.write("rows.csv", forms.csv)); }, 1);
        const Labels of_frame = results([&] { return Input(forms.frame); }, 0);
        Labels of_arrow = results([&] { return producer.input(); }, 0);
        // Only the stream has a time zone for the model to keep.
        const std::string zone = R"(, "time_zone": "+02:00")";
        REQUIRE_THAT(of_arrow[0], has(zone));
        of_arrow[0].erase(of_arrow[0].find(zone), zone.size());
        for (const Labels& other : {of_frame, of_arrow}) {
            CHECK(other[0] == of_file[0]);
            CHECK((other[1] == of_file[1]));
            CHECK(other[2] == of_file[2]);
        }
        CHECK(producer.unreleased == 0);
    }
}

}  // namespace
}  // namespace id3::test

#include <tbb/global_control.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <fstream>
#include <future>

#include "api/frames.hpp"
#include "support/catch.hpp"
#include "support/scratch.hpp"
#include "support/tables.hpp"

namespace id3::test {
namespace {

Table penguins(const Context& context = {}) {
    return read_table(source_path("data/penguins_train.csv"), {}, context);
}

TEST_CASE("messages name options as fields, or as flags if asked, and leave a user's text alone") {
    const std::string csv = table("A title / --ignore,y / p,a / q,b / r,a / s,b / t,a");
    const auto messages = [&](OptionNames names) {
        std::string told;
        const Context context{.on_note = [&](const Note& note) { told += note.text + '\n'; },
                              .option_names = names};
        std::istringstream stream(csv);
        try {
            fit_rules(read_table(stream, {}, context), {.positive = "\x01--auto\x02"}, {}, context);
        } catch (const Error& error) {
            told += error.what();
        }
        return told;
    };
    const auto quotes_the_class = has(R"(has no class "\x01--auto\x02")");
    CHECK_THAT(messages(OptionNames::fields),
               has("; CsvOptions::skip sets that") && has("\nRuleOptions::positive: ") && quotes_the_class);
    CHECK_THAT(messages(OptionNames::flags),
               has("; --skip N sets that") && has("\n--positive: ") && quotes_the_class);
    CHECK_THAT(messages(OptionNames::keywords),
               has("; skip=N sets that") && has("\npositive=: ") && quotes_the_class);
}

TEST_CASE("a note and an error give their topic and their options as fields") {
    std::vector<Note> notes;
    const Context context{.on_note = [&](const Note& note) { notes.push_back(note); },
                          .option_names = OptionNames::flags};
    std::string csv = "mail,x,y";
    for (int row = 0; row < 200; ++row)
        csv += "\nuser" + std::to_string(row) + (row % 2 == 0 ? "@a.org,p,a" : "@a.org,q,b");
    std::istringstream stream(csv);
    const Table mails = read_table(stream, {}, context);
    REQUIRE(notes.size() == 1);
    CHECK(notes.front().code == Note::Code::column_left_out);
    CHECK(notes.front().column == "mail");
    CHECK(notes.front().options == std::vector<std::string>{"--categorical"});

    std::vector<std::string> options;
    try {
        fit_rules(mails, {}, {.holdout = 0.5, .test = Input("other.csv")});
    } catch (const Error& error) {
        options = error.options();
    }
    CHECK(options == std::vector<std::string>{"Checks::holdout", "Checks::test"});
}

TEST_CASE("a stop token ends a call, before it starts or in the stage that it is in") {
    const std::stop_source source;
    std::vector<std::string> stages;
    const Context context{.on_progress =
                              [&](const Progress& progress) {
                                  stages.emplace_back(progress.stage);
                                  source.request_stop();
                              },
                          .stop = source.get_token()};
    const auto outcome = [&]() -> std::optional<Error::Kind> {
        try {
            fit_rules(penguins(), {{.automatic = true}}, {.folds = 3}, context);
        } catch (const Error& error) {
            return error.kind();
        }
        return std::nullopt;
    };
    CHECK(outcome() == Error::Kind::stopped);
    CHECK(std::exchange(stages, {}) == std::vector<std::string>{"preparing"});
    CHECK(outcome() == Error::Kind::stopped);
    CHECK(stages.empty());
}

TEST_CASE("a request to stop in any stage of any learner gives no model, and no later note") {
    const auto [name, options] = GENERATE(Catch::Generators::table<const char*, RuleOptions>(
        {{"sex", {{.automatic = true}}},
         {"sex", {{.pruning = Pruning::cost_complexity}}},
         {"species", {{.rule_list = true}}},
         {"sex", {.train = {.points = true}, .positive = "male"}},
         {"body_mass_g", {{.max_rules = 3, .leaves = Leaves::linear}}}}));
    const Table rows =
        read_table(source_path("data/penguins_test.csv"), table_options_for(options, {.target = name}));
    // Whether the call had that many stages.
    const auto stop_in_stage = [&, own = options](int last) {
        const std::stop_source source;
        int stages = 0;
        std::atomic<int> late_notes = 0;
        const Context context{.on_note = [&](const Note&) { late_notes += source.stop_requested() ? 1 : 0; },
                              .on_progress =
                                  [&](const Progress& progress) {
                                      if (progress.percent.value_or(0) == 0 && ++stages == last)
                                          source.request_stop();
                                  },
                              .stop = source.get_token()};
        try {
            fit_rules(rows, own, {.folds = 2}, context);
            CHECK_FALSE(source.stop_requested());
        } catch (const Error& error) {
            CHECK(error.kind() == Error::Kind::stopped);
        }
        CHECK(late_notes == 0);
        return source.stop_requested();
    };
    int stage = 1;
    while (stop_in_stage(stage)) ++stage;
    CHECK(stage > 3);
}

TEST_CASE("every way in words its errors for a program") {
    const Model tree = fit_rules(penguins(), {{.max_depth = 1}}).model();
    const std::string path = source_path("data/penguins_test.csv");
    std::ostringstream out;
    CHECK_THROWS_WITH(
        read_table(path, {.ignore = {"species"}}),
        "TableOptions::ignore: \"species\" is the target; name another target with TableOptions::target");
    CHECK_THROWS_WITH(fit_rules(penguins(), {{.max_rules = 0}}).model(),
                      "TrainOptions::max_rules must be at least 1");
    CHECK_THROWS_WITH(validate_rules({}, {.holdout = 25}),
                      "Checks::holdout needs a share above 0 and below 1, not 25");
    CHECK_THROWS_WITH(validate_rules({.costs = {{"a", {}, -1}}}),
                      has("RuleOptions::costs a=-1: a cost must be"));
    CHECK_THROWS_WITH(validate_equation({}, {.folds = 1}), "Checks::folds needs at least 2 folds");
    CHECK_THROWS_WITH(assess(tree, path, {.weight = "w"}), has("AssessOptions::weight: "));
    CHECK_THROWS_WITH(show(out, tree, {.typed = true}), "RenderOptions::typed applies only to Format::sql");
    CHECK_THROWS_WITH(read_model(path), has("make one with: Model::save"));
    CHECK_THROWS_WITH(write_plot(out, fit_rules(penguins())), has("Format::svg"));
    std::istringstream old_workbook("\xD0\xCF\x11\xE0");
    CHECK_THROWS_WITH(read_table(old_workbook), has("(.xls)") && !has("| id3"));
    CHECK_THROWS_WITH(penguins({.threads = 0}), "Context::threads must be at least 1");
}

TEST_CASE("progress rises within each stage, and a handler that throws ends the call") {
    const RuleOptions options{{.max_rules = 3}};
    std::vector<Progress> seen;
    fit_rules(penguins(), options, {.folds = 4},
              {.on_progress = [&](const Progress& now) { seen.push_back(now); }});
    CHECK(seen.front().stage == "preparing");
    CHECK((seen.back().stage == "cross-validating" && seen.back().percent == 100));
    for (std::size_t i = 1; i < seen.size(); ++i)
        CHECK((seen[i].percent.value_or(0) == 0 || seen[i].percent > seen[i - 1].percent));

    struct Stop {};
    for (const std::string_view stage : {"tuning", "growing", "cross-validating"}) {
        bool is_handed_over = false;
        const Checks checks{.folds = 4, .on_fitted = [&](const Fit&) { is_handed_over = true; }};
        std::string_view last;
        const auto stop = [&](const Progress& now) {
            last = now.stage;
            if (now.stage == stage && now.percent > 0) throw Stop();
        };
        CHECK_THROWS_AS(fit_rules(penguins(), options, checks, {.on_progress = stop}), Stop);
        CHECK(is_handed_over == (stage == "cross-validating"));
        CHECK(last == stage);
    }
}

TEST_CASE("calls with different threads run side by side, give the same bytes, and set nothing global") {
    using Control = tbb::global_control;
    const Control more_than_the_cores(Control::max_allowed_parallelism, 5);
    const Frame frame = frame_of(random_csv(1, {.rows = 20'000, .missing_percent = 0}));
    const auto trained_on = [&](std::size_t threads) {
        std::pair<std::size_t, std::size_t> own_and_global;
        const auto look = [&](const Progress&) {
            own_and_global = {tbb::this_task_arena::max_concurrency(),
                              Control::active_value(Control::max_allowed_parallelism)};
        };
        const Context context{.threads = threads, .on_progress = look};
        const Fit fit = fit_rules(read_table(frame, {}, context), {{.max_depth = 4}}, {}, context);
        return std::pair(own_and_global, fit.model().to_string());
    };
    auto on_one = std::async(std::launch::async, trained_on, 1);
    const auto [limits, model] = trained_on(100);
    const auto [limits_of_one, model_of_one] = on_one.get();
    CHECK(limits == std::pair<std::size_t, std::size_t>(5, 5));
    CHECK(limits_of_one == std::pair<std::size_t, std::size_t>(1, 5));
    CHECK(model == model_of_one);
}

TEST_CASE("every kind of model and its report are the same bytes on 1, 2 and 7 threads", "[repeats]") {
    const tbb::global_control more_than_the_cores(tbb::global_control::max_allowed_parallelism, 7);
    const std::string large = random_csv(3, {.rows = 60'000, .numbers = 9'000, .missing_percent = 2});
    const std::string small = random_csv(3, {.rows = 200});
    const std::vector<std::tuple<std::string, RuleOptions, Checks>> jobs{
        {large, {{.max_depth = 6}}, {}},
        {large, {.train = {.max_depth = 4}, .costs = {{"k1", {}, 3}}}, {.holdout = 0.1}},
        {with_numeric_target(large), {{.max_depth = 4, .leaves = Leaves::mean}}, {}},
        {with_numeric_target(small), {{.leaves = Leaves::linear}}, {.folds = 3}},
        {small, {{.automatic = true}}, {.folds = 2}},
        {small, {{.rule_list = true}}, {}}};
    for (const auto& job : jobs) {
        const auto result = [&job](std::size_t threads) {
            const auto& [csv, options, checks] = job;
            const Context context{threads};
            std::istringstream rows(csv);
            const Fit fit =
                fit_rules(read_table(rows, table_options_for(options), context), options, checks, context);
            return fit.model().to_string() +
                   written_by([&](std::ostream& out) { write_report(out, fit, ReportStyle::json); });
        };
        const std::string expected = result(1);
        CHECK(result(2) == expected);
        CHECK(result(7) == expected);
    }
}

TEST_CASE("a call runs to its end in a task whose group is cancelled") {
    const std::string expected = fit_rules(penguins()).model().to_string();
    std::string model;
    tbb::task_group group;
    group.run_and_wait([&] {
        group.cancel();
        model = fit_rules(penguins()).model().to_string();
    });
    CHECK(model == expected);
}

TEST_CASE(
    "a page holds the notes of its run though no handler listened, and the model comes before the checks") {
    std::istringstream stream(table("A title / x,y / p,a x3 / q,b x3"));
    const Table rows = read_table(stream);
    std::optional<Fit> early;
    const Checks checks{.test = frame_of("z\n1\n"), .on_fitted = [&](const Fit& fit) { early = fit; }};
    CHECK_THROWS_WITH(fit_rules(rows, {}, checks), has("there is no column"));
    CHECK_FALSE(early.value().test().has_value());
    const std::string page = written_by([&](std::ostream& out) {
        write_report(out, early.value(), ReportStyle::markdown, {.command = "churn nightly"});
    });
    CHECK_THAT(page,
               has("the table starts here") && has("churn nightly") && has("id3 " + std::string(version())));
}

TEST_CASE(
    "a page of numbers does without its plot if that was not gathered, and a failed stream is an error") {
    const Frame frame = frame_of(table("x,y / 1,2 / 2,6 / 3,4"));
    const Model line = fit_equation(read_table(frame, {.task = Task::regression})).model();
    const auto page = [&](bool plots) {
        const Assessment assessment = assess(line, frame, {.plots_estimates = plots});
        return written_by([&](std::ostream& out) { write_report(out, assessment, ReportStyle::html); });
    };
    CHECK_THAT(page(true), has("Predicted against actual"));
    CHECK_THAT(page(false), !has("Predicted against actual"));
    std::ofstream full("/dev/full");
    CHECK_THROWS_WITH(write_scored(full, line, frame), "cannot write to the stream");
}

TEST_CASE("the library's pages fold small rules, unless they are verbose") {
    const Frame frame = frame_of(table("x,y / a,100 x120 / b,77777"));
    const Fit fit =
        fit_rules(read_table(frame, {.task = Task::regression}), {.train = {.pruning = Pruning::none}});
    const bool verbose = GENERATE(false, true);
    const std::string page = written_by(
        [&](std::ostream& out) { write_report(out, fit, ReportStyle::html, {}, {.verbose = verbose}); });
    CHECK((page.find("77777") != std::string::npos) == verbose);
    const std::string shown = written_by(
        [&](std::ostream& out) { show(out, fit.model(), {.format = Format::html, .verbose = verbose}); });
    CHECK((shown.find("77777") != std::string::npos) == verbose);
}

}  // namespace
}  // namespace id3::test

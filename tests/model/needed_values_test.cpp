// A model holds only the values that its rules need.
#include "model/needed_values.hpp"

#include <fmt/format.h>

#include <id3/id3.hpp>
#include <sstream>

#include "api/internals.hpp"
#include "api/learner.hpp"
#include "model/saving.hpp"
#include "support/catch.hpp"
#include "support/scratch.hpp"
#include "support/tables.hpp"

namespace id3::test {
namespace {

// y follows the city, and only Lyon differs. Each address comes six times, so the column is no identifier.
std::string customers_csv() {
    const std::vector<std::string> cities{"Lyon", "LYON", "Nice", "Metz", "Brest", "Caen"};
    std::string csv = "email,city,y\n";
    for (std::size_t row = 0; row < 120; ++row)
        csv += fmt::format("person{}@example.org,{},{:d}\n", row / 6, cities[row % 6], row % 6 == 0);
    return csv;
}

TEST_CASE("a model and its exports list no value that its rules do not need") {
    const std::string flags =
        GENERATE("--splits binary", "--rule-list", "--leaves mean --splits binary", "--auto --holdout 25%");
    const Scratch scratch;
    scratch.write("t.csv", customers_csv());
    const Run run =
        scratch.shell(fmt::format("set -e; id3 train t.csv {} --categorical city -o m.json --report "
                                  "page.html > /dev/null; cat m.json page.html\n"
                                  "for as in sql python c html json; do id3 show m.json --as $as; done",
                                  flags));
    REQUIRE(run.status == 0);
    CHECK_THAT(run.out, has("Lyon") && !has("@example.org") && !has("Metz"));

    // LYON stays, or it would be taken for Lyon. A value that was left out is not called new.
    const Run scored = scratch.shell("id3 predict m.json t.csv | awk -F, '$3 == $4' | wc -l");
    CHECK(scored.out == "120\n");
    CHECK(scored.err.empty());
    CHECK_THAT(scratch.shell("id3 predict m.json --city Lyno --email new").err,
               has(R"(no rule names "Lyno"; did you mean "L)") && !has("never saw"));
}

TEST_CASE("an equation leaves out the value of a constant column") {
    std::istringstream csv(
        table("owner,x,y / ann@example.org,1,2 / ann@example.org,2,5 / ann@example.org,3,6"));
    const Model model = fit_equation(read_table(csv, {.task = Task::regression})).model();
    CHECK_THAT(model.to_string(), !has("@"));
    CHECK_THAT(score_row(model_from_string(model.to_string()), {{"x", 2}}).estimate.value(),
               WithinAbs(13.0 / 3, 1e-12));
}

TEST_CASE("leaving values out changes no answer and no printed rule") {
    const TrainOptions options =
        GENERATE(TrainOptions{.max_depth = 2}, TrainOptions{.splits = Splits::binary, .max_depth = 3},
                 TrainOptions{.rule_list = true}, TrainOptions{.max_depth = 2, .leaves = Leaves::mean},
                 TrainOptions{.max_depth = 1, .leaves = Leaves::linear});
    const Scratch scratch;
    unsigned reduced_models = 0;
    for (unsigned seed = 0; seed < seeds(16); ++seed) {
        const std::string classes =
            random_csv(seed, {.rows = 150, .categorical_columns = 4, .values = 3 + 2 * seed});
        const std::string csv = options.leaves ? with_numeric_target(classes) : classes;
        const Dataset data =
            dataset_of(csv, {.task = options.leaves ? Task::regression : Task::classification});
        const Feedback silence;
        const RuleSet whole = rule_learner(data, {options}, {}, silence)->fit();
        const auto reduced = without_needless_values(whole);
        if (!reduced) continue;
        ++reduced_models;
        const auto outputs = [&](const RuleSet& model) {
            std::ostringstream out;
            for (const Format format : {Format::rules, Format::tree, Format::json, Format::svg, Format::csv})
                out << shown_model(model, {.format = format});
            write_scored(out, Internals::wrap(model), scratch.write("t.csv", csv));
            return out.str();
        };
        CAPTURE(seed);
        REQUIRE(outputs(parse_model(saved(*reduced), "m.json")) == outputs(whole));
    }
    CHECK(reduced_models > 0);
}

}  // namespace
}  // namespace id3::test

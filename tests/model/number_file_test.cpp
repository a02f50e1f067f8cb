#include "learn/grow/grow.hpp"
#include "model/saving.hpp"
#include "support/catch.hpp"
#include "support/scratch.hpp"
#include "support/tables.hpp"

namespace id3::test {
namespace {

RuleSet weighted_regression_tree(unsigned seed, Leaves leaves) {
    const Dataset data = dataset_of(
        with_weights(with_numeric_target(random_csv(seed, {.rows = 300, .classes = 9})), seed, 0.3),
        {.task = Task::regression, .weight = "w"});
    return model_of(
        data.schema,
        grow_tree(Features(data), Selection(data.cells), {.max_depth = 3, .leaves = leaves}).tree);
}

}  // namespace

TEST_CASE("a regression tree is saved as version 2, and comes back whole") {
    const Leaves leaves = GENERATE(Leaves::mean, Leaves::linear);
    for (unsigned seed = 0; seed < 10; ++seed) {
        const RuleSet model = weighted_regression_tree(seed, leaves);
        const RuleSet loaded = parse_model(saved(model), "m.json");
        REQUIRE(loaded.shape == model.shape);
        REQUIRE(loaded.answers == model.answers);
    }
}

TEST_CASE("a damaged regression tree is refused with its cause") {
    const auto whole = nlohmann::json::parse(saved(weighted_regression_tree(1, Leaves::linear)));
    const auto refuses = [&](const char* pointer, const nlohmann::json& value, const char* cause) {
        auto damaged = whole;
        damaged[nlohmann::json::json_pointer(pointer)] = value;
        CHECK_THROWS_WITH(parse_model(damaged.dump(), "m.json"), has(cause));
    };
    refuses("/tree/rows/0", 7, "not the sum");
    refuses("/tree/weights/1", 0, "no rows");
    refuses("/tree/sds/0", -1, "negative");
    refuses("/tree/means/0", "high", "means");
    refuses("/tree/means/-", 1, "too long");
    refuses("/tree/least/0", 1e9, "above its");
    refuses("/tree/term_columns/0", 99, "term_columns");
    refuses("/tree/term_lengths/0", 99, "term_lengths");
    refuses("/tree/stand_ins", std::vector<std::nullptr_t>(6), "stand_ins");
    refuses("/target", {{"name", "y"}, {"type", "categorical"}, {"values", {"a"}}}, "must be numeric");
}

}  // namespace id3::test

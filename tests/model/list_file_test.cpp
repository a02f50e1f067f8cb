#include "model/saving.hpp"
#include "support/catch.hpp"
#include "support/export_cases.hpp"
#include "support/scratch.hpp"
#include "support/tables.hpp"

namespace id3::test {

TEST_CASE("a rule list is saved as version 2, and comes back whole") {
    for (unsigned seed = 0; seed < 6; ++seed) {
        const RuleSet model = list_case(seed, 1 + 4 * seed).model;
        const RuleSet loaded = parse_model(saved(model), "m.json");
        REQUIRE(loaded.shape == model.shape);
        REQUIRE(loaded.answers == model.answers);
    }
}

TEST_CASE("a damaged rule list is refused with its cause") {
    const Schema schema{
        .columns = {{.name = "x", .kind = ColumnKind::numeric}, {.name = "c", .values = {"p", "q", "r"}}},
        .target = {.name = "y", .values = {"a", "b"}}};
    FittedList list{RuleList({{{.column = 0, .test = Test::range, .above = 1, .up_to = 2},
                               {.column = 1, .test = Test::one_of, .values = {0, 2}}}})};
    for (const std::vector<ClassCount>& counts :
         {std::vector<ClassCount>{{0, 2}, {1, 3}}, {{0, 2}}, {{1, 3}}})
        list.answers.add_decided(counts, std::nullopt);
    const auto whole = nlohmann::json::parse(saved(model_of(schema, list)));
    REQUIRE(parse_model(whole.dump(), "m.json").shape.list() == list.shape);

    const auto refuses = [&](const char* pointer, const nlohmann::json& value, const char* cause) {
        auto damaged = whole;
        damaged["list"][nlohmann::json::json_pointer(pointer)] = value;
        CHECK_THROWS_WITH(parse_model(damaged.dump(), "m.json"), has(cause));
    };
    refuses("/class_rows/0", 7, "not the sum");
    refuses("/condition_lengths/0", 0, "no conditions");
    refuses("/condition_lengths/0", 1, "too long");
    refuses("/condition_lengths/0", 1001, "condition_lengths");
    refuses("/condition_lengths", std::vector<int>(50'000, 1), "too many rules");
    refuses("/columns/0", 1, "categorical");
    refuses("/columns/1", 0, "value_lengths");
    refuses("/tests/0", "like", "unknown kind");
    refuses("/tests/0", "is missing", "contradicts");
    refuses("/tests/1", "=", "several values");
    refuses("/or_missing/0", 1, "true or false");
    refuses("/bounds/0", 2, "impossible bounds");
    refuses("/values/1", 0, "out of order");
}

}  // namespace id3::test

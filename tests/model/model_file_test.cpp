#include "learn/grow/grow.hpp"
#include "model/saving.hpp"
#include "support/catch.hpp"
#include "support/scratch.hpp"
#include "support/tables.hpp"

namespace id3::test {

TEST_CASE("a saved and loaded tree is the same tree") {
    for (unsigned seed = 0; seed < 60; ++seed) {
        const Dataset data = dataset_of(random_csv(seed, small_shape(seed)));
        const RuleSet model =
            model_of(data.schema, grown(data, {.splits = seed % 2 == 0 ? Splits::multiway : Splits::binary}));
        const RuleSet loaded = parse_model(saved(model), "m.json");
        REQUIRE(loaded.schema == model.schema);
        REQUIRE(loaded.shape == model.shape);
        REQUIRE(loaded.answers == model.answers);
        for (RowId row = 0; row < data.cells.rows; ++row)
            REQUIRE(loaded.shape.route(data.cells, row) == model.shape.route(data.cells, row));
    }
}

TEST_CASE("a damaged or newer model is refused with the reason") {
    const Dataset data = dataset_of(table("u,x,y / p,1,a x2 / p,2,b / q,1,c x3 / q,2,c"));
    const std::string text = saved(model_of(data.schema, grown(data)));
    const auto [place, value, reason] =
        GENERATE(Catch::Generators::table<std::string, nlohmann::json, std::string>({
            {"/format", "other", "not an id3 model"},
            {"/version", 4, "newer id3"},
            {"/columns/0/unlisted_values", -1, "unlisted_values"},
            {"/columns/1/spelling", 7, "spelling"},
            {"/columns/1/spelling/strays", "yes", "strays"},
            {"/columns/1/spelling/units/0", 1, "units"},
            {"/columns/0/spelling/variants/p", 1, "text"},
            {"/version", "1", "no format version"},
            {"/kind", "forest", "unknown kind"},
            {"/tree/kinds", "vt..", "incomplete"},
            {"/tree/kinds", "vt....", "after the end"},
            {"/tree/columns/0", 9, "columns"},
            {"/tree/columns/1", 0, "categorical column"},
            {"/tree/classes/0", -1, "classes"},
            {"/tree/class_rows/0", 5, "not the sum"},
            {"/tree/thresholds/0", "1.5", "thresholds"},
            {"/tree/values/0", 1, "out of order"},
            {"/tree/missing_branches/0", 7, "missing_branches"},
        }));
    auto json = nlohmann::json::parse(text);
    json[nlohmann::json::json_pointer(place)] = value;
    CHECK_THROWS_WITH(parse_model(json.dump(), "m.json"), has("m.json: ") && has(reason));
    CHECK_THROWS_WITH(parse_model(text.substr(0, text.size() / 2), "m.json"), has("cut short"));
}

TEST_CASE("a model with weights, costs and a positive class is saved whole, and checked on loading") {
    const Dataset data = dataset_of(with_weights(random_csv(1, {}), 1, 0.1), {.weight = "w"});
    const Objective objective{Costs({1, 4, 1}, {{{0, 2}, 0.5}}), 1};
    const RuleSet model = model_of(
        data.schema, grow_tree(Features(data), Selection(data.cells), {.max_depth = 2}, objective).tree);
    const RuleSet loaded = parse_model(saved(model), "m.json");
    CHECK(loaded.schema == model.schema);
    CHECK(loaded.answers == model.answers);

    const auto [place, value, reason] =
        GENERATE(Catch::Generators::table<std::string, nlohmann::json, std::string>({
            {"/positive", 3, "positive"},
            {"/frequency", "n", "both"},
            {"/costs/by_class", {1, 2}, "each class"},
            {"/costs/by_class/0", -1, "negative"},
            {"/costs/pairs/0/predicted", 3, "predicted"},
            {"/tree/answers/0", 3, "answers"},
            {"/tree/class_weights/0", 0, "no weight"},
            {"/tree/class_weights/0", 1e6, "not the sum"},
        }));
    auto json = nlohmann::json::parse(saved(model));
    json[nlohmann::json::json_pointer(place)] = value;
    CHECK_THROWS_WITH(parse_model(json.dump(), "m.json"), has("damaged") && has(reason));
}

TEST_CASE("a model opens whatever bytes its names and its markers of a missing value hold") {
    Dataset data = dataset_of(table("\"[[[[[[[[[[[[[[[[[\"\"}\\\",y / \\,a / \x01,b"));
    data.schema.missing.add(std::vector<std::string>{std::string("n\0a", 3), "\xFF"});
    const RuleSet loaded = parse_model(saved(model_of(data.schema, grown(data))), "m.json");
    CHECK(loaded.schema.columns == data.schema.columns);
}

TEST_CASE("a model opens after an editor gave it a byte order mark and other line ends") {
    const Dataset data = dataset_of(table("x,y / 1,a / 2,b"));
    const std::string text = saved(model_of(data.schema, grown(data)));
    const std::string edited = "\uFEFF\r\n" + nlohmann::json::parse(text).dump(1, '\t') + "\r\n";
    CHECK(saved(read_model_file(Scratch().write("m.json", edited))) == text);
}

TEST_CASE("an old model's decimal mark and stray cells become the spelling of its columns") {
    const std::string name = GENERATE("v1_linear", "v2_linear");
    auto json = nlohmann::json::parse(read_file(source_path("tests/model/released/" + name + ".json")));
    json["decimal_comma"] = true;
    for (auto& column : json["columns"]) column["missing_words"] = {"9 or more"};
    const Schema schema = parse_model(json.dump(), "m.json").schema;
    const auto number = std::ranges::find_if(schema.columns, &ColumnInfo::holds_numbers);
    REQUIRE(number != schema.columns.end());
    CHECK(number->notation ==
          Notation{.is_basic = true, .mark = DecimalMark::comma, .has_invalid_cells = true});
    CHECK(schema.target.notation.mark == DecimalMark::comma);
}

// The files under released/ were saved by the release that brought each format. Never regenerate them.
TEST_CASE("every released model still opens, and predicts as it did") {
    const Scratch scratch;
    for (const std::string name : {"v1_tree", "v1_binary_tree", "v1_linear", "v2_tree", "v2_list",
                                   "v2_mean_tree", "v2_formula_tree", "v2_linear"}) {
        const std::string stem = source_path("tests/model/released/" + name);
        const Run run = scratch.id3({"predict", stem + ".json",
                                     source_path("tests/model/released/" + name.substr(0, 2) + "_rows.csv")});
        CAPTURE(name, run.err);
        CHECK(run.out == read_file(stem + ".expected.csv"));

        const RuleSet migrated = read_model_file(stem + ".json");
        CHECK_THAT(saved(migrated), has("\"version\": 3"));
        CHECK(parse_model(saved(migrated), "m.json").schema == migrated.schema);
    }
}

}  // namespace id3::test

#include <id3/error.hpp>
#include <nlohmann/json.hpp>

#include "model/saving.hpp"
#include "support/catch.hpp"
#include "support/export_cases.hpp"

namespace id3::test {
namespace {

using Json = nlohmann::json;

// Its column 0 has three values, and so terms 1 and 2; its column 1 is numeric, with terms 3 and 4.
const std::string& example() {
    static const std::string text = saved(linear_case(1, 2).model);
    return text;
}

TEST_CASE("a linear model survives saving and loading") {
    const RuleSet model = linear_case(GENERATE(1U, 2U, 3U), GENERATE(1U, 12U)).model;
    const RuleSet loaded = parse_model(saved(model), "model.json");
    CHECK(loaded.linear.value().equation.scaled_coefficients ==
          model.linear.value().equation.scaled_coefficients);
    CHECK(saved(loaded) == saved(model));
}

TEST_CASE("a damaged linear model is refused with the reason") {
    struct Damage {
        std::string place;
        Json value;
        std::string reason;
    };
    const std::vector<Damage> damages{
        {"/target", {{"name", "y"}, {"type", "categorical"}, {"values", {"a"}}}, "target must be numeric"},
        {"/linear", 7, "\"rows\" is absent"},
        {"/linear/rows", 2, "too many terms"},
        {"/linear/encodings/1/least", 1e300, "above its"},
        {"/linear/r2", 1.5, "out of range"},
        {"/linear/rmse", "low", "\"rmse\" must hold numbers"},
        {"/linear/encodings", Json::array(), "an item for each column"},
        {"/linear/encodings/0/reference", 3, "below 3"},
        {"/linear/encodings/1/scale", 0, "power of two"},
        {"/linear/encodings/1/scale", -4, "power of two"},
        {"/linear/encodings/1/mean", 1e300, "do not follow"},
        {"/linear/terms", Json::array(), "no terms"},
        {"/linear/terms/0/column", 0, "not the intercept"},
        {"/linear/terms/1/column", 99, "\"column\" must hold"},
        {"/linear/terms/1/value", Json::parse(example())["linear"]["encodings"][0]["reference"], "reference"},
        {"/linear/terms/2/value", 0, "out of order"},
        {"/linear/terms/3/power", 2, "do not run"},
        {"/linear/terms/5/column", 0, "out of order"},
        {"/linear/terms/3/std_error", -1, "negative"},
        {"/linear/terms/3/estimate", 12345, "do not follow"},
        {"/linear/terms/3/weight", nullptr, "\"weight\" must hold numbers"},
    };
    for (const Damage& damage : damages) {
        INFO(damage.place);
        Json document = Json::parse(example());
        document[Json::json_pointer(damage.place)] = damage.value;
        CHECK_THROWS_WITH(parse_model(document.dump(), "model.json"),
                          has("model.json: the model is damaged") && has(damage.reason));
    }
}

TEST_CASE("every field of a linear model is checked") {
    const Json whole = Json::parse(example());
    const Json fields = whole["linear"].flatten();
    for (const auto& field : fields.items()) {
        INFO(field.key());
        Json document = whole;
        document["linear"][Json::json_pointer(field.key())] = "text";
        CHECK_THROWS_AS(parse_model(document.dump(), "model.json"), Error);
    }
}

}  // namespace
}  // namespace id3::test

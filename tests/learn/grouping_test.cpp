// The MDL penalty on groups of categories.
#include <fmt/format.h>

#include <random>

#include "support/catch.hpp"
#include "support/scratch.hpp"

namespace id3::test {
namespace {

// The class follows x, with noise, or else the first `telling_zones` of 150.
std::string zoned_csv(unsigned telling_zones) {
    std::mt19937 random(1);
    std::string csv = "zone,x,y\n";
    for (int row = 0; row < 1500; ++row) {
        const auto zone = random() % 150;
        const auto x = random() % 10;
        const bool is_yes = telling_zones > 0 ? zone < telling_zones : (x > 6) != (random() % 6 == 0);
        csv += fmt::format("z{},{},{}\n", zone, x, is_yes ? 1 : 0);
    }
    return csv;
}

TEST_CASE("under --auto, a column of many values does not win by chance") {
    const std::string flags =
        GENERATE("", "--max-rules 8", "--positive 1", "--cost 1=3", "--leaves mean", "--rule-list");
    const Scratch scratch;
    scratch.write("t.csv", zoned_csv(0));
    CAPTURE(flags);
    CHECK_THAT(scratch.shell("id3 train t.csv --auto " + flags).out, has("x > 6 ") && !has("zone"));
}

TEST_CASE("a column of many values does not win among the few heavy rows of a rare class") {
    std::mt19937 random(1);
    std::string csv = "zone,x,y\n";
    for (int row = 0; row < 10'000; ++row) {
        const auto zone = random() % 500;
        const auto x = random() % 10;
        csv += fmt::format("z{},{},{}\n", zone, x, random() % 100 < (x > 7 ? 8 : 1) ? "yes" : "no");
    }
    const Scratch scratch;
    scratch.write("t.csv", csv);
    CHECK_THAT(scratch.shell("id3 train t.csv --auto --cost balanced").out, has("x > 7 ") && !has("zone"));
    CHECK_THAT(scratch.shell("id3 train t.csv --auto --positive yes").out, has("x > 7") && !has("zone"));
}

TEST_CASE("a long list that is real still pays its way") {
    const Scratch scratch;
    scratch.write("t.csv", zoned_csv(40));
    const nlohmann::json rules = scratch.shell("id3 train t.csv --auto --json").json()["rules"];
    REQUIRE(rules.size() == 2);
    CHECK(rules[0]["conditions"][0]["values"].size() == 40);
}

}  // namespace
}  // namespace id3::test

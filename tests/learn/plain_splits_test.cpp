// Splits that a person would have chosen: round thresholds, and no list that wins by luck.
#include <fmt/format.h>

#include <cmath>
#include <random>

#include "learn/tally/rounding.hpp"
#include "support/catch.hpp"
#include "support/scratch.hpp"
#include "text/date.hpp"

namespace id3::test {
namespace {

TEST_CASE("a round threshold is the roundest number in its gap") {
    const auto roundest = [](double low, double high) {
        return threshold_between(low, high, Rounding::roundest);
    };
    CHECK(roundest(2, 3) == 2);
    CHECK(roundest(0, 0.01) == 0);
    CHECK(roundest(6849, 7298) == 7000);
    CHECK(roundest(100, 200) == 100);
    CHECK(roundest(9, 10) == 9);
    CHECK(roundest(10, 91) == 50);
    CHECK(roundest(-3, -2) == -3);
    CHECK(roundest(-10, 0) == -10);
    CHECK(roundest(2.31, 2.39) == 2.35);
    CHECK(roundest(1e308, 1.7e308) == 1e308);
    CHECK(roundest(1, std::nextafter(1, 2)) == 1);
}

TEST_CASE("no whole number in a gap is rounder than its round threshold") {
    const auto zeros_of = [](std::int64_t number) {
        int zeros = 0;
        for (; number % 10 == 0 && zeros < 9; number /= 10) ++zeros;
        return zeros;
    };
    std::mt19937 random(1);
    for (int trial = 0; trial < 3000; ++trial) {
        const auto low = static_cast<std::int64_t>(random() % 2400) - 1200;
        const auto high = low + 1 + static_cast<std::int64_t>(random() % (trial % 2 == 0 ? 12 : 300));
        const double threshold =
            threshold_between(static_cast<double>(low), static_cast<double>(high), Rounding::roundest);
        int most = 0;
        for (std::int64_t number = low; number < high; ++number) most = std::max(most, zeros_of(number));
        CAPTURE(low, high, threshold);
        REQUIRE((low <= threshold && threshold < high && std::floor(threshold) == threshold));
        REQUIRE(zeros_of(static_cast<std::int64_t>(threshold)) == most);
    }
}

TEST_CASE("a moment is cut at the end of the longest period that ends in its gap") {
    const auto cut = [](std::string_view low, std::string_view high) {
        return format_bound(threshold_between(parse_date(low).in({}).value(), parse_date(high).in({}).value(),
                                              Rounding::calendar));
    };
    CHECK(cut("2023-12-20", "2024-03-10") == "2023-12-31");
    CHECK(cut("2024-02-20", "2024-03-01") == "2024-02-29");
    CHECK(cut("1969-05-05", "1969-05-06") == "1969-05-05");
    CHECK(cut("2024-05-05 09:10", "2024-05-05 10:05") == "2024-05-05 09:59");
    CHECK(cut("2024-05-05 09:10:01", "2024-05-05 09:10:02") == "2024-05-05 09:10:01");
}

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

TEST_CASE("under --auto, a column of many values does not win by luck") {
    const std::string flags =
        GENERATE("", "--max-rules 8", "--positive 1", "--cost 1=3", "--leaves mean", "--rule-list");
    const Scratch scratch;
    scratch.write("t.csv", zoned_csv(0));
    CAPTURE(flags);
    CHECK_THAT(scratch.shell("id3 train t.csv --auto " + flags).out, has("x > 6 ") && !has("zone"));
}

TEST_CASE("nor does it among the few heavy rows of a rare class") {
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
    CHECK(scratch.shell("id3 train t.csv --auto --positive yes --json").json()["search"]["searched_auc"] >
          0.65);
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

// Thresholds that a person would have chosen.
#include <fmt/format.h>

#include <cmath>
#include <random>

#include "support/catch.hpp"
#include "table/rounding.hpp"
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

}  // namespace
}  // namespace id3::test

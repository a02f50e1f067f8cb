#include "evaluate/regression_metrics.hpp"

#include <map>
#include <random>

#include "support/catch.hpp"

namespace id3::test {
namespace {

using Squares = std::vector<ScatterGrid::Square>;

// With all the points at hand, the side can be found first.
Squares plainly_binned(const Squares& points) {
    Extent extent;
    for (const auto& point : points) {
        extent.include(point.actual);
        extent.include(point.estimate);
    }
    double side = 0x1p-500;
    while (std::floor(extent.most / side) - std::floor(extent.least / side) >= ScatterGrid::most_across)
        side *= 2;
    const auto middle = [&](double number) { return (std::floor(number / side) + 0.5) * side; };
    std::map<std::pair<double, double>, std::size_t> counts;
    for (const auto& [actual, estimate, rows] : points) counts[{middle(actual), middle(estimate)}] += rows;
    Squares squares;
    for (const auto& [place, rows] : counts) squares.push_back({place.first, place.second, rows});
    return squares;
}

TEST_CASE("a scatter that grows with its rows, whole or in parts, is the one that all of them would give") {
    const auto [origin, unit] =
        GENERATE(std::pair{0.0, 1.0}, std::pair{1e9, 1.0}, std::pair{-3e-7, 1e-12}, std::pair{0.0, 1e290});
    std::mt19937 dice(1);
    Squares points;
    ScatterGrid whole;
    std::vector<ScatterGrid> parts(4);
    for (std::size_t reach = 2; reach < 3000; ++reach) {
        const double actual = static_cast<double>(dice() % reach) - static_cast<double>(dice() % reach);
        const auto& point = points.emplace_back(ScatterGrid::Square{
            origin + unit * actual, origin + unit * (actual + static_cast<double>(dice() % 300)),
            1 + dice() % 3});
        whole.record(point.actual, point.estimate, point.rows);
        parts[reach / 1000].record(point.actual, point.estimate, point.rows);
    }
    ScatterGrid joined;
    for (const std::size_t part : {3, 1, 2, 0}) joined.add(parts[part]);
    CHECK(whole.scatter().squares == plainly_binned(points));
    CHECK(joined.scatter().squares == whole.scatter().squares);
}

TEST_CASE("a scatter takes one point, the widest numbers, and no overflow") {
    ScatterGrid scatter;
    scatter.record(5, 5, 2);
    scatter.record(5, HUGE_VAL, 1);
    REQUIRE(scatter.scatter().squares.size() == 1);
    CHECK_THAT(scatter.scatter().squares.front().actual, WithinRel(5.0, 1e-9));
    CHECK(scatter.scatter().squares.front().rows == 2);
    scatter.record(-1.7e308, 1.7e308, 1);
    CHECK(scatter.scatter().squares.size() == 2);
}

}  // namespace
}  // namespace id3::test

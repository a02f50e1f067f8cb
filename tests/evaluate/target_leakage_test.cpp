#include <fmt/format.h>

#include <functional>
#include <random>

#include "support/catch.hpp"
#include "support/scratch.hpp"

namespace id3::test {
namespace {

// `leak` makes a cell from the row's class, which is 1 in about one row of `odds`.
std::string warnings_about(const std::function<std::string(bool, int)>& leak, int rows = 400,
                           unsigned odds = 3) {
    std::mt19937 random(1);
    std::string csv = "leak,x,y\n";
    for (int row = 0; row < rows; ++row) {
        const bool is_yes = random() % odds == 0;
        csv += fmt::format("{},{},{}\n", leak(is_yes, row), random() % 1000, is_yes ? 1 : 0);
    }
    const Scratch scratch;
    scratch.write("t.csv", csv);
    return scratch.shell("id3 train t.csv --quiet --max-depth 2").err;
}

TEST_CASE("a column that leaks the target draws a warning") {
    const auto names_it = has("\"leak\" alone gets 100% of the rows right, so it may give the answer away");
    CHECK_THAT(warnings_about([](bool is_yes, int) { return is_yes ? "left" : "stayed"; }, 100), names_it);
    CHECK_THAT(
        warnings_about([](bool is_yes, int row) { return is_yes ? std::to_string(row * 7 % 401) : ""; }),
        names_it);
    CHECK_THAT(warnings_about([](bool is_yes, int row) {
                   return std::to_string(is_yes ? row : (row % 2) * 1000 - 500);
               }),
               names_it);
    CHECK_THAT(warnings_about([](bool is_yes, int row) { return fmt::format("c{}-{}", is_yes, row % 3000); },
                              60'000),
               names_it);
    CHECK_THAT(
        warnings_about([](bool is_yes, int row) { return is_yes != (row == 7 || row == 90) ? "p" : "q"; }),
        has("99.5%") && has("--ignore"));
}

TEST_CASE("a date that leaks the target is named once") {
    const Scratch scratch;
    scratch.write("t.csv", table("left,y / 2024-01-05,yes x30 / 2024-02-06,yes x30 / ?,no x60"));
    CHECK(std::ranges::count(scratch.shell("id3 train t.csv --auto --quiet").err, '\n') == 1);
}

TEST_CASE("a column that is merely good, or that numbers the rows, draws none") {
    const auto exact = [](bool is_yes, int) { return is_yes ? "left" : "stayed"; };
    CHECK(warnings_about(exact, 99).empty());
    CHECK(warnings_about(exact, 2000, 40).empty());
    CHECK(
        warnings_about([](bool is_yes, int row) { return is_yes != (row % 150 == 7) ? "p" : "q"; }).empty());
    CHECK(warnings_about([](bool, int row) { return std::to_string(row); }).empty());
}

}  // namespace
}  // namespace id3::test

#include <fmt/format.h>

#include <cmath>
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

TEST_CASE("a leak is found beside a rare class") {
    const auto names_it = has("\"leak\" alone gets 100% of the rows right, where one answer gets 9");
    CHECK_THAT(warnings_about([](bool is_yes, int) { return is_yes ? "left" : "stayed"; }, 2000, 40),
               names_it);
    CHECK_THAT(
        warnings_about([](bool is_yes, int row) { return std::to_string(is_yes ? 9000 + row : row % 977); },
                       30'000, 300),
        names_it);
}

TEST_CASE("a leak of the positive class is found among three classes") {
    const Scratch scratch;
    scratch.write("t.csv", table("fee,y / 0,active x60 / 0,paused x40 / 25,gone x12"));
    CHECK_THAT(scratch.shell("id3 train t.csv --positive gone").err, has("\"fee\" alone gets 100%"));
}

// The target is skewed, and its rows are in its order.
Run run_on_amounts(const std::string& command, const std::function<std::string(double, unsigned)>& leak) {
    std::mt19937 random(1);
    std::string csv = "leak,x,y\n";
    for (int row = 0; row < 300; ++row) {
        const double amount = std::round(1e5 / (301 - row)) + 0.5;
        csv += fmt::format("{},k{},{}\n", leak(amount, random() % 1000), random() % 3, amount);
    }
    const Scratch scratch;
    scratch.write("t.csv", csv);
    return scratch.shell(command + " t.csv --quiet --holdout 20% --report r.html > /dev/null; cat r.html");
}

TEST_CASE("a leak of a numeric target is found, and its page does not reassure") {
    const std::string command = GENERATE("id3 train --max-depth 4", "id3 regress");
    for (const Run& run :
         {run_on_amounts(command, [](double y, unsigned) { return fmt::format("{:.2f}", 1.2 * y); }),
          run_on_amounts(command, [](double y, unsigned noise) {
              return fmt::format("{:.3f}", noise / 1e5 - std::log(y));
          })}) {
        CHECK_THAT(run.err, has("\"leak\" alone predicts the target with an R² of"));
        CHECK_THAT(run.out, !has(R"(class="fair")"));
        CHECK(run.out.find("give the answer away") < run.out.find(R"(class="tiles")"));
    }
    const Run good = run_on_amounts(
        command, [](double y, unsigned noise) { return fmt::format("{:.2f}", y * (0.5 + noise / 1e3)); });
    CHECK_THAT(good.err, !has("away"));
    CHECK_THAT(good.out, has(R"(class="fair")"));
}

TEST_CASE("a numeric leak is found in bands, beside gaps, and where the target is mostly 0") {
    std::mt19937 random(1);
    std::string csv = "band,gappy,claim_twice,x,amount,claim\n";
    for (int row = 0; row < 3000; ++row) {
        const auto amount = random() % 3000;
        const auto claim = row % 50 == 0 ? 400 + random() % 200 : 0;
        csv += fmt::format("b{},{},{},{},{}.5,{}\n", amount / 100 * 7 % 30,
                           row % 40 == 0 ? "" : std::to_string(3 * amount), 2 * claim, random() % 1000,
                           amount, claim);
    }
    const Scratch scratch;
    scratch.write("t.csv", csv);
    CHECK_THAT(
        scratch.shell("id3 regress t.csv -t amount").err,
        has("\"band\" alone") && has("\"gappy\" alone") && !has("\"x\" alone") && !has("\"claim\" alone"));
    CHECK_THAT(scratch.shell("id3 regress t.csv -t claim").err,
               has("\"claim_twice\" alone") && !has("\"x\" alone") && !has("\"band\" alone"));
}

TEST_CASE("a date that leaks the target is named once") {
    const Scratch scratch;
    scratch.write("t.csv", table("left,y / 2024-01-05,yes x30 / 2024-02-06,yes x30 / ?,no x60"));
    CHECK(std::ranges::count(scratch.shell("id3 train t.csv --auto --quiet").err, '\n') == 1);
}

TEST_CASE("a column that is merely good, or that numbers the rows, draws none") {
    const auto exact = [](bool is_yes, int) { return is_yes ? "left" : "stayed"; };
    CHECK(warnings_about(exact, 99).empty());
    CHECK(warnings_about(exact, 400, 100).empty());
    CHECK(warnings_about([](bool is_yes, int row) { return is_yes && row % 3 > 0 ? "p" : "q"; }, 20'000, 200)
              .empty());
    CHECK(warnings_about([](bool, int) { return "same"; }, 20'000, 400).empty());
    CHECK(
        warnings_about([](bool is_yes, int row) { return is_yes != (row % 150 == 7) ? "p" : "q"; }).empty());
    CHECK(warnings_about([](bool, int row) { return std::to_string(row); }).empty());
}

}  // namespace
}  // namespace id3::test

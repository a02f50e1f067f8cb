#include <fmt/format.h>

#include <array>
#include <chrono>
#include <functional>
#include <random>

#include "support/catch.hpp"
#include "support/scratch.hpp"

namespace id3::test {
namespace {

namespace chrono = std::chrono;

struct Visit {
    chrono::sys_days day;
    unsigned hour;
    unsigned minute;

    [[nodiscard]] bool is_rush_hour() const {
        return chrono::weekday(day).iso_encoding() <= 5 && hour >= 16 && hour < 20;
    }
    [[nodiscard]] bool is_late() const { return day > chrono::sys_days(chrono::year(2023) / 6 / 30); }
};

// A pattern of fmt's, with the fields that `spelt` names.
std::string spelt(const Visit& visit, std::string_view pattern) {
    constexpr std::array<std::string_view, 12> months{"January",   "February", "March",    "April",
                                                      "May",       "June",     "July",     "August",
                                                      "September", "October",  "November", "December"};
    const chrono::year_month_day date(visit.day);
    const auto year = static_cast<int>(date.year());
    const auto month = static_cast<unsigned>(date.month());
    return fmt::format(fmt::runtime(pattern), fmt::arg("Y", year), fmt::arg("y", year % 100),
                       fmt::arg("m", month), fmt::arg("B", months.at(month - 1)),
                       fmt::arg("d", static_cast<unsigned>(date.day())), fmt::arg("H", visit.hour),
                       fmt::arg("I", (visit.hour + 11) % 12 + 1), fmt::arg("M", visit.minute),
                       fmt::arg("p", visit.hour < 12 ? "AM" : "PM"));
}

constexpr std::array<std::string_view, 10> date_spellings{"{Y}-{m:02}-{d:02} {H:02}:{M:02}",
                                                          "{Y}-{m:02}-{d:02}T{H:02}:{M:02}:07",
                                                          "{Y}-{m:02}-{d:02}T{H:02}:{M:02}:07.250-08:00",
                                                          "{Y}/{m:02}/{d:02} {H:02}:{M:02}",
                                                          "{d:02}.{m:02}.{Y} {H:02}:{M:02}",
                                                          "{m}/{d}/{Y} {I}:{M:02} {p}",
                                                          "{m}/{d}/{y} {H}:{M:02}",
                                                          "{d} {B:.3} {Y} {H:02}:{M:02}",
                                                          "{d:02}-{B:.3}-{y} {H:02}:{M:02}",
                                                          "{B} {d}, {Y} {I}:{M:02} {p}"};

// Through 2023, with a column of noise.
std::string visits_csv(unsigned seed, std::string_view spelling,
                       const std::function<std::string(const Visit&)>& target) {
    std::mt19937 random(seed);
    const auto below = [&](unsigned limit) { return static_cast<unsigned>(random() % limit); };
    std::string csv = "when,noise,y\n";
    for (int row = 0; row < 1000; ++row) {
        const Visit visit{chrono::sys_days(chrono::year(2023) / 1 / 1) + chrono::days(below(365)), below(24),
                          below(60)};
        csv += fmt::format("\"{}\",{},{}\n", spelt(visit, spelling), below(10), target(visit));
    }
    return csv;
}

std::string rush_label(const Visit& visit) {
    return visit.is_rush_hour() ? "yes" : "no";
}
std::string late_label(const Visit& visit) {
    return visit.is_late() ? "yes" : "no";
}

nlohmann::json learned_from_dates(std::string_view spelling, std::string (*target)(const Visit&),
                                  const std::string& flags) {
    const Scratch scratch;
    scratch.write("train.csv", visits_csv(1, spelling, target));
    scratch.write("test.csv", visits_csv(2, spelling, target));
    return scratch.shell("id3 train train.csv --test test.csv --json " + flags).json();
}

TEST_CASE("weekdays from 16:00 to 20:00 take four rules, and a cut-off two, in each spelling") {
    const std::string flags = GENERATE("--dates when", "--auto");
    for (const std::string_view spelling : date_spellings) {
        CAPTURE(spelling, flags);
        const nlohmann::json rush = learned_from_dates(spelling, rush_label, flags);
        CHECK(rush["rules"].size() <= 4);
        CHECK(rush["test"]["accuracy"] >= 0.995);

        const nlohmann::json late = learned_from_dates(
            spelling.substr(0,
                            spelling.find(spelling.find("{H") == std::string_view::npos ? "{I" : "{H") - 1),
            late_label, flags);
        CHECK(late["rules"].size() == 2);
        CHECK(late["test"]["accuracy"] >= 0.995);
        // The months up to June would do as well, until next January.
        CHECK(late["rules"][0]["conditions"] ==
              R"([{"column": "when", "op": "<=", "value": "2023-06-30", "or_missing": false}])"_json);
    }
}

TEST_CASE("lists, risk and costs learn from dates too") {
    const std::string flags = GENERATE("--rule-list --auto", "--auto --positive yes", "--auto --cost yes=3",
                                       "--dates when --rule-list");
    const nlohmann::json rush = learned_from_dates(date_spellings[0], rush_label, flags);
    CHECK(rush["rules"].size() <= 4);
    CHECK(rush["test"]["accuracy"] == 1);
}

TEST_CASE("a rule names the part, in words and in JSON, and a row may come from flags") {
    const Scratch scratch;
    scratch.write("train.csv", visits_csv(1, date_spellings[5], rush_label));
    CHECK_THAT(scratch.shell("id3 train train.csv --dates when -o m.json --holdout 20%").out,
               has("IF 16 <= hour(when) <= 19 AND weekday(when) NOT IN {Sat, Sun}  THEN y = yes") &&
                   has("y from 2 columns"));
    CHECK_THAT(scratch.shell("id3 show m.json --json").out,
               has(R"({"column": "when", "part": "weekday", "op": "in", "values": ["Sat", "Sun"])"));
    CHECK_THAT(scratch.shell("id3 show m.json --as svg").out, has(">hour(when)<") && has(">≥ 16<"));

    // The model keeps the order: April the 1st is a Monday, and the 6th a Saturday.
    CHECK_THAT(scratch.shell("id3 predict m.json --when '4/1/2024 5:10 PM' --why").out,
               has("yes\n") && has("hour(when) = 17 and weekday(when) = Mon"));
    CHECK(scratch.shell("id3 predict m.json --when '4/6/2024 5:10 PM'").out == "no\n");
    CHECK(scratch.shell("id3 predict m.json --when 2024-04-01T17:10").out == "yes\n");
    const Run wrong = scratch.shell("id3 predict m.json --when 13/4/2024");
    CHECK(wrong.status == 2);
    CHECK_THAT(wrong.err, has("is no date in the order of its column"));
}

TEST_CASE("a cut-off takes in all of its day, and a model without an order asks the file for one") {
    const Scratch scratch;
    scratch.write("train.csv", visits_csv(1, "{Y}-{m:02}-{d:02}", late_label));
    CHECK_THAT(scratch.shell("id3 train train.csv --dates when -o m.json").out,
               has("IF when <= 2023-06-30 "));
    CHECK(scratch.shell("id3 predict m.json --when '2023-06-30 23:59:59'").out == "no\n");
    CHECK(scratch.shell("id3 predict m.json --when 2023-07-01").out == "yes\n");
    CHECK_THAT(scratch.shell("id3 predict m.json --when 1/7/2023").err,
               has("could have the day or the month first"));
    CHECK_THAT(scratch.shell("printf 'when\\n1/7/2023\\n30/6/2023\\n' | id3 predict m.json -").out,
               has("1/7/2023,yes") && has("30/6/2023,no"));
    CHECK_THAT(scratch.shell("printf 'when\\n1/7/2023\\n' | id3 predict m.json -").err,
               has("id3: ") && has("the day or the month first") && has("--date-format"));
}

TEST_CASE("a model whose rules read no date still takes one") {
    const Scratch scratch;
    scratch.write("train.csv",
                  table("t,x,y / 2024-01-01,p,a / 2024-01-02,q,b / 2024-01-01,q,b / 2024-01-02,p,a"));
    scratch.shell("id3 train train.csv --dates t -o m.json");
    CHECK(scratch.shell("id3 predict m.json --x q --t 2024-05-05").out == "b\n");
}

TEST_CASE("numbers are learned from a date's days and parts") {
    const Scratch scratch;
    scratch.write("trend.csv", visits_csv(1, "{d} {B} {Y}", [](const Visit& visit) {
                      return fmt::format("{}.5", 2 * visit.day.time_since_epoch().count());
                  }));
    const nlohmann::json line =
        scratch
            .shell(
                "id3 regress trend.csv --dates when --ignore noise -o line.json --plot p.svg --cv 3 --json")
            .json();
    CHECK(line["coefficients"].size() == 2);
    CHECK_THAT(line["coefficients"][1]["estimate"].get<double>(), WithinRel(2, 1e-9));
    CHECK_THAT(std::stod(scratch.shell("id3 predict line.json --when '1970-01-11 12:00'").out),
               WithinAbs(21.5, 1e-6));
    CHECK_THAT(scratch.shell("id3 show line.json").out, has("2 * days(when)") && has("since 1970-01-01"));
    CHECK_THAT(scratch.read("p.svg"), has(">2023-0"));
    CHECK_THAT(scratch.shell("id3 train trend.csv --dates when --leaves linear").out,
               has("+ 2 × days(when)"));

    scratch.write("fare.csv", visits_csv(1, date_spellings[0], [](const Visit& visit) {
                      return visit.is_rush_hour() ? "3.5" : "2.5";
                  }));
    const nlohmann::json means =
        scratch.shell("id3 train fare.csv --auto --leaves mean --holdout 25% --json").json();
    CHECK(means["rules"].size() == 4);
    CHECK(means["test"]["r2"] == 1);
}

TEST_CASE("--date-order needs dates to apply to") {
    const Scratch scratch;
    scratch.write("train.csv", table("x,y / p,a / q,b"));
    CHECK(scratch.shell("id3 train train.csv --date-order dmy").status == 2);
    CHECK(scratch.shell("id3 train train.csv --date-order dmy --auto").status == 0);
}

}  // namespace
}  // namespace id3::test

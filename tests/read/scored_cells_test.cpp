// What a model learned about spelling applies when it scores, and a cell that could mean two things stops it.
#include <id3/id3.hpp>
#include <sstream>

#include "support/catch.hpp"
#include "support/scratch.hpp"

namespace id3::test {
namespace {

// Holds m.json, whose one column is x.
struct SpelledModel : Scratch {
    explicit SpelledModel(const std::string& rows, const std::string& flags = "") {
        write("t.csv", table("x|y / " + rows));
        const Run run = shell("id3 train t.csv --separator '|' -o m.json " + flags);
        INFO(run.err);
        REQUIRE(run.status == 0);
    }

    // The answers for a file of those cells, or "stops: " and the error.
    [[nodiscard]] std::string scored(const std::string& cells, const std::string& flags = "") const {
        write("new.csv", table("x / " + cells));
        const Run run = shell("set -o pipefail; id3 predict m.json new.csv --separator '|' " + flags +
                              " | tail -n +2 | cut -d'|' -f2 | xargs");
        return run.status == 0 ? run.out.substr(0, run.out.size() - 1) : "stops: " + run.out + run.err;
    }

    [[nodiscard]] std::string typed(const std::string& cell, const std::string& flags = "") const {
        const Run run = shell("id3 predict m.json --x '" + cell + "' " + flags);
        return run.status == 0 ? run.out.substr(0, run.out.size() - 1) : "stops: " + run.err;
    }
};

TEST_CASE("a bound, an accounting format and a flag are read whether or not training saw one") {
    const SpelledModel lead("-9|debt / 1|safe / 2|safe / 40|unsafe / 50|unsafe / |unknown");
    CHECK(lead.scored(">100 / <0.5 / $(40.00) / 45 p / oops / .") ==
          "unsafe safe debt unsafe unknown unknown");
    CHECK(lead.typed(">100") == "unsafe");
}

TEST_CASE("a number in another unit stops scoring before its row is answered") {
    const SpelledModel lengths("1.5 mm|short / 2 mm|short / 30 mm|long / 40 mm|long");
    CHECK(lengths.scored("35 mm / 35 / 3mm") == "long long short");
    CHECK_THAT(lengths.scored("35 mm / 3.5 cm"),
               has("stops: \n") && has(R"(new.csv:3: in "x", "3.5 cm" is not in the unit)"));
    CHECK_THAT(lengths.typed("3.5 cm"), has("stops: "));
    CHECK_THAT(SpelledModel("$1|low / $500|high").scored("¥400"), has("stops: "));
    CHECK_THAT(SpelledModel("0.1|low / 0.9|high").scored("20%"), has("stops: "));
}

TEST_CASE("a fraction stops a model of percentages, unless the file shows that it has dropped the signs") {
    const SpelledModel rates("10%|low / 60%|high");
    CHECK_THAT(rates.scored("0.75"), has("could be 0.75% or 75%"));
    CHECK_THAT(rates.typed("0.75"), has("stops: ") && has("0.75% or 75%"));
    CHECK(rates.scored("75 / 20 / 0.5 / 0 / 0.75%") == "high low low low low");
    CHECK(rates.typed("75") == "high");
}

TEST_CASE("a point stops a model of decimal commas that saw no thousands") {
    const SpelledModel weights("1,5|light / 2,25|light / 10|heavy");
    CHECK_THAT(weights.scored("1.250"), has("could be 1.25 or 1250"));
    CHECK_THAT(weights.typed("1.250"), has("could be thousands"));
    CHECK(weights.scored("1.250 / 1,5") == "heavy light");
}

TEST_CASE("a code for no value is missing in a later file, in a column and in the target") {
    const Scratch scratch;
    std::string rows = "x,y";
    for (int x = 1; x <= 200; ++x)
        rows += " / " + (x % 50 == 0 ? "999999" : std::to_string(x)) + "," +
                (x % 70 == 0 ? "-999" : std::to_string(2 * x));
    scratch.write("t.csv", table(rows));
    const Run run = scratch.shell(
        "id3 regress t.csv -o m.json > /dev/null; id3 predict m.json --x 101; id3 predict m.json --x 100; "
        "id3 predict m.json --x 999999");
    std::istringstream out(run.out);
    double above = 0;
    double below = 0;
    double unknown = 0;
    out >> above >> below >> unknown;
    CHECK_THAT(above - below, WithinAbs(2, 1e-6));
    CHECK_THAT(unknown, WithinAbs(200, 5));
    CHECK(scratch.shell("id3 evaluate m.json t.csv --json").json()["rows"] == 198);
}

TEST_CASE("a later file's dates are read in the order that they show, or stop the scoring") {
    const SpelledModel day_first("13/01/2024|old / 01/02/2024|old / 20/08/2024|new / 03/09/2024|new",
                                 "--dates x");
    CHECK(day_first.scored("01/09/2024") == "new");
    CHECK(day_first.scored("31/02/24") == day_first.scored("?"));
    CHECK(day_first.scored("01/09/2024 / 09/25/2024") == "old new");
    CHECK(day_first.scored("01/09/2024", "--date-format %m/%d/%Y") == "old");
    CHECK(day_first.typed("01/09/2024", "--id3-date-format x=MM/dd/yyyy") == "old");
    CHECK_THAT(day_first.scored("01/09/2024 x200 / 09/25/2024"),
               has("stops: ") && has("new.csv:202: ") && has("--date-format"));
    CHECK_THAT(day_first.scored("25/09/2024 / 09/25/2024"), has("stops: "));
    CHECK_THAT(day_first.typed("09/25/2024"), has("stops: "));
    CHECK_THAT(day_first.scored("2024_09_25"), has("is not a date in a known spelling"));
    CHECK(day_first.scored("2024_09_25", "--date-format %Y_%m_%d") == "new");

    day_first.write("us.csv", table("x,y / 01/09/2024,old / 09/01/2024,new"));
    CHECK(day_first.shell("id3 evaluate m.json us.csv --date-format x=%m/%d/%Y --json").json()["correct"] ==
          2);
    day_first.write("uk.csv", table("x,y / 13/01/2024,old / 20/08/2024,new"));
    CHECK(day_first.shell("id3 train uk.csv --dates x --test us.csv --date-format %m/%d/%Y --json")
              .json()["test"]["correct"] == 2);
}

TEST_CASE("a model that saw only ISO dates asks whether a lone 24-03-05 has the year first") {
    const SpelledModel iso("2023-01-01|old / 2024-02-01|new", "--dates x");
    CHECK_THAT(iso.scored("24-03-05"), has("could have the year first or last"));
    CHECK_THAT(iso.typed("24-03-05"), has("could have the year first or last"));
    CHECK(iso.scored("24-03-05", "--date-format %y-%m-%d") == "new");
    CHECK(iso.scored("25/12/22") == "old");
}

TEST_CASE("a column that is named like a newer option of predict keeps its flag") {
    const Scratch scratch;
    scratch.write("t.csv", table("date-format,y / iso,a / us,b"));
    CHECK(scratch.shell("id3 train t.csv -o m.json > /dev/null; id3 predict m.json --date-format us").out ==
          "b\n");
}

TEST_CASE("a test file's labels match with a final period, and its NA is no class") {
    const SpelledModel incomes("p|>50K / q|<=50K / q|—");
    incomes.write("test.csv", table("x,y / p,>50K. / q,<=50K. / Q.,<=50k / q,NA / q,— / p,#DIV/0!"));
    const auto metrics = incomes.shell("id3 evaluate m.json test.csv --json").json();
    CHECK(metrics["rows"] == 3);
    CHECK(metrics["correct"] == 3);
}

TEST_CASE("a spelling that training merged is matched, though another code is the same number") {
    CHECK(SpelledModel("0|a x2 / 0.0|a / 00|b x2 / none|c x9").scored("0.0 / 00") == "a b");
}

TEST_CASE("a model of an earlier release reads cells as that release did") {
    const auto as_released = [](const SpelledModel& model) {
        auto json = nlohmann::json::parse(model.read("m.json"));
        json["version"] = 2;
        for (auto& column : json["columns"]) {
            for (const char* key : {"spelling", "first_year", "utc_offset"}) column.erase(key);
        }
        model.write("m.json", json.dump());
    };
    const SpelledModel numbers("1|low / 40|high / |unknown");
    as_released(numbers);
    CHECK(numbers.scored(">100 / $(5.00) / 45 mm / $50") == "unknown unknown unknown high");

    const SpelledModel dates(
        "13/01/1950 09:00Z|old / 20/08/2024 09:00Z|new / 20/08/2024 15:00Z|late / |unknown", "--dates x");
    as_released(dates);
    CHECK(dates.scored("20/04/50 / 2024-08-20T18:00+09:00 / 09/25/2024 / 2024-01") ==
          "late late unknown unknown");

    const SpelledModel words("gold|a / other|b x2");
    as_released(words);
    CHECK(words.scored("GOLD / gold.") == "a b");
}

TEST_CASE("a stored column of fractions is not taken for the percentages of training") {
    std::istringstream text(table("rate,y / 10%,a / 60%,b"));
    const Model model = fit_rules(read_table(text)).model();
    const auto rates = [](double rate) { return Frame{{.name = "rate", .numbers = std::vector(20, rate)}}; };
    CHECK_THROWS_WITH(score(model, rates(0.6)), has("could be 0.6% or 60%"));
    CHECK(score(model, rates(60)).front().text == "b");
    CHECK(score_row(model, {{"rate", 0.6}}).text == "a");
}

}  // namespace
}  // namespace id3::test

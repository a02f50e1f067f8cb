#include <fmt/format.h>

#include <random>

#include "support/catch.hpp"
#include "support/scratch.hpp"
#include "support/tables.hpp"

namespace id3::test {
namespace {

std::vector<nlohmann::json> values_in(const Run& run) {
    std::vector<nlohmann::json> values;
    const nlohmann::json result = run.json();
    for (const nlohmann::json& each : result["by_value"]) values.push_back(each["value"]);
    return values;
}

TEST_CASE("each value's figures are those of a file of its own rows") {
    const std::string options = GENERATE("", "--positive k1 --cost k1=3 --weight w",
                                         "--leaves linear --frequency w", "--positive k0 --group w");
    CAPTURE(options);
    std::mt19937 random(1);
    std::string csv = random_csv(1, {.rows = 400});
    if (options.starts_with("--leaves")) csv = with_numeric_target(csv);
    const Scratch scratch;
    scratch.write("train.csv", with_weights(csv, 1, 1));
    scratch.write("test.csv", with_column(with_weights(csv, 2, 1), "region",
                                          [&] { return fmt::format("r{}", random() % 3); }));
    scratch.shell("id3 train train.csv -t y --max-depth 2 -o m.json " + options);
    const nlohmann::json by_value =
        scratch.shell("id3 evaluate m.json test.csv --by region --json").json()["by_value"];
    REQUIRE(by_value.size() == 3);
    for (const nlohmann::json& own : by_value) {
        const nlohmann::json alone =
            scratch
                .shell(fmt::format("grep -E ',(region|{})$' test.csv | id3 evaluate m.json - --json",
                                   own["value"].get<std::string>()))
                .json();
        CHECK(own.size() >= 5);
        for (const auto& item : own.items()) {
            if (item.key() != "value") CHECK(item.value() == alone[item.key()]);
        }
    }
}

TEST_CASE("values come in their own order, with their spellings merged and the missing cells last") {
    const Scratch scratch;
    scratch.write("t.csv", table("x,sex,month,size,y / 1,male,Mar-2024,10,a x2 / 2,Male,Dec-2023,9,b / "
                                 "1,female,Apr-2024,100,b / 2,,Apr-2024,?,b"));
    scratch.shell("id3 train t.csv --ignore sex,month,size -o m.json");
    const auto values_of = [&](const std::string& column) {
        return values_in(scratch.shell("id3 evaluate m.json t.csv --json --by " + column));
    };
    using Values = std::vector<nlohmann::json>;
    CHECK(values_of("sex") == Values{"female", "male", nullptr});
    CHECK(values_of("month") == Values{"Dec-2023", "Mar-2024", "Apr-2024"});
    CHECK(values_of("size") == Values{"9", "10", "100", nullptr});
    CHECK(values_of("x") == Values{"1", "2"});
    CHECK(values_of("y") == Values{"a", "b"});
    CHECK_THAT(scratch.shell("id3 evaluate m.json t.csv --by sex").out, has("\nmale          3    100.0%"));
}

TEST_CASE("a breakdown needs a column of few values, and a page hides the smallest") {
    const Scratch scratch;
    std::string csv = "n,name,x,y\n";
    for (int row = 0; row < 1001; ++row)
        csv += fmt::format("{},{},{},k{}\n", row, row < 2 ? "Rare" : "Common", row % 2, row % 2);
    scratch.write("t.csv", csv);
    scratch.shell("id3 train t.csv --ignore n,name -o m.json");
    CHECK_THAT(scratch.shell("id3 evaluate m.json t.csv --by n").err, has("\"n\" has over 1,000 values"));
    CHECK(scratch.shell("id3 evaluate m.json t.csv --by nam").status == 2);
    CHECK_THAT(scratch.shell("id3 evaluate m.json t.csv --by name --report r.md > /dev/null; cat r.md").out,
               has("Common") && !has("Rare"));
    CHECK_THAT(
        scratch.shell("id3 evaluate m.json t.csv --by name --report r.md --verbose > /dev/null; cat r.md")
            .out,
        has("Rare"));
}

}  // namespace
}  // namespace id3::test

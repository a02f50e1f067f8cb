#include <fmt/format.h>

#include "api/frames.hpp"
#include "read/load.hpp"
#include "support/catch.hpp"
#include "support/scratch.hpp"
#include "support/tables.hpp"

namespace id3::test {
namespace {

const std::string deliveries = table(
    "due,came,from,to,fee,paid,mode / 13/01/2024,14/01/2024,Oslo,Oslo,$5.00,5,air / "
    "02/02/2024,01/02/2024,Oslo,Rome,$7.50,5,air / "
    "01/03/2024,N/A,Rome,rome,$20.00,NA,sea / 30/01/2024,02/02/2024,to,Oslo,$1.00,3,sea / "
    "05/05/2024,05/05/2024,,Rome,,3,air");

// The target of each parcel, by its first letter.
std::string outcomes_of(const std::string& condition) {
    const Dataset data = dataset_of(deliveries, {.target_if = condition});
    std::string letters;
    for (std::size_t row = 0; row < data.cells.rows; ++row)
        letters += data.schema.target.values[data.cells.target.codes[row]].front();
    return letters;
}

TEST_CASE("a condition reads each column as training would, and may compare two") {
    CHECK(outcomes_of("came > due") == "ynnyn");
    CHECK(outcomes_of("came >= due") == "ynnyy");
    CHECK(outcomes_of("month(came) != month(due)") == "nnnyn");
    CHECK(outcomes_of("came is not missing") == "yynyy");
    CHECK(outcomes_of("due < 2024-02-02") == "ynnyn");
    CHECK(outcomes_of("fee > paid") == "nynnn");
    CHECK(outcomes_of("fee >= 7.5 OR paid is missing") == "nyynn");
    CHECK(outcomes_of("to = from") == "ynynn");
    CHECK(outcomes_of("from = to") == "nnnyn");  // since "to" is one of its values
    CHECK(outcomes_of("NOT (from = Oslo AND fee < 6)") == "nyyyn");
    CHECK_THROWS_WITH(outcomes_of("fee > due"),
                      has(R"(at character 7: "fee" holds numbers and "due" holds dates)"));
    CHECK_THROWS_WITH(outcomes_of("from < to"), has("no order"));
    CHECK_THROWS_WITH(outcomes_of("fee > 99"), has(R"(makes the target "no" in every row)"));
}

TEST_CASE("a made target leaves out its columns, and is made again for a file that is evaluated") {
    const Scratch scratch;
    scratch.write("raw.csv", deliveries);
    const Run run = scratch.id3({"train", "raw.csv", "--target-if", "came > due", "-t", "late", "-o",
                                 "m.json", "--test", "raw.csv", "--json"});
    CHECK(run.json()["target"] == "late");
    CHECK(run.json()["columns"] == nlohmann::json{"from", "to", "fee", "paid", "mode"});
    CHECK(run.json()["test"]["correct"] == 5);
    CHECK_THAT(run.err, has("warning: raw.csv: --target-if gives \"no\" to 1 row in which a value that it "
                            "compares is missing"));

    // No cell of this file shows that the day comes first, and the model remembers it.
    scratch.write("later.csv",
                  table("due,came,from,to,fee,paid,mode / 02/01/2025,01/02/2025,Oslo,Oslo,$5.00,5,air"));
    const nlohmann::json later = scratch.shell("id3 evaluate m.json - --json < later.csv").json();
    CHECK((later["per_class"][1]["class"] == "yes" && later["per_class"][1]["rows"] == 1));
    scratch.write("ready.csv", table("from,to,fee,paid,mode,late / Oslo,Oslo,$5.00,5,air,yes"));
    CHECK(scratch.id3({"evaluate", "m.json", "ready.csv", "--json"}).json()["correct"] == 1);
    CHECK(scratch.id3({"refit", "m.json", "raw.csv", "--json"}).json()["rules"] == run.json()["rules"]);

    CHECK(
        scratch.id3({"train", "raw.csv", "--target-if", "fee > 6", "-t", "fee", "--json"}).json()["target"] ==
        "fee");
    CHECK_THAT(scratch.id3({"train", "raw.csv", "--target-if", "fee > 6", "-t", "mode"}).err,
               has("already has one called \"mode\""));
    CHECK(scratch.id3({"regress", "raw.csv", "--target-if", "fee > 6"}).status == 2);
}

TEST_CASE("a column that the target is made from never becomes the group") {
    std::string csv = "customer,x\n";
    for (int row = 0; row < 600; ++row)
        csv += fmt::format("{},{}\n", row < 300 ? fmt::format("c{}", row / 6) : "", row / 6 * 37 % 101);
    const std::string labelled =
        with_column(csv, "y", [row = 0]() mutable { return row++ < 300 ? "yes" : "no"; });
    CHECK(dataset_of(labelled, {.ignore = {"customer"}}).schema.group == "customer");
    CHECK_FALSE(dataset_of(csv, {.target_if = "customer is not missing"}).schema.group);
}

TEST_CASE("--where gives the model of a file that has only those rows") {
    const unsigned seed = GENERATE(range(1U, 1 + seeds(6)));
    int number = 0;
    const std::string csv = with_column(pivot_of(random_csv(seed, {.rows = 400}), seed).counted, "z",
                                        [&] { return std::to_string(number++ * 7 % 10); });
    std::string kept;
    std::istringstream lines(csv);
    for (std::string line; std::getline(lines, line);) {
        if (line.back() == 'z' || line.back() < '4') kept += line + "\n";
    }
    TableOptions options{.target = "y", .frequency = "n"};
    const std::string expected = fit_rules(read_table(frame_of(kept), options)).model().to_string();
    options.where = "z < 4";
    CHECK(fit_rules(read_table(frame_of(csv), options)).model().to_string() == expected);

    // Small chunks put the rows in many batches.
    std::istringstream whole(csv);
    const Dataset selected = load_dataset(whole, options, {}, {.chunk_bytes = 200});
    options.where.reset();
    CHECK(grown(selected) == grown(dataset_of(kept, options)));
}

TEST_CASE("--where chooses the rows that are evaluated or tested, by any column") {
    const Scratch scratch;
    scratch.write("rows.csv", table("x,region,y / 1,north,a x3 / 2,north,b x2 / 1,south,b x4"));
    const Run run = scratch.id3({"train", "rows.csv", "--use", "x", "--where", "region = north", "--test",
                                 "rows.csv", "-o", "m.json", "--json"});
    CHECK((run.json()["columns"] == nlohmann::json{"x"} && run.json()["rows"] == 5 &&
           run.json()["test"]["rows"] == 5));
    CHECK_THAT(run.err, has("--where kept 5 of 9 rows"));
    const nlohmann::json south =
        scratch.shell("cat rows.csv | id3 evaluate m.json - --where 'region != north' --json").json();
    CHECK((south["rows"] == 4 && south["correct"] == 0));

    REQUIRE(
        scratch.id3({"train", "rows.csv", "--ordered", "region=south,north", "-o", "ordered.json"}).status ==
        0);
    CHECK(scratch.id3({"evaluate", "ordered.json", "rows.csv", "--where", "region > south", "--json"})
              .json()["rows"] == 5);

    const auto failure = [&](const std::string& condition) {
        return scratch.id3({"evaluate", "m.json", "rows.csv", "--where", condition});
    };
    CHECK(failure("x >").status == 2);
    CHECK_THAT(failure("x > 0 AND regin = north").err,
               has(R"(--where, at character 11: rows.csv has no column "regin"; did you mean "region"?)"));
    CHECK_THAT(failure("region = nort").err,
               has(R"(did you mean "north"?)") && has("no row meets the condition of --where"));
    CHECK(scratch.id3({"train", "rows.csv", "--use", "x", "--ignore", "region"}).status == 2);
    CHECK_THAT(scratch.id3({"train", "rows.csv", "--use", "regin"}).err,
               has("--use: rows.csv has no column \"regin\""));
}

}  // namespace
}  // namespace id3::test

// From a CSV file to a running export, through the real binary.
#include "support/catch.hpp"
#include "support/scratch.hpp"

namespace id3::test {
namespace {

void train(const Scratch& scratch, const std::string& file) {
    REQUIRE(scratch.id3({"train", file, "-o", "model.json"}).status == 0);
}

TEST_CASE("the manual's picture is what id3 draws today") {
    const Scratch scratch;
    train(scratch, source_path("data/play_tennis.csv"));
    CHECK(scratch.id3({"show", "model.json", "--as", "svg"}).out ==
          read_file(source_path("docs/play_tennis.svg")));
}

TEST_CASE("show passes its options on to the format") {
    const Scratch scratch;
    train(scratch, source_path("data/play_tennis.csv"));
    CHECK_THAT(scratch.shell("id3 show model.json --as svg --max-depth 1").out, has("rules 2–3"));
    CHECK_THAT(scratch.shell("id3 show model.json --as dot --max-depth 1").out, has("rules 2–3"));
    CHECK_THAT(scratch.shell("id3 show model.json --as sql --dialect spark --table days").out,
               has("FROM `days`"));
}

TEST_CASE("every export of a trained tree is accepted, be it one leaf or as deep as a tree can be") {
    std::string parity = "x,y\n";
    for (int x = 1; x <= 5000; ++x) parity += std::to_string(x) + (x % 2 == 0 ? ",even\n" : ",odd\n");
    const Scratch scratch;
    train(scratch, scratch.write("rows.csv", GENERATE_COPY(table("x,y / 4,ok"), parity)));
    const Run run = scratch.shell(R"(set -e -o pipefail
id3 show model.json --as svg | xmllint --noout -
id3 show model.json --as dot | nop > /dev/null
id3 show model.json --as c | cc -x c -std=c99 -Wall -Wextra -Wpedantic -Werror -fsyntax-only -
id3 show model.json --as python | python3 -I -S
id3 show model.json --as sql | sqlite3 -bail -csv -cmd '.import rows.csv data' | cut -d, -f3 > exported
id3 predict model.json rows.csv --quiet | tail -n +2 | cut -d, -f3 | cmp - exported)");
    CHECK(run.err.empty());
    CHECK(run.status == 0);
}

}  // namespace
}  // namespace id3::test

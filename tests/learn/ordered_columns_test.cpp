#include <random>

#include "support/catch.hpp"

#include "support/scratch.hpp"

namespace id3::test {
namespace {

TEST_CASE("an ordered column is cut only in its order, and prints in it") {
    const Scratch scratch;
    scratch.write("t.csv", table("size,y / XS,a x4 / S,a x4 / M,b x3 / L,b x3 / XL,a x2"));
    const Run run = scratch.shell("id3 train t.csv --ordered size=XS,S,M,L,XL -o m.json");
    CHECK_THAT(run.out, has("size IN {XS, S}") && has("2  IF size IN {M, L}") && has("3  IF size = XL"));
    CHECK(scratch.shell("id3 show m.json").out == run.out);
}

TEST_CASE("a listed value that training lacks takes the side that it lies on") {
    const Scratch scratch;
    scratch.write("t.csv", table("size,y / S,a x30 / M,a x30 / XL,b x20"));
    const std::string flags = GENERATE("", "--auto", "--rule-list", "--holdout 25%");
    scratch.shell("id3 train t.csv --ordered size=XS,S,M,XL,XXL -o m.json " + flags);
    CHECK(scratch.shell("id3 predict m.json --size XS; id3 predict m.json --size XXL").out == "a\nb\n");
}

TEST_CASE("no kind of model takes ordered values out of their order") {
    const std::vector<std::string> order{"v3", "v0", "v5", "v1", "v4", "v2"};
    const std::string flags =
        GENERATE("--max-rules 6", "--auto", "--auto --max-rules 4", "--rule-list", "--auto --positive k1");
    const Scratch scratch;
    std::size_t sets = 0;
    for (unsigned seed = 0; seed < 3; ++seed) {
        // Every other value in the order is alike, which tempts a grouping.
        std::mt19937 random(seed);
        std::string csv = "x1,y\n";
        for (int row = 0; row < 300; ++row) {
            const auto place = random() % order.size();
            csv += order[place] +
                   ((place % 2 == seed % 2) != (random() % 8 == 0) || place == 1 ? ",k1\n" : ",k0\n");
        }
        scratch.write("t.csv", csv);
        const nlohmann::json model =
            scratch.shell("id3 train t.csv --json --ordered x1=v3,v0,v5,v1,v4,v2 " + flags).json();
        for (const auto& rule : model["rules"]) {
            for (const auto& condition : rule["conditions"]) {
                if (condition["column"] != "x1" || !condition.contains("values")) continue;
                std::string passing;
                for (const std::string& value : order)
                    passing += (std::ranges::count(condition["values"].get<std::vector<std::string>>(),
                                                   value) > 0) == (condition["op"] == "in")
                                   ? 'x'
                                   : ' ';
                CAPTURE(flags, seed, passing);
                CHECK(passing.find(" x", passing.find('x')) == std::string::npos);
                ++sets;
            }
        }
    }
    CHECK(sets > 0);
}

TEST_CASE("a value may hold a comma, and the list must be sound") {
    const Scratch scratch;
    scratch.write("t.csv", "pay,y\n\"under $1,000\",a\n\"$1,000 or more\",b\nnone,a\n");
    CHECK(scratch.shell("id3 train t.csv --ordered 'pay=none, under $1,000, $1,000 or more' --json")
              .json()["rules"]
              .size() == 2);

    const Run quoted = scratch.shell(
        R"(id3 train t.csv --ordered 'pay=None,"$1 to $9,99","under $1,000", "$1,000 or more"')");
    CHECK_THAT(quoted.out, has(R"(pay IN {None, "$1 to $9,99", "under $1,000"})"));

    const Run unlisted = scratch.shell("id3 train t.csv --ordered 'pay=nine,under $1,000,$1,000 or more'");
    CHECK(unlisted.status == 1);
    CHECK_THAT(unlisted.err,
               has("t.csv:4: in \"pay\", \"none\" is not in the list") && has("did you mean \"nine\""));
    for (const std::string wrong : {"pay", "pay=none", "pay=a,a", "pay=a,,b", "y=a,b", "cost=a,b",
                                    "pay=a,b --ordered pay=a,b", "pay=a,b --ignore pay"}) {
        CAPTURE(wrong);
        CHECK(scratch.shell("id3 train t.csv --ordered " + wrong).status == 2);
    }
}

}  // namespace
}  // namespace id3::test

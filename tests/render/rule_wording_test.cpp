#include <fmt/format.h>

#include <random>

#include "render/words/short_wording.hpp"
#include "support/catch.hpp"
#include "support/scratch.hpp"
#include "support/tables.hpp"

namespace id3::test {
namespace {

constexpr std::string_view footnote = "* or any value that training never saw";

TEST_CASE("rules, reasons, the outline and the pictures use the short form, with one footnote") {
    const Scratch scratch;
    scratch.write("t.csv", table("Contract,y / Monthly,a x9 / One year,b x2 / Two year,b x2"));
    scratch.shell("id3 train t.csv --splits binary -o m.json");
    const std::string command =
        GENERATE("show m.json", "show m.json --as tree", "predict m.json --Contract Weekly --why",
                 "show m.json --as svg", "show m.json --as dot");
    const std::string text = scratch.shell("id3 " + command).out;
    CHECK_THAT(text, has("Monthly*") && has(std::string(footnote)) && !has("NOT IN"));
    CHECK(text.find(footnote) == text.rfind(footnote));
    CHECK_THAT(scratch.shell("id3 show m.json --json").out,
               has(R"("op": "not in", "values": ["One year", "Two year"])"));
}

TEST_CASE("each condition takes its shortest exact form") {
    const auto rules_for = [](std::string_view shorthand, const std::string& flags) {
        const Scratch scratch;
        scratch.write("t.csv", table(shorthand));
        return scratch.shell("id3 train t.csv " + flags).out;
    };
    CHECK_THAT(rules_for("plan,y / pro,a / free,b / team,b", "--splits binary"),
               has("plan = pro ") && has("plan ≠ pro ") && !has("*"));
    CHECK_THAT(rules_for("senior,y / 0,a / 1,b", ""),
               has("senior = 0* ") && has("senior = 1* ") && has("above 0.5 counts as 1"));
    CHECK_THAT(rules_for("n,y / 0,a / 1,b / 2,b", ""), has("n <= 0.5 "));
    CHECK_THAT(rules_for("k,y / 1,a x20 / 2,b x20 / 3,c x20", "--auto"),
               has("k <= 1 ") && has("k = 2* ") && has("a fraction rounds up"));
    CHECK_THAT(rules_for("grade,y / A*,a x2 / A,b", "--splits binary"), has("grade = \"A*\"* "));
    CHECK_THAT(rules_for("x,y / p,a x717 / p,b x319 / q,b x3", ""), has("(69% of 1,036)") && has("(3/3)"));
}

TEST_CASE("a long list is printed once, under a name that the rules use") {
    std::mt19937 random(1);
    std::string csv = "shop,a,b,y\n";
    for (int row = 0; row < 6000; ++row) {
        const unsigned shop = row % 200;
        const auto a = random() % 6;
        const auto b = random() % 6;
        csv += fmt::format("shop{:04},{},{},{}\n", shop, a, b,
                           shop % 2 * 10 + (a > 2 ? 1 : 0) + (b > 2 ? 2 : 0));
    }
    const Scratch scratch;
    scratch.write("t.csv", csv);
    const std::string text = scratch.shell("id3 train t.csv --splits binary").out;
    CHECK_THAT(text, has("shop IN list A") && has("shop NOT IN list A") && has("\nlist A = {shop") &&
                         !has("list B"));
    CHECK(std::ranges::count(text, '{') == 1);
}

TEST_CASE("a list that differs little from an earlier one is said by the difference") {
    Schema schema{.columns = {{.name = "shop"}}};
    Condition first{.test = Test::one_of};
    for (Code code = 0; code < 200; ++code) {
        schema.columns[0].values.push_back(fmt::format("s{}", code));
        if (code < 100) first.values.push_back(code);
    }
    Condition second = first;
    second.values.back() = 150;

    NamedLists lists(schema);
    CHECK(lists.name_for(first) == "list A");
    CHECK(lists.name_for(second) == "list B");
    CHECK(lists.name_for(first) == "list A");
    CHECK(lists.definitions().back() ==
          std::vector<std::string>{"list B =", "list A", "with", "{s150}", "without", "{s99}"});
}

TEST_CASE("a share that is not all or none never reads as 100% or 0%") {
    const Scratch scratch;
    scratch.write("t.csv", table("x,y / p,a x2999 / p,b / q,b x1000"));
    const std::string trained = scratch.shell("id3 train t.csv --test t.csv -o m.json").out;
    CHECK_THAT(trained, has("3,999 of 4,000 correct") &&
                            has("Accuracy   >99.9%  95% interval 99.9% to >99.9%") &&
                            has("a      2999     >99.9%  100.0%  >99.9%"));
    CHECK_THAT(scratch.shell("id3 predict m.json --x p --why").out, has("a >99.9% and b <0.1%"));
    CHECK_THAT(scratch.shell("id3 evaluate m.json t.csv --positive b").out, has(">0.999") && !has("1.000"));

    scratch.write("weighted.csv", table("x,y,w / p,a,1e20 / p,b,1"));
    CHECK_THAT(scratch.shell("id3 train weighted.csv --weight w").out, has(">99.9% right"));

    scratch.write("gain.csv", table("x,z,y / p,u,a x2000 / q,u,b x2000 / q,v,a"));
    CHECK_THAT(scratch.shell("id3 train gain.csv").out, has("x >99% and z <1%"));
}

TEST_CASE("R² reads as 1 only for an exact fit") {
    const Scratch scratch;
    scratch.write("near.csv", table("x,y / 0,0 / 1,1000 / 2,2000.1"));
    CHECK_THAT(scratch.shell("id3 regress near.csv --report r.md").out, has("R² >0.999999"));
    CHECK_THAT(scratch.read("r.md"), has(">0.999 |"));
    scratch.write("exact.csv", table("x,y / 0,0.1 / 1,0.2 / 2,0.3"));
    CHECK_THAT(scratch.shell("id3 regress exact.csv").out, has("R² 1.000000"));
}

TEST_CASE("the fallbacks are never the larger part of the output") {
    const std::string flags = GENERATE("", "--splits binary", "--max-depth 1",
                                       "--max-depth 2 --splits binary", "--positive k1 --prune none",
                                       "--leaves mean --splits binary", "--leaves linear --max-rules 2");
    const Scratch scratch;
    for (unsigned seed = 0; seed < 6; ++seed) {
        const std::string csv = random_csv(seed, {.rows = 20 + 60 * seed, .missing_percent = 0});
        scratch.write("t.csv", flags.starts_with("--leaves") ? with_numeric_target(csv) : csv);
        const std::string text =
            scratch.shell("id3 train t.csv -o m.json " + flags + " > /dev/null; id3 show m.json").out;
        const std::size_t start = std::min(text.find("For values that no rule covers"), text.size());
        CAPTURE(text);
        REQUIRE_FALSE(text.empty());
        CHECK(2 * text.substr(start, text.find("\n\n", start) - start).size() < text.size());
    }
}

TEST_CASE("rules line up by display width") {
    const Scratch scratch;
    scratch.write("t.csv", table("날씨,y / 맑음,go x2 / é,no x2"));
    CHECK_THAT(scratch.shell("id3 train t.csv").out,
               has("1  IF 날씨 = é     THEN y = no  (2/2)\n2  IF 날씨 = 맑음  THEN y = go  (2/2)\n"));
}

}  // namespace
}  // namespace id3::test

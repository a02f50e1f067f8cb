// Scoring gives one answer, perhaps an empty one, for each record below the header.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <id3/id3.hpp>
#include <random>
#include <sstream>

#include "support/catch.hpp"
#include "support/scratch.hpp"

namespace id3::test {
namespace {

// Holds a tree, a tree of means and a line, each of which needs only the litres.
struct LitreModels : Scratch {
    LitreModels() {
        write("t.csv", table("litres,y / 10,1 / 20,1 / 40,2 / 50,2"));
        REQUIRE(shell("id3 train t.csv -o tree && id3 train t.csv --leaves mean -o means && id3 regress "
                      "t.csv -o line")
                    .status == 0);
    }

    [[nodiscard]] std::string scored(const std::string& csv, const std::string& model = "tree",
                                     const std::string& flags = "") const {
        write("rows.csv", csv);
        const Run run = shell(fmt::format("id3 predict {} rows.csv {}", model, flags));
        INFO(run.err);
        REQUIRE(run.status == 0);
        return run.out;
    }

    // A letter for each record: "a" if it has an answer, and "-" if not.
    [[nodiscard]] std::string answered(const std::string& rows) const {
        std::string letters;
        for (const Answer& answer : score(read_model(path("tree")), write("rows.csv", table(rows))))
            letters += answer.text.empty() ? '-' : 'a';
        return letters;
    }
};

TEST_CASE("people who are named like totals are scored") {
    CHECK(LitreModels().scored(table("name,litres / Ann,10 / Bob,20 / Sum,30 / Max,15 / Min,45 / Eve,12")) ==
          table("name,litres,predicted,confidence,rule / Ann,10,1,1,1 / Bob,20,1,1,1 / Sum,30,1,1,1 / "
                "Max,15,1,1,1 / Min,45,2,1,2 / Eve,12,1,1,1"));
}

TEST_CASE("only a sure total, an empty row and a line that is no row have empty answers") {
    const auto [rows, letters] = GENERATE(Catch::Generators::table<std::string, std::string>({
        {"name,litres,age / Ann,10,1 / ,, / Bob,20,2 / ,,", "a-a-"},
        {"litres,age / TBD,TBD / 10,30 / 20,40 / 30,50", "aaaa"},
        {"name,litres / A,10 / B,20 / Subtotal,30 / C,15 / D,45 / Subtotal,60 / Total Wine,12 / E,7",
         "aa-aa-aa"},
        {"name,litres,n / A,10,1 / B,20,2 / North total,30,3 / C,15,4 / D,45,5 / South total,60,9 / Total "
         "Wine,12,8",
         "aa-aa-a"},
        {"name,litres,shops,vans / A,100,1,2 / B,250,2,1 / Total Wine,730,3,3", "aaa"},
        {"name,litres,age / Ann,100,4 / Bob,230,7 / Cy,120,3 / Sum,900,2", "aaaa"},
        {"name,litres / Esso,10 / Aral,25 / Total,9000 / Eni,15", "aaaa"},
        {"name,litres / A,10 / B,20 / C,15 / Total,45 / Made by us", "aaa--"},
        {"name,litres / A,10 / B,20 / C,15 / Total,45 / Zed,", "aaa-a"},
        {"name,litres / A,10 / name,litres / # a, b, c / #1 fan,20", "a--a"},
    }));
    CAPTURE(rows);
    CHECK(LitreModels().answered(rows) == letters);
}

TEST_CASE("a record that is no data keeps its cells, and has the width of the others") {
    const LitreModels models;
    const std::string csv = "name,litres\nA,10\n,\n\n# a, b, c\n# d\nB,50\n\n";
    CHECK(models.scored(csv, "tree", "--id3-shares") ==
          "name,litres,predicted,confidence,rule,share_1,share_2\nA,10,1,1,1,1,0\n,,,,,,\n\"# a, b, "
          "c\",,,,,,\n# d,,,,,,\n"
          "B,50,2,1,2,0,1\n");
    CHECK(models.scored("litres\n10\n\n50\n\n", "means") == "litres,predicted,rule\n10,1,1\n,,\n50,2,2\n");
}

TEST_CASE("each JSON answer gives its line") {
    const LitreModels models;
    const std::string csv = "Deliveries\n\nname,litres\n\"A\nB\",10\n,\n\nC,50\n";
    CHECK(models.scored(csv, "means", "--json") == R"({"line": 4, "predicted": 1, "rule": 1}
{"line": 6, "predicted": null, "rule": null}
{"line": 8, "predicted": 2, "rule": 2}
)");
    CHECK_THAT(models.scored(csv, "tree", "--json"),
               has(R"({"line": 6, "predicted": null, "confidence": null, "rule": null, "shares": null})") &&
                   has(R"({"line": 8, "predicted": "2", )"));
    CHECK_THAT(models.scored(csv, "line", "--json"),
               has("{\"line\": 6, \"predicted\": null}\n{\"line\": 8, "));
}

TEST_CASE("over many chunks, the command and the library keep every record in its place") {
    constexpr std::size_t records = 100'000;
    const std::array<std::string, 6> odd{",", "Total,", "name,litres", "Max,15", "Sum,30", "# note"};
    std::mt19937 dice(1);
    std::string csv = "name,litres\n";
    for (std::size_t i = 0; i < records; ++i)
        csv += (i > 0 && dice() % 500 == 0 ? odd.at(dice() % odd.size())
                                           : fmt::format("p{},{}", i, dice() % 60)) +
               '\n';
    const LitreModels models;
    std::istringstream given(csv);
    std::istringstream scored(models.scored(csv));
    std::size_t kept = 0;
    for (std::string line, out; std::getline(given, line) && std::getline(scored, out);)
        kept += out.starts_with(line + ',') ? 1 : 0;
    CHECK(kept == records + 1);
    CHECK_THAT(models.scored(csv, "tree", "--json | tail -n 1"),
               has(fmt::format("\"line\": {},", records + 1)));

    const std::vector<Answer> answers = score(read_model(models.path("tree")), models.path("rows.csv"));
    REQUIRE(answers.size() == records);
    std::size_t line = 2;
    CHECK(std::ranges::all_of(answers, [&](const Answer& answer) { return answer.line == line++; }));
}

TEST_CASE("a frame's answers give their rows, from 1") {
    const LitreModels models;
    const auto answers =
        score(read_model(models.path("tree")), Frame{{.name = "litres", .numbers = {10, NAN, 50}}});
    REQUIRE(answers.size() == 3);
    CHECK((answers[0].line == 1 && answers[2].line == 3 && answers[1].text == "1"));
}

TEST_CASE("a program can pass a number itself, whatever the training file's decimal mark") {
    std::istringstream csv(
        table("x;code;y / 1,5;7;low / 2,5;7;low / 1.250;7;high / 2.400,5;7;high / 2,5;8;other"));
    const Model model = fit_rules(read_table(csv, {.categorical = {"code"}})).model();
    CHECK(score_row(model, {{"x", 2.125}, {"code", 7}}).text == "low");
    CHECK(score_row(model, {{"x", 2.5}, {"code", 8.0}}).text == "other");
    CHECK(score_row(model, {{"x", "2.125"}, {"code", std::string("7")}}).text == "high");
    CHECK(score_row(model, {{"x", 0}, {"code", "7"}}).text == "low");
    CHECK(score_row(model, {{"x", NAN}, {"code", 7}}).rule ==
          score_row(model, {{"x", ""}, {"code", 7}}).rule);
    CHECK(score_row(model, std::map<std::string, std::string>{{"x", "1,5"}, {"code", "7"}}).text == "low");
}

TEST_CASE("a scored file keeps the input's cells, and defuses only labels that are formulas") {
    const Scratch scratch;
    scratch.write("train.csv", table("x,y / a,=1+1 x2 / b,@SUM(A1) x2 / c,-cmd x2 / d,+ x2 / e,-1.5 x2"));
    scratch.write("later.csv", table("x;memo /  a ;=A1 / \"b\";\"p;\nq\" / c;1,50 / d;\x1B / e;"));
    REQUIRE(scratch.shell("id3 train train.csv -o model.json").status == 0);
    const Run run = scratch.shell("id3 predict model.json later.csv");
    CHECK(run.out ==
          table("x;memo;predicted;confidence;rule /  a ;=A1;'=1+1;1;1 / \"b\";\"p;\nq\";'@SUM(A1);1;2 / "
                "c;1,50;'-cmd;1;3 / d;\x1B;+;1;4 / e;;-1.5;1;5"));
    CHECK_THAT(run.err, has("--verbatim"));

    const Run verbatim = scratch.shell("id3 predict model.json later.csv --verbatim");
    std::string without_apostrophes = run.out;
    std::erase(without_apostrophes, '\'');
    CHECK(verbatim.out == without_apostrophes);
    CHECK(verbatim.err.empty());
}

}  // namespace
}  // namespace id3::test

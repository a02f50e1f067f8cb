#include "render/picture/cards.hpp"
#include "render/picture/dot.hpp"
#include "render/picture/svg.hpp"
#include "support/catch.hpp"
#include "support/export_runners.hpp"
#include "support/scratch.hpp"
#include "support/tables.hpp"

namespace id3::test {
namespace {

void check_tree_of_numbers(const ExportCase& classifier, Leaves leaves) {
    INFO(classifier.name);
    const NumberCase example = number_case(classifier, leaves);
    check_every_language(example);
    Details rules;
    for (const NodeId node : classifier.nodes)
        rules.push_back({static_cast<double>(example.model.shape.rule_number(node).value_or(0))});
    CHECK(details_in_python(example) == rules);
    CHECK(details_in_c(example) == rules);
    for (const CellsAs storage : {CellsAs::text, CellsAs::typed})
        CHECK(details_in_sqlite(example, storage) == rules);
}

TEST_CASE("formulas and polynomials take a date as days in every language") {
    check_every_language(number_case(date_case(Growth::bushy, 200), Leaves::linear));
    check_every_language(linear_date_case());
}

}  // namespace

TEST_CASE("every export of a tree of means gives predict's number and rule, as ifs and as a table") {
    for (const ExportCase& classifier :
         {random_case(1, Growth::bushy), deepest_case(), one_leaf_case(), date_case(Growth::lopsided, 200)})
        check_tree_of_numbers(classifier, Leaves::mean);
}

TEST_CASE("every export of a tree of formulas gives predict's number and rule") {
    for (const ExportCase& classifier :
         {random_case(2, Growth::bushy, 200), random_case(3, Growth::lopsided, 40), twin_values_case(),
          one_leaf_case(), date_case(Growth::balanced, 100)})
        check_tree_of_numbers(classifier, Leaves::linear);
}

TEST_CASE("the exports of formulas read real booleans") {
    const NumberCase example = number_case(boolean_case(Growth::bushy, 100), Leaves::linear);
    check_estimates(example, run_in_sqlite(example, CellsAs::booleans), 1e-12);
    check_estimates(example, run_in_sqlite(example, CellsAs::typed), 1e-12);
    check_estimates(example, run_in_python(example, CellsAs::booleans), 0);
}

TEST_CASE("a calculator that follows the printed rule, and the exports, give what predict gives") {
    const Scratch scratch;
    scratch.write("train.csv", with_numeric_target(random_csv(1, {.rows = 600, .classes = 9}), 100, 7));
    scratch.write("new.csv", with_numeric_target(random_csv(1, {.rows = 300, .values = 5, .numbers = 600})));
    scratch.write("check.py", R"py(
import csv, re, sqlite3, model
text = open("rules.txt", encoding="utf-8").read()
stand_ins = dict(re.findall(r"(x\d) = ([-\d.]+)", text.partition("counts as:")[2]))
printed = re.findall(r"(?:THEN|ALWAYS) y = (.*?)(?:,\s+within (\S+) to (\S+))?\s+\(\d+ rows", text, re.S)
scored = list(csv.DictReader(open("scored.csv")))
columns = next(csv.reader(open("new.csv")))
db = sqlite3.connect(":memory:")
db.execute(f"CREATE TABLE data ({', '.join(columns)})")
db.executemany(f"INSERT INTO data VALUES ({', '.join('?' for _ in columns)})", [[row[name] for name in columns] for row in scored])
by_hand = held = 0
for row, selected in zip(scored, db.execute(open("model.sql").read())):
    predicted = float(row["predicted"])
    assert model.predict(row) == predicted and abs(selected[-1] - predicted) < 1e-11
    if row["rule"]:
        formula, least, most = printed[int(row["rule"]) - 1]
        formula = re.sub(r"\[(x\d) = (\w+)\]", lambda term: str(int(row[term[1]] == term[2])), formula)
        formula = re.sub(r"x\d", lambda term: row[term[0]] or stand_ins[term[0]], formula)
        total = eval("(" + formula.replace("×", "*") + ")")
        assert predicted == (min(max(total, float(least)), float(most)) if least else total)
        by_hand += 1
        held += predicted != total
print(by_hand > 250, held > 0)
)py");
    const std::string leaves = GENERATE("mean", "linear");
    const Run run =
        scratch.shell("set -e\nid3 train train.csv --auto -o m.json --leaves " + leaves + R"( > rules.txt
        id3 predict m.json new.csv > scored.csv
        id3 show m.json --as python > model.py
        id3 show m.json --as sql > model.sql
        python3 check.py)");
    INFO(run.err);
    CHECK(run.out == (leaves == "mean" ? "True False\n" : "True True\n"));
}

TEST_CASE("a regression tree's pictures are sound, and colour the lowest and the highest mean apart") {
    const Scratch scratch;
    scratch.write("t.csv", table("<x>,R&D / 1,10 x2 / 2,20 x2 / 3,90 x2"));
    const Run run = scratch.shell(R"(set -e -o pipefail
        id3 train t.csv --leaves mean -o m.json > /dev/null
        id3 show m.json --as dot | dot -Tsvg | xmllint --noout --nonet -
        id3 show m.json --as svg | xmllint --xpath '//*[@class="card"]/@stroke' -)");
    CHECK(run.err.empty());
    CHECK(run.out ==
          " stroke=\"#8c959f\"\n stroke=\"#8c959f\"\n stroke=\"#0072b2\"\n stroke=\"#2e83b1\"\n "
          "stroke=\"#d55e00\"\n");
}

TEST_CASE("the pictures of hostile formulas are well formed") {
    const NumberCase example = number_case(random_case(1, Growth::bushy, 30), Leaves::linear);
    const Picture picture = picture_of(example.model, GENERATE(1U, 9U));
    CHECK(
        output_of("xmllint --noout input", captured([&](Output& out) { write_svg(out, picture); })).empty());
    CHECK_THAT(output_of("dot -Tcanon input", captured([&](Output& out) { write_dot(out, picture); })),
               has("mean"));
}

}  // namespace id3::test

#include "support/catch.hpp"
#include "support/export_runners.hpp"
#include "support/scratch.hpp"
#include "support/tables.hpp"

namespace id3::test {
namespace {

// SQLite prints 15 digits.
void check_details(const ExportCase& example, const Details& details, double tolerance) {
    INFO(example.name);
    const RuleSet model = example.model;
    const std::size_t classes = model.schema.target.values.size();
    const auto is_right = [&](const std::vector<double>& found, NodeId node) {
        bool right = found.size() == classes + 1 &&
                     found[0] == static_cast<double>(model.shape.rule_number(node).value_or(0));
        for (ClassId label = 0; right && label < classes; ++label)
            right = std::abs(found[label + 1] - model.answers.share(node, label)) <= tolerance;
        return right;
    };
    REQUIRE(details.size() == example.nodes.size());
    CHECK(std::ranges::mismatch(details, example.nodes, is_right).in1 - details.begin() ==
          std::ssize(details));
}

}  // namespace

TEST_CASE("every export gives the rule's number and the shares that predict gives") {
    for (ExportCase example : export_cases()) {
        check_details(example, details_in_python(example), 0);
        check_details(example, details_in_c(example), 0);
        // SQL refuses names that differ only in letter case.
        for (int label = 0; std::string & name : example.model.schema.target.values)
            name += std::to_string(label++);
        for (const CellsAs storage : {CellsAs::text, CellsAs::typed})
            check_details(example, details_in_sqlite(example, storage), 1e-14);
    }
}

TEST_CASE("the exports of a model with weights, costs and a positive class agree with its scored file") {
    const Scratch scratch;
    scratch.write("train.csv", with_weights(random_csv(1, {.rows = 400}), 1, 0.3));
    scratch.write("new.csv", random_csv(1, {.rows = 200, .values = 5}));
    scratch.write("check.py", R"py(
import csv, sqlite3, model
scored = list(csv.DictReader(open("scored.csv")))
columns = next(csv.reader(open("new.csv")))
db = sqlite3.connect(":memory:")
db.row_factory = sqlite3.Row
db.execute(f"CREATE TABLE data ({', '.join(columns)})")
db.executemany(f"INSERT INTO data VALUES ({', '.join('?' for _ in columns)})", [[row[name] for name in columns] for row in scored])
for row, selected in zip(scored, db.execute(open("model.sql").read())):
    assert selected.keys() == columns + ["predicted", "probability"]
    assert selected["predicted"] == row["predicted"] == model.predict(row)
    assert abs(selected["probability"] - float(row["probability"])) < 1e-15
    assert model.predict_shares(row) == {
    name: float(row["share_" + name]) for name in ("k0", "k1", "k2")
    }
    assert str(model.predict_rule(row) or "") == row["rule"]
print(len(scored), any(float(row["confidence"]) < float(row["share_k0"]) for row in scored), any(not row["rule"] for row in scored))
)py");
    const Run run = scratch.shell(R"(set -e
        id3 train train.csv --weight w --cost k2=4 --positive k1 --prune pessimistic -o m.json > /dev/null
        id3 predict m.json new.csv --id3-shares > scored.csv
        id3 show m.json --as python > model.py
        id3 show m.json --as sql > model.sql
        python3 check.py)");
    INFO(run.err);
    CHECK(run.out == "200 True True\n");
}

TEST_CASE("two models in C still link when only id3_predict and id3_row are renamed") {
    const Scratch scratch;
    scratch.write("t.csv", table("x,y / 1,a / 2,b"));
    scratch.write("main.c", R"(
struct row { double x; };
long first_rule(const struct row *), second_rule(const struct row *);
int main(void) { struct row row = {2}; return (int)(first_rule(&row) + 10 * second_rule(&row)); }
)");
    const Run run = scratch.shell(R"(set -e
        id3 train t.csv -o m.json > /dev/null
        id3 show m.json --as c > m.c
        for name in first second; do cc -c -Did3_predict=$name -Did3_row=row m.c -o $name.o; done
        cc main.c first.o second.o && ./a.out)");
    CHECK(run.err.empty());
    CHECK(run.status == 22);
}

}  // namespace id3::test

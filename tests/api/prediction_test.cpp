#include "support/catch.hpp"
#include "support/scratch.hpp"

namespace id3::test {
namespace {

// A scratch folder that holds m.json.
struct TrainedFolder : Scratch {
    explicit TrainedFolder(const std::string& csv = read_file(source_path("data/play_tennis.csv"))) {
        REQUIRE(id3({"train", write("train.csv", csv), "-o", "m.json"}).status == 0);
    }

    [[nodiscard]] Run ask(const std::string& flags) const { return shell("id3 predict m.json " + flags); }

    [[nodiscard]] Run evaluate(const std::string& csv, const std::string& flags = "") const {
        write("test.csv", csv);
        return shell("id3 evaluate m.json test.csv " + flags);
    }
};

}  // namespace

TEST_CASE("a row given as flags gets its class alone") {
    const TrainedFolder tennis;
    const Run run = tennis.ask("--Outlook Overcast --Temperature Hot --Humidity Normal --Wind Weak");
    CHECK(run.out == "Yes\n");
    CHECK(run.err.empty());
    CHECK(tennis.ask("--outlook=Rain --set Wind=Strong").out == "No\n");
    CHECK(tennis.shell("id3 classify --Outlook Overcast m.json").out == "Yes\n");
    CHECK(tennis.ask("--Outlook Rain --Wind Weak --json").json() ==
          nlohmann::json{
              {"predicted", "Yes"}, {"confidence", 1}, {"rule", 3}, {"shares", {{"No", 0}, {"Yes", 1}}}});
}

TEST_CASE("why gives the rule, the row's values and the class shares") {
    CHECK(TrainedFolder().ask("--Outlook Rain --Wind Weak --why").out ==
          "Yes\n"
          "Rule 3       IF Outlook = Rain AND Wind = Weak THEN PlayTennis = Yes\n"
          "This row     Outlook = Rain and Wind = Weak\n"
          "In training  Yes 100.0% (3/3)\n");
}

TEST_CASE("a row that fits no branch gets the majority of the node where it stopped") {
    const Run unseen = TrainedFolder(table("colour,buy / red,yes x3 / blue,no x2")).ask("--colour green");
    CHECK(unseen.out == "yes\n");
    CHECK_THAT(unseen.err, has("green") && has("fallback"));
    const TrainedFolder shapes(
        table("shape,size,y / round,s,a x3 / round,m,b x2 / square,s,c x2 / square,m,c x2 / square,l,c x2"));
    CHECK(shapes.ask("--shape round --size l").out == "a\n");
    CHECK_THAT(shapes.ask("--shape round --why").out, has("size is missing") && has("60.0% (3/5)"));
}

TEST_CASE("a slip in a query is mended with a note, or refused with a hint") {
    const TrainedFolder tennis;
    const Run lower_case = tennis.ask("--Outlook rain --Wind Strong");
    CHECK(lower_case.out == "No\n");
    CHECK_THAT(lower_case.err, has("Rain"));
    const Run misspelt = tennis.ask("--Outlok Rain");
    CHECK(misspelt.status == 2);
    CHECK_THAT(misspelt.err, has("did you mean") && has("Outlook"));
    const Run clash = TrainedFolder(table("why,y / p,a / q,b")).ask("--why p");
    CHECK(clash.status == 2);
    CHECK_THAT(clash.err, has("--set"));
}

TEST_CASE("the printed threshold is the model's, and negative numbers pass as values") {
    const TrainedFolder doses(table("dose,y / 0.0000012,lo x2 / 0.0000018,hi x2"));
    const std::string threshold =
        doses.id3({"show", "m.json", "--json"}).json()["rules"][0]["conditions"][0]["value"].dump();
    CHECK(std::stod(threshold) == 0.0000015);
    CHECK(doses.ask("--dose " + threshold).out == "lo\n");
    CHECK(doses.ask("--dose -3").out == "lo\n");
    CHECK(doses.ask("--dose 0.00000151").out == "hi\n");
    CHECK(doses.ask("--dose much").status == 2);
}

TEST_CASE("a file is scored row by row, as CSV or as JSON Lines") {
    const TrainedFolder tennis;
    tennis.write("new.csv", table("Wind,id,Outlook,Humidity / Strong,1,Rain,High / Weak,2,Sunny,?"));
    CHECK(tennis.ask("new.csv").out == table("Wind,id,Outlook,Humidity,predicted,confidence,rule / "
                                             "Strong,1,Rain,High,No,1,2 / Weak,2,Sunny,?,No,0.6,"));
    CHECK(
        tennis.ask("new.csv --json").out ==
        R"({"line": 2, "predicted": "No", "confidence": 1, "rule": 2, "shares": {"No": 1, "Yes": 0}})"
        "\n"
        R"({"line": 3, "predicted": "No", "confidence": 0.6, "rule": null, "shares": {"No": 0.6, "Yes": 0.4}})"
        "\n");
    CHECK_THAT(tennis.ask("new.csv | id3 predict m.json -").out,
               has("rule,id3_predicted,id3_confidence,id3_rule\n"));
}

TEST_CASE("evaluation matches columns by name, and names one that is absent") {
    const TrainedFolder model(table("a,b,y / 1,5,lo x2 / 9,5,hi x2"));
    CHECK_THAT(model.evaluate(table("note,y,b,a / x,lo,9,1")).out, has("1 of 1 correct"));
    const Run absent = model.evaluate(table("note,y,b / x,lo,9"));
    CHECK(absent.status == 1);
    CHECK_THAT(absent.err, has("\"a\""));
}

TEST_CASE("evaluation counts errors, fallbacks and labels that training never saw") {
    const TrainedFolder model(table("x,y / p,a x3 / q,b x2"));
    const std::string csv = table("x,y / p,a x4 / p,b / q,b x3 / new,a / q,c");
    const auto report = model.evaluate(csv, "--json").json();
    CHECK(report["rows"] == 10);
    CHECK(report["correct"] == 8);
    CHECK(report["accuracy"] == 0.8);
    CHECK(report["baseline"] == 0.5);
    CHECK(report["fallback_rows"] == 1);
    CHECK(
        report["confusion"] ==
        nlohmann::json::parse(R"({"labels": ["a", "b", "c"], "counts": [[5, 0, 0], [1, 3, 0], [0, 1, 0]]})"));
    // Wilson's interval for 8 of 10, then precision 5/6, recall 5/5 and F1 10/11.
    CHECK_THAT(model.evaluate(csv).out, has("49.0% to 94.3%") && has("83.3%  100.0%  90.9%"));
    CHECK(model.id3({"train", "train.csv", "--test", "test.csv", "--json"}).json()["test"] == report);
    CHECK_THAT(model.evaluate(table("x,y / q,a x2")).err, has("no better"));
}

TEST_CASE("a query with no columns says which the model has") {
    const Run run = TrainedFolder().ask("");
    CHECK(run.out == "Yes\n");
    CHECK_THAT(run.err, has("no row was given") && has("\"Humidity\""));
}

TEST_CASE("a number means the same in a flag as in a file") {
    const TrainedFolder model(table("x;y / 1,5;lo x2 / 2.000,5;hi x2"));
    model.write("new.csv", table("x;z / 1.234;a"));
    CHECK(model.ask("new.csv --json").json()["predicted"] == "hi");
    CHECK(model.ask("--x 1.234").out == "hi\n");
    CHECK(model.ask("--x 1.5").out == "lo\n");
}

TEST_CASE("a value in another letter case means the same in a file as in a flag") {
    const TrainedFolder model(table("member,y / True,a x2 / False,b x3"));
    model.write("new.csv", table("member,y / TRUE,A"));
    for (const std::string row : {"new.csv", "--member TRUE"}) {
        const Run run = model.ask(row + " --json");
        CHECK(run.json()["predicted"] == "a");
        CHECK_THAT(run.err, has(R"(took "TRUE" as the known value "True")"));
    }
    CHECK(model.id3({"evaluate", "m.json", "new.csv", "--json"}).json()["correct"] == 1);

    const TrainedFolder twins(table("x,y / Ab,a / aB,b / other,c x2"));
    twins.write("new.csv", table("x / AB"));
    for (const std::string row : {"new.csv", "--x AB"})
        CHECK(twins.ask(row + " --json").json()["predicted"] == "c");
}

TEST_CASE("scoring doubts a point between thousands as training does") {
    const TrainedFolder model(table("x,y / 900,lo x2 / 1200,hi x2"));
    model.write("new.csv", table("x / 850 x1000 / 1.250"));
    const Run run = model.ask("new.csv");
    CHECK(run.status == 1);
    CHECK_THAT(run.err, has("new.csv:1002: ") && has("--decimal-comma"));
    CHECK(model.ask("new.csv --decimal-comma").out.ends_with("1.250,hi,1,2\n"));
    CHECK(model.ask("new.csv --decimal-point").out.ends_with("1.250,lo,1,1\n"));
}

TEST_CASE("added cells are written as the file writes its own") {
    const TrainedFolder model(table("x,y / p,a x3 / p,b / q,b"));
    const auto scored = [&](const std::string& csv, const std::string& flags = "") {
        model.write("new.csv", table(csv));
        return model.ask("new.csv " + flags).out;
    };
    CHECK(scored("x.n / p.1", "--separator .") == table(R"(x.n.predicted.confidence.rule / p.1.a."0.75".1)"));
    CHECK_THAT(scored("x_rule / p_1", "--separator _"), has(R"(x_rule_"id3_predicted"_)"));
    CHECK_THAT(scored("x;n / p;1,5"), has("p;1,5;a;0,75;1\n"));
    CHECK_THAT(scored("x;n / p;1.5"), has("p;1.5;a;0.75;1\n"));
    CHECK_THAT(scored("x,n / p,1", "--decimal-comma"), has(R"(p,1,a,"0,75",1)"));
    CHECK_THAT(scored("x   n /  r  1", "--separator spaces"), has("\nr 1 a 0.6 \"\"\n"));

    model.write("line.csv", table("x,y / 0,0 / 2,1 / 4,2"));
    REQUIRE(model.id3({"regress", "line.csv", "-o", "m.json"}).status == 0);
    CHECK_THAT(scored("x;n / 0,5;1"), has("0,5;1;0,2"));
    CHECK_THAT(scored(R"(x-n / "-4"-1)", "--separator=-"), has(R"("-4"-1-"-)"));
}

// Quadratic matching would take minutes over this.
TEST_CASE("a model and a file of 100,000 columns are matched by name") {
    const Scratch scratch;
    const Run run = scratch.shell(R"(
        row() { seq -f "$1" -s , 99998 | tr -d '\n'; echo ",$2"; }
        { row 'n%g' x,y; row '%g' 1,a; row '%g' 2,b; } >train.csv
        id3 train train.csv -o m.json >/dev/null
        sed '1s/.*/\U&/' train.csv | id3 evaluate m.json - --json)");
    CHECK(run.json()["correct"] == 2);
}

TEST_CASE("a column that the model lacks has no say in the decimal mark") {
    const TrainedFolder model(table("x,y / 1.5,lo x2 / 2000.5,hi x2"));
    model.write("new.csv", table("x;floors / 1.234;1,2"));
    CHECK(model.ask("new.csv --json").json()["predicted"] == "lo");
}

TEST_CASE("one column of a file cannot serve for two of the model") {
    const Run run =
        TrainedFolder(table("t,T,y / p,p,a / p,q,b / q,p,b / q,q,a")).evaluate(table("t,y / p,a"));
    CHECK(run.status == 1);
    CHECK_THAT(run.err, has(R"(both "t" and "T")"));
}

TEST_CASE("a row is not set aside for a value that the model knows") {
    const TrainedFolder totals(table("kind,y / Total,a x2 / Part,b x2"));
    totals.write("new.csv", table("kind,n / Part,1 x3 / Total,9"));
    CHECK_THAT(totals.ask("new.csv").out, has("Total,9,a,"));

    const TrainedFolder markers;
    markers.write("t.csv", table("u,v,y / 1,1,a x2 / 9,1,b x2 / 1,9,b x2"));
    markers.id3({"train", "t.csv", "--missing", "n.d.,skipped", "-o", "m.json"});
    markers.write("new.csv", table("u,v / n.d.,skipped / 1,1 / 9,1 / 1,9"));
    CHECK_THAT(markers.ask("new.csv").out, has("n.d.,skipped,"));
}

TEST_CASE("a last row with gaps is scored, also in a double-spaced file") {
    const TrainedFolder model(table("city,temp,y / Rome,20,a / Oslo,3,b"));
    for (const std::string city : {"New York", "Soma"}) {
        model.write("new.csv", table("city,temp / Rome,20 /  / Oslo,3 /  / " + city + ","));
        CHECK_THAT(model.ask("new.csv").out, has(city + ",,"));
    }
}

TEST_CASE("a file with no header keeps an empty last column that the model needs") {
    const TrainedFolder model(table("c1,c2,y / p,1,a x2 / p,9,b x2"));
    model.write("new.csv", table("p, x120 / p,9"));
    const Run run = model.ask("new.csv --no-header");
    CHECK(run.status == 0);
    CHECK(run.out.ends_with("p,9,b,1,2\n"));
}

TEST_CASE("rows with no values get a note, and no answer") {
    const TrainedFolder model(table("u,v,y / 1,1,a x2 / 9,1,b x2"));
    model.write("new.csv", table("u,v / 1,1 / , / 9,1 / , / ,"));
    CHECK_THAT(model.ask("new.csv").err, has("new.csv:3: gave no answer to 3 rows with no values"));
}

TEST_CASE("evaluation says when its file seems to be the training table") {
    const TrainedFolder model(table("x,y / p,a x3 / q,b x2"));
    CHECK_THAT(model.evaluate(table("x,y / p,a x3 / q,b x2")).out, has("flatter"));
    CHECK_THAT(model.evaluate(table("x,y / p,a x2 / q,b x3")).out, !has("flatter"));
}

TEST_CASE("a table of one row gives one rule, which evaluates with no NaN") {
    const Run run = TrainedFolder(table("x,y / 4,ok")).evaluate(table("x,y / 4,ok"));
    CHECK_THAT(run.out, has("1 of 1 correct") && !has("nan"));
}

}  // namespace id3::test

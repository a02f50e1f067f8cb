#include "support/catch.hpp"
#include "support/scratch.hpp"

namespace id3::test {

TEST_CASE("every command has help with an example") {
    const Scratch scratch;
    for (const std::string command : {"train", "predict", "evaluate", "show", "regress"}) {
        const Run run = scratch.id3({command, "--help"});
        CHECK(run.status == 0);
        CHECK_THAT(run.out, has("Examples:") && has("id3 " + command) && has("--json"));
    }
    CHECK(scratch.id3({"--version"}).out.starts_with("id3 2."));
}

TEST_CASE("the help says what each command is for") {
    CHECK_THAT(Scratch().id3({"--help"}).out, has("Learn a decision tree") && has("Answer for one row") &&
                                                  has("Measure a model") && has("Print a saved model") &&
                                                  has("Fit a line"));
}

TEST_CASE("a bad command line gives one line that names the cause, and exit code 2") {
    const auto [words, cause] = GENERATE(Catch::Generators::table<std::string, std::string>({
        {"", "name a command"},
        {"trian t.csv", "train"},
        {"train", "DATA"},
        {"train t.csv --max-dept 3", "--max-depth"},
        {"train t.csv --max-depth -1", "whole number"},
        {"train t.csv --criterion best", "gain|gain-ratio|gini"},
        {"train t.csv -t z", "\"z\""},
        {"train t.csv --cv 1", "--cv"},
        {"train t.csv --validation t.csv", "reduced-error"},
        {"show m.json --as svg --json", "--json"},
        {"show m.json --table t", "--as sql"},
        {"predict m.json t.csv --why", "--why"},
        {"predict m.json --x", "--x"},
        {"predict m.json --wy", "did you mean \"--why\""},
        {"predict m.json t.csv --shares", "did you mean \"--id3-shares\""},
        {"predict m.json --shares t.csv", "did you mean \"--id3-shares\""},
        {"predict m.json --shares --x p", "did you mean \"--id3-shares\""},
        {"predict m.json x=p", "as --x=p"},
        {"predict m.json --x --y a", "--x has no value"},
        {"predict m.json --x light blue", "quotes around"},
        {"train t.csv --cv", "--cv needs a value: --cv K"},
        {"train t.csv --criterion gnii", "did you mean \"gini\""},
        {"train t.csv --as svg", "id3 show MODEL --as"},
        {"train t.csv --degree 2", "an option of regress"},
        {"show m.json -o m.svg", "> FILE"},
        {"train t.csv --ignore x --categorical x", "both --ignore and --categorical"},
        {"train t.csv --cv= 2", "not \"\""},
        {"train t.csv --criterion= gini", "not \"\""},
        {"train t.csv --output= --json", "-o needs the name of a file"},
        {"train t.csv --target= --json", "\"\""},
        {"train t.csv --test= --json", "is empty"},
        {"train t.csv --test ''", "is empty"},
        {"--threads= train t.csv", "not \"\""},
        {"regress t.csv --plot= --json", "--plot needs the name of a file"},
        {"evaluate m.json t.csv --separator= --json", "not \"\""},
        {"show m.json --as= svg", "not \"\""},
        {"predict m.json --set= x=p", "NAME=VALUE, not \"\""},
        {"regress t.csv -o same.svg --plot ./same.svg", "would overwrite"},
    }));
    const Scratch scratch;
    scratch.id3({"train", scratch.write("t.csv", table("x,y / p,a / q,b")), "-o", "m.json"});
    const Run run = scratch.shell("id3 " + words);
    CAPTURE(words);
    CHECK(run.status == 2);
    CHECK(run.out.empty());
    CHECK_THAT(run.err, has(cause));
    CHECK(run.err.find('\n') == run.err.size() - 1);
}

TEST_CASE("an empty value is empty, and never the next word") {
    const Scratch scratch;
    scratch.write("t.csv", table("x,y / p,a x2 / ,b / --skip=,c"));
    const std::string plain = scratch.shell("id3 train t.csv --json -o m.json").out;
    for (const std::string words :
         {"t.csv --missing= --json", "--missing= t.csv --json",
          "t.csv --json --missing=", "t.csv --missing '' --json", "t.csv --missing= --missing= --json"}) {
        CAPTURE(words);
        CHECK(scratch.shell("id3 train " + words).out == plain);
    }
    for (const std::string words : {"--x=", "--x ''", "--set x=", "--set=x="})
        CHECK(scratch.shell("id3 predict m.json " + words + " --json").json()["predicted"] == "b");
    CHECK(scratch.shell("id3 predict m.json --missing= t.csv").out ==
          scratch.shell("id3 predict m.json t.csv").out);

    scratch.shell("id3 train t.csv --missing=--skip= -o m.json");
    CHECK(nlohmann::json::parse(scratch.read("m.json"))["missing"].back() == "--skip=");
}

TEST_CASE("a column may have the name that an option has after its prefix") {
    const Scratch scratch;
    scratch.id3({"train", scratch.write("t.csv", table("shares,y / p,a / q,b")), "-o", "m.json"});
    CHECK(scratch.id3({"predict", "m.json", "--shares", "q"}).out == "b\n");
}

TEST_CASE("a model that is saved under a picture's name gets a note") {
    const Scratch scratch;
    scratch.write("t.csv", table("x,y / 1,2 / 2,5 / 3,6"));
    const std::string command = GENERATE("train", "regress");
    CHECK_THAT(scratch.id3({command, "t.csv", "-o", "tree.SVG"}).err, has("id3 show MODEL --as"));
    CHECK_THAT(scratch.id3({command, "t.csv", "-o", "tree.model"}).err, !has("id3 show MODEL --as"));
    CHECK(scratch.id3({"show", "tree.SVG"}).status == 0);
}

TEST_CASE("a mistyped test file is found out before the training") {
    const Scratch scratch;
    const std::string command = GENERATE("train", "regress");
    const Run run =
        scratch.id3({command, scratch.write("t.csv", table("x,y / 1,2 / 2,3,4")), "--test", "tset.csv"});
    CHECK(run.status == 1);
    CHECK_THAT(run.err, has("tset.csv: cannot open it"));
}

TEST_CASE("quiet silences notes, and a reader who stops early causes no message") {
    const Scratch scratch;
    scratch.shell(R"({ echo x,y; seq 60000 | sed 's/.*/v&,a&/; s/,a.*\(.\)$/,k\1/; p; p'; } > t.csv)");
    const std::string warning = scratch.id3({"train", "t.csv", "--quiet"}).err;
    CHECK_THAT(warning, has("give the answer away") && !has("note"));
    CHECK_THAT(scratch.id3({"train", "t.csv"}).err, has("note"));
    const Run run = scratch.shell("id3 train t.csv | head -1");
    CHECK(run.out == "y from 1 column, 180,000 rows\n");
    CHECK(run.err == warning);
}

TEST_CASE("--verbose is refused where there are no rules for it to show") {
    const Scratch folder;
    folder.write("t.csv", table("x,y / 1,2 / 2,5 / 3,6"));
    CHECK(folder.shell("id3 train t.csv -o m.json --verbose && id3 regress t.csv -o line.json").status == 0);
    for (const std::string arguments :
         {"show m.json", "show m.json --as markdown", "show line.json --as html", "evaluate m.json t.csv",
          "regress t.csv --report r.html"}) {
        const Run run = folder.shell("id3 " + arguments + " --verbose");
        CAPTURE(arguments);
        CHECK(run.status == 2);
        CHECK_THAT(run.err, has("--verbose"));
    }
}

}  // namespace id3::test

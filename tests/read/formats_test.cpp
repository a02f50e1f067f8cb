// The ways in besides CSV: ARFF and aligned text.
#include "read/cases.hpp"

namespace id3::test {
namespace {

const std::string arff_top = "@relation r / @attribute x ";
const std::string arff_rest = " / @attribute y {a,b} / @data";

TEST_CASE("an ARFF file gives the model of the same rows in CSV, through every command") {
    const Scratch scratch;
    scratch.write("t.csv", read_file(source_path("data/play_tennis.csv")));
    scratch.write(
        "top",
        table("\uFEFF% Quinlan's days, in Latin-1: \xE9 /  / @RELATION 'the weather' / "
              "@attribute Outlook {Sunny, Overcast, Rain, Snow} / @attribute 'Temperature'{Hot,Mild,Cool} / "
              "@Attribute\tHumidity\t{ High , Normal } % a comment / @attribute \"Wind\" STRING / "
              "@attribute PlayTennis {Yes, No} /  / @DATA / % the rows"));
    REQUIRE(
        scratch
            .shell(
                R"(tail -n +2 t.csv | sed "s/Sunny/'&'/; 2~2s/,/, /g; 3s/,/\t/g" | cat top - | sed 's/$/\r/' >t.arff
                             gzip <t.arff >t.gz; id3 train t.csv -o m.json)")
            .status == 0);
    for (const std::string command : {"train", "predict m.json", "evaluate m.json --json"}) {
        const Run expected = scratch.shell("id3 " + command + " t.csv");
        for (const std::string input : {" t.arff", " t.gz", " - < <(cat t.arff)"}) {
            const Run run = scratch.shell(fmt::format("id3 {}{}", command, input));
            CHECK(run.out == expected.out);
            CHECK(run.err.empty());
        }
    }
}

TEST_CASE("ARFF's declared types, quotes and escapes are honoured") {
    check({
        {arff_top + "{1,2,01}" + arff_rest + " / 1,a / 2,b / ?,b", "x: 1 | 2 | ?"},
        {arff_top + "integer [1,9]" + arff_rest + " / 1,a / 01,b / ?,b", "x: #1 | #1 | ?"},
        {arff_top + "real" + arff_rest + " / 850,a / 1.250,b", "x: #850 | #1.25"},
        {arff_top + "string" + arff_rest + R"( / 'it\'s, "so"',a / "50%\n",b / 7,b / '',a)",
         R"(x: it's, "so" | 50% | 7 | ?)"},
        {arff_top + R"(date "yy-MM-dd HH:mm")" + arff_rest + " / '70-01-02 12:00',a", "x: #1.5"},
        {arff_top + R"(date "dd 'of' MMMM yyyy")" + arff_rest + " / '03 of January 1970',a", "x: #2"},
        {arff_top + "date" + arff_rest + " / 1970-01-02T06:00:00,a", "x: #1.25"},
        {arff_top + "date HH:mm" + arff_rest + " / 10:00,a", "x: 10:00"},
        {arff_top + "{Total,p,q,r,s} / @attribute n numeric" + arff_rest +
             " / p,1,a / q,2,a / r,3,b / s,4,b / Total,10,a",
         "x: p | q | r | s | Total"},
        {arff_top + "string / @attribute z {p}" + arff_rest + numbered(6, "D{},p,a"), "z: p x6",
         "looks like an identifier"},
        {arff_top + "{'?',p}" + arff_rest + " / '?',a / p,b", "x: ? | p", "though it is a declared value"},
        {arff_top + "{1,2}" + arff_rest + " / 1,a / 2,b", "x: #1 | #2", "", {.numeric = {"x"}}},
        {arff_top + "numeric" + arff_rest + " / 1,a / 2,b", "x: 1 | 2", "", {.categorical = {"x"}}},
        {arff_top + "string" + arff_rest + R"( / 'two\nlines',a / % note / p,?)", "x: two\nlines",
         "(first on line 7)"},
        {arff_top + "numeric" + arff_rest + " / 1,a x50000 / '$2',b", "x: #1 x50000 | #2",
         R"(data.csv:50005: in "x", read "$2")"},
        {"@relation,y / p,a", "@relation: p"},
    });
}

TEST_CASE("what cannot be read in an ARFF file is refused by name, with its line") {
    const auto refuses = [](const std::string& text, const std::string& error,
                            const TableOptions& options = {}, const CsvOptions& csv = {}) {
        check({{text, "refused", error, options, csv}});
    };
    const std::string top = arff_top + "{p,q}" + arff_rest;
    refuses(top + " / {0 q, 1 b}", "data.csv:5: this is sparse ARFF");
    refuses(top + " / p,a x50000 / {}", "data.csv:50005: this is sparse ARFF");
    refuses(top + " / p,a,{5}", "data.csv:5: this row has a weight");
    refuses(top + " / p,a / r,b", R"(data.csv:6: "r" is not a declared value of "x")");
    refuses(top + " / p", "data.csv:5: 1 value, but the header declares 2 attributes");
    refuses(top + " / p q,a", "quote values that hold spaces");
    refuses(top + " / 'p,a", "data.csv:5: a quote opens here");
    refuses(top + " / \xFF,a", "data.csv:5: this is not UTF-8");
    refuses(top, "there are no rows");
    refuses(top + " / p,a", "--no-header does not apply", {}, {.header = false});
    refuses(arff_top + "relational" + arff_rest, R"(data.csv:2: "relational" is no ARFF type)");
    refuses(arff_top + "{p,q" + arff_rest, "data.csv:2: the list of values must close");
    refuses(arff_top + "numeric / 1", "data.csv:3: an ARFF header has");
    refuses(arff_top + "numeric", "ends before its @data line");
    refuses(arff_top + "{1,2} / @data / 1 / 2", "--numeric reads it", {.task = Task::regression});
}

TEST_CASE("aligned text is read with --separator spaces, which an error names") {
    const std::string sizes = "size   weight  kind /  1.5     20.0  a / 11.5    122.0  b";
    const CsvOptions aligned{.aligned = true};
    check({
        {sizes, "size: #1.5 | #11.5", "", {}, aligned},
        {sizes, "refused", "--separator spaces"},
        {sizes, "refused", "--separator spaces", {}, {.separator = ' '}},
        {"a b y / 1 2 p / 3 4 q", "refused", "--separator spaces"},
        {"a  b\ty / 1  2\t\"p q\" / 3  4\t\"r s\"", "a  b: 1  2 | 3  4", "", {}, {.separator = '\t'}},
        {"car  y / \"vw  \"\"golf\"\"\"\ta /  3\"  b", R"(car: vw  "golf" | 3")", "", {}, aligned},
        {"   x  y / 0  p  a / 1  q  b", "x: p | q", "only to number the rows", {}, aligned},
        {"x  y / 1,5  a / 2,5  b", "x: #1.5 | #2.5", "decimal comma", {}, aligned},
        {sizes + " / 7        c", "refused", "data.csv:4: 2 fields, but the header has 3", {}, aligned},
        {"x,y / two  gaps,a / and  here,b", "x: two  gaps | and  here"},
    });
}

TEST_CASE("the limits hold for what is unpacked or rewritten") {
    const Scratch scratch;
    const auto error_of = [&](const std::string& input, const std::string& flags = "") {
        return scratch.shell("{ " + input + "; } | id3 train - " + flags).err;
    };
    const std::string too_long = "over the limit of 16 MiB";
    CHECK_THAT(error_of("{ echo x,y; tr '\\0' a </dev/zero; } | gzip -1"),
               has(":2: this record is " + too_long));
    CHECK_THAT(error_of("echo x y; tr '\\0' ' ' </dev/zero", "--separator spaces"),
               has(":2: this record is " + too_long));
    CHECK_THAT(error_of("echo @relation r; yes \"%$(printf %999s)\""), has(too_long));
    CHECK_THAT(error_of("yes @attribute x real"), has(":100001: this is over the limit of 100,000 columns"));
}

}  // namespace
}  // namespace id3::test

// What the loader takes each column to be, and what it says about that.
#include "read/cases.hpp"

namespace id3::test {
namespace {

TEST_CASE("NA and its like are missing among numbers, and values among words") {
    check({
        {"region,y / NA,a x2 / EU,b x2 / None,c x2", "region: NA | NA | EU | EU | None | None"},
        {"x,y / 0.5,a / NA,a / 2.5,b / #N/A,b", "x: #0.5 | ? | #2.5 | ?", "counts as missing (2 such cells)"},
        {"x,y / 1,a / n/a,a / nAn,a / NULL,a / #DIV/0!,a / #VALUE!,a / 2,b", "x: #1 | ? x5 | #2",
         "counts as missing (5 such cells)"},
        {"x,y / 1,a / ?,a / ,b / 2,b", "x: #1 | ? | ? | #2"},
        {"x,y / 1,a / -999.0,a / 2,b", "x: #1 | ? | #2", "", {}, {.missing = {"-999"}}},
        {"x,y / EU,a / NA,a / EU,b", "x: EU | ? | EU", "", {}, {.missing = {"NA"}}},
    });
}

TEST_CASE("a few numbers beside a repeated word are categories") {
    check({
        {"x,y / 0,a / 3+,b x2 / 1,a x30 / 2,b x30", "x: 0 | 3+ | 3+ | 1 x30 | 2 x30"},
        {"x,y" + numbered(20) + numbered(20) + " / many,b x2", "x: 1 .. 20 | 1 .. 20 | many | many"},
        {"x,y" + numbered(21) + numbered(21) + " / many,b x2", "x: #1 .. #21 | #1 .. #21 | ? | ?",
         R"("many" is not a finite number)"},
        // The word comes long after the rows from which the loader guesses.
        {"x,y / 0,a / 1,a x200000 / 3+,b x2", "x: 0 | 1 x200000 | 3+ | 3+"},
    });
}

TEST_CASE("strays in a numeric column count as missing, with a warning that gives the first") {
    check({
        {"age,y / 40,a / unknown,b x6" + numbered(23), "age: #40 | ? x6 | #1 .. #23",
         R"(data.csv:3: in "age", "unknown" is not a finite number, and counts as missing (6 such cells))"},
        {"x,y" + numbered(30) + " / 2.5x,b", "x: #1 .. #30 | ?",
         R"(data.csv:32: in "x", "2.5x" is not a finite)"},
        {"x,y / 1,a / inf,a / -1e999,b / 2,b", "x: #1 | ? | ? | #2", "warning: "},
        {"x,y / 1,a x9 / oops,b", "x: #1 x9 | ?", "warning: "},
        {"x,y / 1,a x8 / oops,b", "x: 1 x8 | oops"},
        {"x,y" + numbered(21) + numbered(21) + " / low,a x4 / high,b x4",
         "x: 1 .. 21 | 1 .. 21 | low | low | low | low | high | high | high | high",
         "list them in --missing"},
    });
}

TEST_CASE("whole numbers that doubles would merge are categories") {
    check({
        {"account,y / 1234567890123456781,a / 1234567890123456782,b / 1234567890123456783,c",
         "account: 1234567890123456781 | 1234567890123456782 | 1234567890123456783"},
        {"x,y / 9007199254740992,a / 007,b", "x: #9007199254740992 | #7"},
        {"x,y" + numbered(30) + " / 1234567890123456781,a / 1234567890123456782,b",
         "x: 1 .. 30 | 1234567890123456781 | 1234567890123456782"},
        {"account,x,y" + numbered(9, "{}234567890123456789,p,a"), "x: p x9", "looks like an identifier"},
    });
}

TEST_CASE("a huge number among amounts is one more amount") {
    check({
        {"x,z,y / 99999999999999999999,p,b" + numbered(30, "{},p,a"), "x: #1e+20 | #1 .. #30",
         R"(data.csv:2: in "x", read "99999999999999999999" as 1e+20)"},
        {"x,y" + numbered(300) + " / -99999999999999999999,b x200", "x: #1 .. #300 | #-1e+20 x200",
         "(200 such cells)"},
    });
}

TEST_CASE("a point that may part thousands draws a warning that names the flag") {
    const std::string rents = "miete;klasse / 850;klein / 980;klein / 1.250;gross / 2.155;gross";
    const std::string doubt = R"(as 1.25, not 1250; if the point separates thousands, add --decimal-comma)";
    check({
        {rents, "miete: #850 | #980 | #1.25 | #2.155", "warning: "},
        {rents, "miete: #850 | #980 | #1250 | #2155", "as 1250", {}, {.decimal_comma = true}},
        {"x,z,y / 850,0.5,a / 1.250,1,b", "x: #850 | #1.25", doubt},
        {"x;y / 1.250;a / 2.155;b", "x: #1.25 | #2.155", doubt},
        {"x;y / 850 €;a / 1.250 €;b", "x: #850 | #1.25", doubt},
        {"x,y / 850,a x100000 / 1.250,b", "x: #850 x100000 | #1.25", doubt},
        {"x,z,y / 1.125,0.5,a / 2,1.25,b", "x: #1.125 | #2"},
        {"x,y / 1.250,a / 2.155,b", "x: #1.25 | #2.155"},
        {"x;z;y / 1.250;0.5;a / 2.155;1;b", "x: #1.25 | #2.155"},
        {"x;y / 850;a / 1.251;b / 0.125;b", "x: #850 | #1.251 | #0.125"},
        {"x;y / 850;a / 1.251;b / 1234.567;b", "x: #850 | #1.251 | #1234.567"},
        {"x;y / 850;a x100000 / 1.251;b / 850;a x100000 / 1.5;b",
         "x: #850 x100000 | #1.251 | #850 x100000 | #1.5"},
    });
}

TEST_CASE("codes that become one number draw a warning that names the flags") {
    const std::string codes = "code,ward / 0117,a x3 / 117,b x3 / 3.1,c x3 / 3.10,d x3";
    check({
        {codes, "code: #117 x6 | #3.1 x6",
         R"(data.csv:5: in "code", different spellings became the same number ("0117" = "117" and "3.1" = "3.10"); )"
         "if they are codes, add --categorical"},
        {codes,
         "code: 0117 | 0117 | 0117 | 117 | 117 | 117 | 3.1 | 3.1 | 3.1 | 3.10 | 3.10 | 3.10",
         "look alike",
         {.categorical = {"code"}}},
        {codes, "code: #117 x6 | #3.1 x6", "", {.numeric = {"code"}}},
        {"x,y / 7,a x100000 / 007,b", "x: #7 x100001", "data.csv:100002:"},
        {"x,y / 1.1,a x100000 / 1.10,b", "x: #1.1 x100001", "--categorical"},
        {"x,y / 123456789,a / 0123456789,b", "x: #123456789 | #123456789", "--categorical"},
        {"x,y / 2E1,a / 20,b", "x: #20 | #20", "--categorical"},
        {"x,y / 12,a / 12.0,a / +012,a / 1.2e1,b", "x: #12 | #12 | #12 | #12"},
        {"x,y / 01,a / 2,a / 3.50,b", "x: #1 | #2 | #3.5"},
    });
}

TEST_CASE("--numeric reads a column as numbers, whatever else it holds") {
    const TableOptions numeric{.numeric = {"X"}};
    check({
        {"x,y / 0,a / 3+,b x2 / 1,a", "x: #0 | ? | ? | #1", R"("3+" is not a finite number)", numeric},
        {"x,y / 1234567890123456781,a / 2234567890123456782,b",
         "x: #1.2345678901234568e+18 | #2.2345678901234568e+18", "(2 such cells)", numeric},
        {"x,z,y / NA,p,a x2", "z: p | p", R"(left out "x", with no values)", numeric},
        {"x,y / p,a / q,b", "refused", R"(data.csv:2: "x" should be numeric, but holds only text)", numeric},
        {"y,x / a,1", "refused", "is the target, whose values are classes", numeric},
        {"x / 1 / 2 / many x2", "x: #1 | #2", "skipped 2 rows", {.task = Task::regression, .numeric = {"x"}}},
        {"x,y / 1,a",
         "refused",
         "both --categorical and --numeric",
         {.categorical = {"x"}, .numeric = {"x"}}},
        {"x,y / 1,a", "refused", "both --ignore and --numeric", {.ignore = {"x"}, .numeric = {"x"}}},
        {"z,y / 1,a", "refused", "--numeric: ", numeric},
    });
}

TEST_CASE("the decimal mark comes from the cells, and a doubt names the flag") {
    check({
        {"kg;y / 1,5;lo x2 / 7,25;hi x2", "kg: #1.5 | #1.5 | #7.25 | #7.25",
         R"(read "kg" with a decimal comma)"},
        {"x;y / 1,234;a / 2,500;b", "x: #1234 | #2500", "if that is a decimal comma, add --decimal-comma"},
        {"x;y / 1,234;a / 2,500;b", "x: #1.234 | #2.5", "", {}, {.decimal_comma = true}},
        {"x;kg;y / 1.234;0,5;a / 2.500;1,5;b", "x: #1234 | #2500", R"(read "1.234" as 1234)"},
        {"x;y / 1.5;a / 2.5;a / 3,5;b", "x: #1.5 | #2.5 | #3.5", "though the column's decimal mark is"},
    });
}

TEST_CASE("identifiers are left out, but amounts never are") {
    check({
        {"id,x,y" + numbered(6, "D{},p,a"), "x: p x6", R"(left out "id", which looks like an identifier)"},
        {"id,x,y" + numbered(6, "D{},p,a"), "id: D1 .. D6", "", {.categorical = {"id"}}},
        {"id,y" + numbered(6, "D{},a"), "id: D1 .. D6"},
        {",id,y" + numbered(6, "{0},D{0},a"), "id: D1 .. D6", "only to number the rows"},
        {"day,x,y" + numbered(6, "2024-01-0{},p,a"), "x: p x6", "--dates reads them as such"},
        {"pay,x,y" + numbered(30, R"("$1,8{:02}",p,a)"), "pay: #1801 .. #1830", R"(read "$1,801" as 1801)"},
        {"pay,x,y" + numbered(30, "₪{},p,a"), "pay: #1 .. #30", R"(read "₪1" as 1)"},
        {"pay,x,y / ３９．５,p,a" + numbered(6, "{},p,a"), "pay: #39.5 | #1 .. #6",
         R"(read "３９．５" as 39.5)"},
        {"bill,x,y" + numbered(6, "{}.5 mm,p,a"), "x: p x6", R"(since a unit makes text of "1.5 mm")"},
        {",x,y" + numbered(6, "{},p,a"), "x: p x6", "only to number the rows"},
        {"Unnamed: 0,x,y" + numbered(6, "{},p,a"), "x: p x6", "only to number the rows"},
        {"gap,x,y / ,p,a x3", "x: p | p | p", R"(left out "gap", with no values)"},
    });
}

TEST_CASE("values that look alike stay distinct, and one note counts them") {
    check({
        {"x,y / Yes,a x3 / yes,a x2 / Yes.,b / Ｙes,b", "x: Yes | Yes | Yes | yes | yes | Yes. | Ｙes",
         R"(look alike but stay distinct: "Yes" (3), "Yes." (1), "yes" (2) and "Ｙes" (1))"},
        {"y / 01 / 1", "y: 01 | 1", "look alike but stay distinct"},
    });
}

TEST_CASE("a quote inside an unquoted field is text, and a line end inside quotes is one") {
    check({
        {R"(size,y / 3" pipe,a / 5" pipe,b)", R"(size: 3" pipe | 5" pipe)"},
        {"x,y / \"a\r\nb\",a / \"a\nb\",b", "x: a\nb | a\nb"},
    });
}

TEST_CASE("rows without a target are skipped and counted, and are never a class") {
    const Reading reading = read_text(table("x,y / 1,a / 2, / 3,? / 4,\" \" / 5,b"));
    CHECK(reading.columns == ColumnTexts{"x: #1 | #5", "y: a | b"});
    CHECK_THAT(reading.messages, has(R"(skipped 3 rows with no "y" (first on line 3))"));
}

TEST_CASE("a target whose name holds a comma can be taken as classes") {
    const std::string csv = table(R"(x,"y,z")" + numbered(30, "p,{}.5"));
    CHECK_THAT(read_text(csv).messages, has("id3 regress"));
    CHECK(read_text(csv, {.categorical = {"y", "z"}}).schema.target.values.size() == 30);
}

TEST_CASE("a column with no name that starts out empty gets a message that names the cause") {
    CHECK_THAT(read_text(table("p,a, x120 / q,b,late"), {}, {.header = false}).messages,
               has("data.csv:121:") && has("starts out empty"));
}

TEST_CASE("empty and repeated names become unique") {
    const Reading reading = read_text(table("a,a,,a_2,a,y / p,q,r,s,t,u x2"));
    CHECK(reading.schema.column_names() == std::vector<std::string>{"a", "a_3", "c3", "a_2", "a_4"});
    CHECK_THAT(reading.messages, has("empty or repeated name"));
}

TEST_CASE("separators inside values do not outvote the header's") {
    check({
        {"tags,y / a;b,p x3 / c;d,q x3", "tags: a;b | a;b | a;b | c;d | c;d | c;d"},
        {"name;y / Doe, J;p x3 / Roe, K;q x3", "name: Doe, J | Doe, J | Doe, J | Roe, K | Roe, K | Roe, K"},
        {"a,b;y / 1,2;p x2", "a,b: #1.2 | #1.2", "though commas fit too"},
        {"a b / p q x2", "a b: p q | p q", "--separator"},
    });
}

TEST_CASE("a sep= line cannot make a separator of a line end or a quote") {
    check({
        {"sep=\r / x,y / p,a / q,b", "x: p | q", "the table starts here"},
        {"\"sep=\" / x,y / p,a / q,b", "x: p | q", "the table starts here"},
    });
}

}  // namespace
}  // namespace id3::test

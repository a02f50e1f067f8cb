// What the loader takes each row and column to be, and what it says about that.
#include "read/reading.hpp"
#include "support/catch.hpp"

namespace id3::test {
namespace {

struct Case {
    std::string table;         // in shorthand
    std::string first_column;  // how its text starts
    std::string message{};     // empty if there must be none
    TableOptions options{};
};

void check(const std::vector<Case>& cases) {
    for (const Case& expected : cases) {
        const Reading reading = read_text(table(expected.table), expected.options);
        INFO(expected.table << "\n" << reading.messages);
        const std::string first_column = reading.columns.empty() ? "refused" : reading.columns.front();
        CHECK(first_column.substr(0, expected.first_column.size()) == expected.first_column);
        CHECK(reading.messages.empty() == expected.message.empty());
        CHECK_THAT(reading.messages, has(expected.message));
    }
}

// Rows in shorthand, in which {} stands for 1, 2, 3…
std::string numbered(int count, const std::string& row = "{},a") {
    std::string rows;
    for (int number = 1; number <= count; ++number) rows += " / " + fmt::format(fmt::runtime(row), number);
    return rows;
}

TEST_CASE("NA and its like are missing among numbers, and values among words") {
    check({
        {"region,y / NA,a x2 / EU,b x2 / None,c x2", "region: NA | NA | EU | EU | None | None"},
        {"x,y / 0.5,a / NA,a / 2.5,b / #N/A,b", "x: #0.5 | ? | #2.5 | ?", "counts as missing (2 such cells)"},
        {"x,y / 1,a / n/a,a / nAn,a / NULL,a / #DIV/0!,a / #VALUE!,a / 2,b", "x: #1 | ? | ? | ? | ? | ? | #2",
         "counts as missing (5 such cells)"},
        {"x,y / 1,a / ?,a / ,b / 2,b", "x: #1 | ? | ? | #2"},
        {"x,y / 1,a / -999.0,a / 2,b", "x: #1 | ? | #2", "", {.csv = {.missing = {"-999"}}}},
        {"x,y / EU,a / NA,a / EU,b", "x: EU | ? | EU", "", {.csv = {.missing = {"NA"}}}},
    });
}

TEST_CASE("a few numbers beside a repeated word are categories") {
    check({
        {"x,y / 0,a / 3+,b x2 / 1,a x30 / 2,b x30", "x: 0 | 3+ | 3+ | 1"},
        {"x,y" + numbered(20) + numbered(20) + " / many,b x2", "x: 1 | 2"},
        {"x,y" + numbered(21) + numbered(21) + " / many,b x2", "x: #1 | #2",
         R"("many" is not a finite number)"},
        // The word comes long after the rows from which the loader guesses.
        {"x,y / 0,a / 1,a x200000 / 3+,b x2", "x: 0 | 1"},
    });
}

TEST_CASE("strays in a numeric column count as missing, with a warning that gives the first") {
    check({
        {"age,y / 40,a / unknown,b x6" + numbered(23), "age: #40 | ? | ?",
         R"(data.csv:3: in "age", "unknown" is not a finite number, and counts as missing (6 such cells))"},
        {"x,y" + numbered(30) + " / 2.5x,b", "x: #1 | #2", R"(data.csv:32: in "x", "2.5x" is not a finite)"},
        {"x,y / 1,a / inf,a / -1e999,b / 2,b", "x: #1 | ? | ? | #2", "warning: "},
        {"x,y / 1,a x9 / oops,b", "x: #1", "warning: "},
        {"x,y / 1,a x8 / oops,b", "x: 1"},
        {"x,y" + numbered(21) + numbered(21) + " / low,a x4 / high,b x4", "x: 1 | 2",
         "list them in --missing"},
    });
}

TEST_CASE("whole numbers that doubles would merge are categories") {
    check({
        {"account,y / 1234567890123456781,a / 1234567890123456782,b / 1234567890123456783,c",
         "account: 1234567890123456781 | 1234567890123456782 | 1234567890123456783"},
        {"x,y / 9007199254740992,a / 007,b", "x: #9007199254740992 | #7"},
    });
}

TEST_CASE("the decimal mark comes from the cells, and a doubt names the flag") {
    check({
        {"kg;y / 1,5;lo x2 / 7,25;hi x2", "kg: #1.5 | #1.5 | #7.25 | #7.25",
         R"(read "kg" with a decimal comma)"},
        {"x;y / 1,234;a / 2,500;b", "x: #1234 | #2500", "if that is a decimal comma, add --decimal-comma"},
        {"x;y / 1,234;a / 2,500;b", "x: #1.234 | #2.5", "", {.csv = {.decimal_comma = true}}},
        {"x;kg;y / 1.234;0,5;a / 2.500;1,5;b", "x: #1234 | #2500", R"(read "1.234" as 1234)"},
        {"x;y / 1.5;a / 2.5;a / 3,5;b", "x: #1.5 | #2.5 | #3.5", "though the column's decimal mark is"},
    });
}

TEST_CASE("identifiers are left out, but amounts never are") {
    check({
        {"id,x,y" + numbered(6, "D{},p,a"), "x: p", R"(left out "id", which looks like an identifier)"},
        {"id,x,y" + numbered(6, "D{},p,a"), "id: D1", "", {.categorical = {"id"}}},
        {"id,y" + numbered(6, "D{},a"), "id: D1"},
        {",id,y" + numbered(6, "{0},D{0},a"), "id: D1", "only to number the rows"},
        {"day,x,y" + numbered(6, "2024-01-0{},p,a"), "x: p", "dates are not read as such"},
        {"pay,x,y" + numbered(30, R"("${},840",p,a)"), "pay: #1840 | #2840", R"(read "$1,840" as 1840)"},
        {"pay,x,y" + numbered(30, "₪{},p,a"), "pay: #1 | #2", R"(read "₪1" as 1)"},
        {"pay,x,y / ３９．５,p,a" + numbered(6, "{},p,a"), "pay: #39.5 | #1", R"(read "３９．５" as 39.5)"},
        {"bill,x,y" + numbered(6, "{}.5 mm,p,a"), "x: p", R"(since a unit makes text of "1.5 mm")"},
        {",x,y" + numbered(6, "{},p,a"), "x: p", "only to number the rows"},
        {"Unnamed: 0,x,y" + numbered(6, "{},p,a"), "x: p", "only to number the rows"},
        {"gap,x,y / ,p,a x3", "x: p", R"(left out "gap", with no values)"},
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
    CHECK_THAT(read_text(table("p,a, x120 / q,b,late"), {.csv = {.header = false}}).messages,
               has("data.csv:121:") && has("starts out empty"));
}

TEST_CASE("empty and repeated names become unique") {
    const Reading reading = read_text(table("a,a,,a_2,a,y / p,q,r,s,t,u x2"));
    CHECK(reading.schema.column_names() == std::vector<std::string>{"a", "a_3", "c3", "a_2", "a_4"});
    CHECK_THAT(reading.messages, has("empty or repeated name"));
}

TEST_CASE("a real row is not taken for a title, units or totals") {
    check({
        {"x,n,y / Total,2,a / Part,3,b / Part,4,b / Total,1,a", "x: Total | Part | Part | Total"},
        {"n,x,y / 3,Part,1 / 4,Part,1 / 5,Part,0 / 1,Total,1", "n: #3 | #4 | #5 | #1"},
        {"x,y / p,1 x3 / Total,3", "x: p | p | p | Total", "", {.csv = {.skip = 0}}},
        {"x,y / unknown,rare" + numbered(30), "x: ? | #1", R"("unknown" is not a finite number)"},
        {"x,y / kg,rare" + numbered(30), "x: ? | #1", "looks like units or a second header"},
        {"a,b / 1,2,3 / 4,5,6 / 7,8,9", "refused", "data.csv:2: 3 fields, but the header has 2"},
    });
}

TEST_CASE("totals and export details are found though they are shaped like rows") {
    check({
        {"x,n,y / p,3,1 / p,4,1 / q,5,0 / Total,12,2", "x: p | p | q", "data.csv:5: skipped a row of totals"},
        {"n,y / 3,a / 4,a / 5,b / 12,Total", "n: #3 | #4 | #5", "data.csv:5: skipped a row of totals"},
        {"Report / Date,2024 / By,me /  / x,y / 1,a / 2,a / 3,b", "x: #1",
         "data.csv:5: the table starts here"},
        {"x,y / 1,a / 2,a /  / 3,b / 4,b / 5,b", "x: #1 | #2 | #3"},
    });
}

TEST_CASE("separators inside values do not outvote the header's") {
    check({
        {"tags,y / a;b,p x3 / c;d,q x3", "tags: a;b"},
        {"name;y / Doe, J;p x3 / Roe, K;q x3", "name: Doe, J"},
        {"a,b;y / 1,2;p x2", "a,b: #1.2", "though commas fit too"},
        {"a b / p q x2", "a b: p q", "--separator"},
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

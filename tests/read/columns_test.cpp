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
        {"x,y / 1,a x2 / .,a x3 / 2,b x2", "x: #1 | #1 | ? | ? | ? | #2 | #2", R"("." counts as missing)"},
        {"x,y / 1,a / -,a x2 / --,a / :,a / —,a / 2,b", "x: #1 | ? x5 | #2", "(5 such cells)"},
        {"x,y / -,a x2 / 0,a / +,b x2", "x: - | - | 0 | + | +"},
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

TEST_CASE("strays in a numeric column count as missing, with a note that gives the first") {
    check({
        {"age,y / 40,a / unknown,b x6" + numbered(23), "age: #40 | ? x6 | #1 .. #23",
         R"(data.csv:3: in "age", "unknown" is not a finite number, and counts as missing (6 such cells))"},
        {"x,y" + numbered(30) + " / 2.5x,b", "x: #1 .. #30 | ?",
         R"(data.csv:32: in "x", "2.5x" is not a number like the others)"},
        {"x,y / 1,a / inf,a / -1e999,b / 2,b", "x: #1 | ? | ? | #2", "note: "},
        {"x,y / 1,a x9 / oops,b", "x: #1 x9 | ?", "note: "},
        {"x,y / 1,a x8 / oops,b", "x: 1 x8 | oops"},
        {"x,y" + numbered(21) + numbered(21) + " / lost,a x4 / refused,b x4",
         "x: #1 .. #21 | #1 .. #21 | ? x8", "(8 such cells)"},
        {"x,z,y" + numbered(20, "{},p,a") + numbered(10, "See DN-{},p,b"), "x: #1 .. #20 | ? x10",
         "(10 such cells)"},
        {"x,z,y" + numbered(30, "{},p,a") + numbered(10, "PC 175{},p,b"), "z: p x40",
         "and --numeric its numbers"},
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

TEST_CASE("a point that may part thousands stops the reading, and the error names the flags") {
    const std::string rents = "miete;klasse / 850;klein / 980;klein / 1.250;gross / 2.155;gross";
    const std::string doubt =
        "could be 1.25 or 1250; add --decimal-point for the first, or --decimal-comma for the second";
    check({
        {rents, "refused", R"(data.csv:4: in "miete", "1.250" )" + doubt},
        {rents, "miete: #850 | #980 | #1.25 | #2.155", "", {}, {.decimal_point = true}},
        {rents, "refused", "but not both", {}, {.decimal_comma = true, .decimal_point = true}},
        {rents, "miete: #850 | #980 | #1250 | #2155", "as 1250", {}, {.decimal_comma = true}},
        {"x,z,y / 850,0.5,a / 1.250,1,b", "refused", doubt},
        {"x;y / 1.250;a / 2.155;b", "refused", doubt},
        {"x;y / 850 €;a / 1.250 €;b", "refused", doubt},
        {"x,y / 850,a x100000 / 1.250,b", "refused", doubt},
        {"x,y / 0,a / 1.250,a / 2.500,b", "x: #0 | #1.25 | #2.5"},
        {"x,z,y / 1.125,0.5,a / 2,1.25,b", "x: #1.125 | #2"},
        {"x,y / 1.250,a / 2.155,b", "x: #1.25 | #2.155"},
        {"x;z;y / 1.250;0.5;a / 2.155;1;b", "x: #1.25 | #2.155"},
        {"x;y / 850;a / 1.251;b / 0.125;b", "x: #850 | #1.251 | #0.125"},
        {"x;y / 850;a / 1.251;b / 1234.567;b", "x: #850 | #1.251 | #1234.567"},
        {"x;y / 850;a x100000 / 1.251;b / 850;a x100000 / 1.5;b",
         "x: #850 x100000 | #1.251 | #850 x100000 | #1.5"},
    });
}

TEST_CASE("a number that is written in two ways is two codes, unless it is a measurement") {
    const std::string codes = "code,ward / 0117,a x2 / 117,b x2 / 0245,a";
    check({
        {codes, "code: 0117 | 0117 | 117 | 117 | 0245",
         R"(data.csv:4: read "code" as codes, since it writes "117" in two ways; --numeric)"},
        {codes, "code: #117 | #117 | #117 | #117 | #245", "", {.numeric = {"code"}}},
        {"x,y / 7,a x100000 / 007,b", "x: 7 x100000 | 007", "data.csv:100002:"},
        {"x,y / 3.9,a / 3.10,a / 3.1,b", "x: 3.9 | 3.10 | 3.1", "as codes"},
        {"x,y / 2E1,a / 20,b", "x: 2E1 | 20", "as codes"},
        {"x,y / 0.0,a / 0.00,a / 1.1,a / 1.10,b", "x: #0 | #0 | #1.1 | #1.1"},
        {"x,y / 2.5,a / 2.50,b", "x: #2.5 | #2.5"},
        {"x,y / 08,a / 8,a / 12,b", "x: #8 | #8 | #12"},
        {"x,y / 12,a / 12.0,a / +012,a / 1.2e1,b", "x: #12 | #12 | #12 | #12"},
        {"x,y / 001,a / 2,a / 3.50,b", "x: #1 | #2 | #3.5"},
    });
}

TEST_CASE("accounting formats, bounds, flags and a shared unit are numbers") {
    const auto column = [](const std::string& cells) {
        std::string rows = "x|y";
        for (std::size_t start = 0, end = 0; end != std::string::npos; start = end + 1)
            rows += " / " + cells.substr(start, (end = cells.find('|', start)) - start) + "|a";
        return rows;
    };
    const CsvOptions piped{.separator = '|'};
    const auto reads = [&](const std::string& cells, const std::string& expected,
                           const std::string& message = "read \"") {
        check({{column(cells), expected, message, {}, piped}});
    };
    reads(" $100.00 | $(40.00)|$ (1,200.00)|$-|($5.00)", "x: #100 | #-40 | #-1200 | #0 | #-5");
    reads("120|(300)|45", "x: #120 | #-300 | #45");
    reads("1.234,50-|40,00 €-|7,00- €|- €|(2,50) €", "x: #-1234.5 | #-40 | #-7 | #0 | #-2.5");
    reads("<0.5|<0.5|0.8|12.4|44|> 100|≥150", "x: #0.5 | #0.5 | #0.8 | #12.4 | #44 | #100 | #150");
    reads("20,000|90,000|250,000+|250,000+", "x: #20000 | #90000 | #250000 | #250000");
    reads("2.1|2.8 p|3.9 ep|4.5*|6 (e)|7[2]", "x: #2.1 | #2.8 | #3.9 | #4.5 | #6 | #7");
    reads("39.3 mm|40 mm|41mm|NA", "x: #39.3 | #40 | #41 | ?");
    reads("1 day|2 days|5 days|9 days|30 days", "x: #1 | #2 | #5 | #9 | #30");
    reads("18-|30|45|65+", "x: 18- | 30 | 45 | 65+", "");
    reads("1,5 m²|2,25 m²", "x: #1.5 | #2.25");

    reads("(1)|(2)|(3)", "x: (1) | (2) | (3)", "");
    reads("<=50K|>50K", "x: <=50K | >50K", "");
    reads("<100|100|>100", "x: <100 | 100 | >100", "");
    reads("<18|18-25|65+", "x: <18 | 18-25 | 65+", "");
    reads("3G|4G|5G", "x: 3G | 4G | 5G", "");
    reads("4th|5th|6th|7th|8th|4th", "x: 4th | 5th | 6th | 7th | 8th | 4th", "");
    reads("1.5 kg|300 g", "x: 1.5 kg | 300 g", "");
}

TEST_CASE("numbers in two units stop the reading") {
    const std::string thousands = "x,y" + numbered(30) + " / 5k,b / 12k,b";
    check({
        {thousands, "refused", R"(data.csv:32: in "x", "5k" is not in the unit)"},
        {thousands, "x: #1 .. #30 | ? | ?", "counts as missing", {.numeric = {"x"}}},
        {"x,y / $5,a / ¥500,b", "refused", R"(data.csv:3: in "x", "¥500" is not in the unit)"},
        {"x,y / $5,a / ¥500,b", "x: #5 | #500", "as 5", {.numeric = {"x"}}},
        {"x,y / $5,a / USD 7,b", "x: #5 | #7", "as 5"},
        {"x,y / 60%,a / 0.75,b", "refused", "could be 0.75% or 75%"},
        {"x,y / 60%,a / 75,b / 45,b / 0.5,b", "x: #60 | #75 | #45 | #0.5", "as 60"},
    });
}

TEST_CASE("nines that lie far from the other numbers stand for no value") {
    check({
        {"x,y" + numbered(200) + " / 999999,b x4", "x: #1 .. #200 | ? | ? | ? | ?",
         R"(in "x", 999999 lies far from the other numbers, and counts as missing (4 cells); --numeric keeps it)"},
        {"x,y" + numbered(2000) + " / -999.0,b", "x: #1 .. #2000 | ?", "-999 lies far"},
        {"x,y" + numbered(9) + " / 998,b / 999,b / -99,b", "x: #1 .. #9 | ? | ? | ?", "998 lies far"},
        {"x,y" + numbered(9) + " / 999,b", "x: #1 .. #9 | #999", "", {.numeric = {"x"}}},
        {"x,y" + numbered(400) + " / 999,b", "x: #1 .. #400 | #999"},
        {"x,y" + numbered(9) + " / -700,b / -999,b", "x: #1 .. #9 | #-700 | #-999"},
        {"x,y" + numbered(9) + " / 999,b x20", "x: #1 .. #9 | #999 x20"},
        {"x,y / 9,a / 19,a / 29,a / 49,a / 99,b / 999,b", "x: #9 | #19 | #29 | #49 | #99 | #999"},
    });
}

TEST_CASE("--numeric reads a column as numbers, whatever else it holds") {
    const TableOptions numeric{.numeric = {"X"}};
    check({
        {"x,y / 0,a / 3+,b x2 / many,a", "x: #0 | #3 | #3 | ?", R"("many" is not a finite number)", numeric},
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
        {"x;y / 1,234;a / 2,500;b", "refused", R"(data.csv:2: in "x", "1,234" could be 1234 or 1.234)"},
        {"x;z;y / 1,234;0.5;a / 2,500;1;b", "x: #1234 | #2500", "as 1234"},
        {R"(x,y / "1,234",a / "2,500",b)", "x: #1234 | #2500",
         "if that is a decimal comma, add --decimal-comma"},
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
        {"bill,x,y" + numbered(6, "{} mm,p,a"), "bill: #1 .. #6", R"(read "1 mm" as 1)"},
        {"customer_id,x,y" + numbered(6, "10{0}07{0},p,a"), "x: p x6",
         "looks like an identifier; --numeric keeps it"},
        {"customer_id,x,y" + numbered(6, "{},p,a"),
         "customer_id: #1 .. #6",
         "",
         {.numeric = {"customer_id"}}},
        {"RID,x,y" + numbered(6, "{},p,a"), "x: p x6", "looks like an identifier"},
        {"PassengerId,x,y" + numbered(6, "{},p,a"), "x: p x6", "looks like an identifier"},
        {"Account No.,x,y" + numbered(6, "100{},p,a"), "x: p x6", "looks like an identifier"},
        {"Order,x,y" + numbered(6, "{},p,a"), "x: p x6", "looks like an identifier"},
        {"Order,x,y" + numbered(6, "1{},p,a"), "Order: #11 .. #16"},
        {"S.No,x,y" + numbered(6, "{},p,a"), "x: p x6", "looks like an identifier"},
        {"week_no,x,y" + numbered(6, "{},p,a"), "week_no: #1 .. #6"},
        {"lines_of_code,x,y" + numbered(5, "{}00,p,a"), "lines_of_code: #100 | #200 | #300 | #400 | #500"},
        {"mass,x,y" + numbered(6, "{} g,p,a") + " / 2 kg,p,a", "x: p x7",
         "looks like numbers in several units"},
        {"RID,y" + numbered(6), "RID: #1 .. #6"},
        {"store_id,x,y / 1,p,a x5 / 2,p,a x5", "store_id: #1 x5 | #2 x5"},
        {"PAID,x,y" + numbered(6, "{},p,a"), "PAID: #1 .. #6"},
        {"year,x,y" + numbered(6, "200{},p,a"), "year: #2001 .. #2006"},
        {"dose,x,y" + numbered(6, "{},p,a"), "dose: #1 .. #6"},
        {",x,y" + numbered(6, "{},p,a"), "x: p x6", "only to number the rows"},
        {"Unnamed: 0,x,y" + numbered(6, "{},p,a"), "x: p x6", "only to number the rows"},
        {"gap,x,y / ,p,a x3", "x: p | p | p", R"(left out "gap", with no values)"},
    });
}

TEST_CASE("spellings of one value are merged under the commonest, but short codes are not") {
    const std::string answers = "x,y / yes,a x2 / Yes,a x3 / Yes.,b / Ｙes,b / no,b / No,b";
    check({
        {answers, "x: Yes x7 | No | No",
         R"(data.csv:2: in "x", took "yes" as "Yes" (5 such cells); --categorical keeps them apart)"},
        {answers,
         "x: yes | yes | Yes | Yes | Yes | Yes. | Ｙes | no | No",
         "look alike but stay distinct",
         {.categorical = {"x"}}},
        {"x,y / AA,a / Aa,a / aa,b / unknown,b", "x: AA | Aa | aa | unknown",
         R"(stay distinct: "AA", "Aa" and "aa")"},
        {"x,y / RrYy,a / RRYY,a / rryy,b", "x: RrYy | RRYY | rryy", "stay distinct"},
        {"x,y / NO,a / No,b", "x: NO | No", "stay distinct"},
        {"y / 01 / 1", "y: 01 | 1", "stay distinct"},
        {"y / 1 x2 / 1.0 / 0", "y: 1 | 1 | 1 | 0", R"(took "1.0" as "1")"},
    });
}

TEST_CASE("NA and spreadsheet errors are no classes, unless the other classes are like them") {
    const auto rows_with = [](const std::string& classes, const TableOptions& options = {}) {
        return read_text(table("y / " + classes), options).columns.back();
    };
    CHECK(rows_with("yes / NA / no / N/A / null / . / #DIV/0!") == "y: yes | no");
    CHECK(rows_with("YES / NA / NO") == "y: YES | NO");
    CHECK(rows_with("0 / NaN / 1") == "y: 0 | 1");
    CHECK(rows_with("US / NA / ZA / #N/A") == "y: US | NA | ZA");
    CHECK(rows_with("Ca / Na / K") == "y: Ca | Na | K");
    CHECK(rows_with("+ / - / 0") == "y: + | - | 0");
    CHECK(rows_with("yes / NA / no / #DIV/0!", {.categorical = {"y"}}) == "y: yes | NA | no");
}

TEST_CASE("a target of many whole numbers is an amount, unless they number the classes") {
    const auto is_numeric = [](const std::string& text) {
        const Reading reading = read_text(table(text), {.if_measured = IfMeasured::take_numbers});
        REQUIRE(!reading.columns.empty());
        return reading.schema.target.is_numeric();
    };
    CHECK(is_numeric("x,y" + numbered(30, "p,{}5000 x4")));
    CHECK(is_numeric("x,age" + numbered(30, "p,2{:02} x4")));
    CHECK_FALSE(is_numeric("x,y" + numbered(26, "p,{} x4")));
    CHECK_FALSE(is_numeric("x,zip_code" + numbered(30, "p,{}5000 x4")));
    const std::string arff = "@relation r / @attribute x {p} / @attribute y numeric / @data / p,0 / p,1";
    CHECK(is_numeric(arff + " / p,5"));
    CHECK_FALSE(is_numeric(arff));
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
        {"a b / p q x2", "refused", "--separator spaces"},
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

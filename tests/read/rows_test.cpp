// Which lines the loader takes for the header and for rows, and what it says about the others.
#include "read/cases.hpp"

namespace id3::test {
namespace {

const TableOptions for_regression{.task = Task::regression};

TEST_CASE("a title above a header of numbers is skipped, or stops the reading") {
    const std::string rows = " / 31,40,72 / 55,12,66 / 18,77,97 / 64,59,120 / 42,25,69";
    check({
        {"Harvest by farm,, / 2021,2022,2023" + rows, "2021: #31 | #55 | #18 | #64 | #42",
         "data.csv:2: the table starts here", for_regression},
        {"Harvest by farm / 1990,2000,2010" + rows, "1990: #31 | #55 | #18 | #64 | #42",
         "data.csv:2: the table starts here", for_regression},
        {"Harvest by farm,, / 10,20,50" + rows, "refused",
         "data.csv:1: this line could be the header or a title", for_regression},
        {"Harvest by farm,, / 10,20,50" + rows,
         "10: #31 | #55 | #18 | #64 | #42",
         "",
         for_regression,
         {.skip = 1}},
        {"Harvest,Column2,Column3 / 2021,2022,2023" + rows, "refused",
         "add --skip 0 if it is the header, and --skip 1 if not", for_regression},
        {"1,2,3 / 4,5,6 / 7,8,9 / 10,11,12", "refused", "add --no-header if it is one, and --skip 0 if not",
         for_regression},
        {"1,2,3 / 4,5,6 / 7,8,9 / 10,11,12", "1: #4 | #7 | #10", "", for_regression, {.skip = 0}},
    });
}

TEST_CASE("export details are found though they are shaped like rows") {
    check({
        {"Report / Date,2024 / By,me /  / x,y / 1,a / 2,a / 3,b", "x: #1 | #2 | #3",
         "data.csv:5: the table starts here"},
        {"x,y / 1,a / 2,a /  / 3,b / 4,b / 5,b", "x: #1 .. #5"},
        {"a,b / 1,2,3 / 4,5,6 / 7,8,9", "refused", "data.csv:2: 3 fields, but the header has 2"},
    });
}

TEST_CASE("a second table below the first stops the reading, but a further group of rows does not") {
    const std::string first = "x,kind,y" + numbered(6, "{},p,a");
    const std::string second = " / code,name,owner / 7,North,sales / 8,South,stores";
    const std::string error = "a second table seems to start here; move it to another file";
    check({
        {first + " / " + second, "refused", "data.csv:9: " + error},
        {first + " / ,, x2 / Regions,," + second, "refused", "data.csv:11: " + error},
        {"x,kind,y" + numbered(200, "{},p,a") + " / ,," + second, "refused", "data.csv:203: " + error},
        {"x,y / p,a x3 / q,b x3 /  / name,owner / North,sales", "refused", "data.csv:9: " + error},
        {first + " / ,, / code,name, / 7,North, / 8,South,", "x: #1 .. #6", "skipped 3 rows with no"},
        {first + " / ,, / 7,q,b / 8,q,b", "x: #1 .. #8"},
        {first + " / ,, / x,kind,y / 7,q,b", "x: #1 .. #7", "skipped 1 repeat of the header"},
        {first + " / ,, / TBD,q,b / 8,q,b", "x: #1 .. #6 | ? | #8", "", {}, {.missing = {"TBD"}}},
        {first + " / " + second, "x: 1 .. 6 | code | 7 | 8", "", {.categorical = {"x"}}, {.skip = 0}},
    });
}

TEST_CASE("comments are skipped, but not a header or a value that starts like one") {
    const std::string rows = " / red,a x2 / blue,b x2";
    const std::string colours = "colour: red | red | blue | blue";
    check({
        {"# colour, answer / # second comment / colour,y" + rows, colours,
         "data.csv:3: the table starts here, so skipped 2 comment lines"},
        {"# colour, answer / colour,y" + rows, colours, "skipped 1 comment line"},
        {"# a; b; c x200 / colour,y" + rows, colours, "skipped 200 comment lines"},
        {R"(# it, "opens a quote / colour,y)" + rows, colours, "skipped 1 comment line"},
        {"% one, two / // three / colour,y" + rows, colours, "skipped 2 comment lines"},
        {"colour,y / red,a x2 / # checked, twice / blue,b x2 / #end", colours,
         "data.csv:4: skipped 2 comments"},
        {"# one, two" + rows, "c1: red | red | blue | blue", "skipped 1 comment line", {}, {.header = false}},
        {"# note / #colour,y" + rows, "#colour: red | red | blue | blue", "skipped 1 comment line"},
        {"# a comment, with more words x4000 / colour,y" + rows, colours, "skipped 4,000 comment lines"},
        {"  -- a, b /   -- c / colour,y" + rows, colours, "skipped 2 comment lines"},
        {"#colour,answer / colour,y" + rows, "refused", "could be the header or a comment"},
        {"# made today, by us / name,city / Ann,Lyon / Bob,Metz", "refused",
         "could be the header or a comment"},
        {"# of rooms, type / one, flat / two, house", "# of rooms: one | two"},
        {"# of rooms, type / studio, flat / 1, house x4", "# of rooms: studio | 1 | 1 | 1 | 1"},
        {"% of total, type / half, flat / 5, house / 7, villa", "% of total: half | 5 | 7"},
        {"# rooms,price / unknown,100" + numbered(30, "{0},{0}"), "# rooms: ? | #1 .. #30",
         "not a finite number", for_regression},
        {"x,y / # 1,a / # 2,b / % growth,c / p,c", "x: # 1 | # 2 | % growth | p"},
        {"# of rooms,y / 1,a / 2,b / 3,b", "# of rooms: #1 | #2 | #3"},
        {"#,y / p,a / q,b / r,a", "#: p | q | r"},
        {"x,y / #f00,a / # of guests,a / #0f0,b", "x: #f00 | # of guests | #0f0"},
        {"#f00,a x2 / red,b x2", "c1: #f00 | #f00 | red | red", "", {}, {.header = false}},
    });
}

TEST_CASE("the extra header rows of a survey are skipped, or stop the reading") {
    const std::string ids = R"( / "{""ImportId"":""QID1""}","{""ImportId"":""QID2""}")";
    const std::string both = "data.csv:2: skipped 2 rows of units or further headers";
    check({
        {"Q1,Q2 / Your age,Would you buy" + ids + numbered(12), "Q1: #1 .. #12", both},
        {"Q1,Q2 / Colour,Would you buy" + ids + " / red,a x6 / blue,b x6", "Q1: red x6 | blue x6", both},
        {"Q1,Q2 / Colour,Would you buy" + ids + " / red,a x2 / blue,b", "Q1: red | red | blue", both},
        {"Q1,Q2 / Colour?,Buy? / red,a x3 / blue,b x3", "Q1: red | red | red | blue | blue | blue",
         "a second header"},
        {"Q1,Q2 / Age,Buy / years,answer" + numbered(30), "refused",
         "data.csv:2: this row could be units or a second header"},
        {"Q1,Q2,Q3 / Response,,Open-Ended Response / red,p,a x6 / blue,q,b x6", "Q1: red x6 | blue x6",
         "a second header"},
        {"n,Which?,,y / ,Web,App,Response / 1,Web,,a / 5,,App,b / 2,Web,App,a", "n: #1 | #5 | #2",
         "a second header"},
        {"n,x,,y / ,Web,,a / 1,Web,,a / 5,,App,b / 2,Web,App,a", "n: ? | #1 | #5 | #2",
         "empty or repeated name"},
        {"Q1,Q2,y / 1. How old are you?,2. And how tall?,Buy" + numbered(12, "{0},{0},a"), "Q1: #1 .. #12",
         "skipped a row of units"},
        {"x,y / kg,rare" + numbered(30), "refused", "if it is data, add --skip 0"},
        {"x,y / kg,rare" + numbered(30), "x: ? | #1 .. #30", "counts as missing", {}, {.skip = 0}},
        {"x,y / unknown,rare" + numbered(30), "x: ? | #1 .. #30", R"("unknown" is not a finite number)"},
        {"x,y / red,a / blue,b x12", "x: red | blue x12"},
    });
}

TEST_CASE("a row of totals is skipped wherever it stands, with the text below it") {
    const std::string north = " / north,1,10 / north,3,32";
    const std::string south = " / south,2,21 / south,4,40";
    const auto skips = [](const std::string& rows, const std::string& note) {
        check({{"region,units,sales" + rows, "region: north | north | south | south", note, for_regression}});
    };
    skips(north + south + " / Total,10,103 / Printed by the sales desk,,",
          "data.csv:6: skipped a row of totals");
    skips(north + south + " / Total,10,103 /  / Confidential / Printed,today,by me",
          "data.csv:8: skipped 2 lines of text");
    skips(north + south + " /  / Source: the census", "data.csv:7: skipped a line of text below the table");
    skips(" / Total,10,103" + north + south, "data.csv:2: skipped a row of totals");
    skips(north + " / Summe:,4,42" + south, "data.csv:4: skipped a row of totals");
    skips(north + south + " / All regions,10,103 / Average,2.5,25.8", "skipped 2 rows of totals");
    skips(north + " / Subtotal,4,42" + south + " / Subtotal,6,61 / Grand total,10,103",
          "skipped 3 rows of totals");
    skips(" / North total,4,42" + north + " / South total,6,61" + south, "skipped 2 rows of totals");
    skips(north + south + " / Total,10,103 / Min,1,10 / Max,4,40", "skipped 2 lines of text");
    skips(north + south + " / ,10,103", "data.csv:6: skipped a row of totals");
    skips(north + south + " / ,,103", "data.csv:6: skipped a row of totals");
    skips(north + south + " / Average,2.5,25.75", "data.csv:6: skipped a row of totals");
    skips(north + south + " / Total,,99", "skipped a row of totals");
    check({
        {"r,k,n,y / p,a,1,5 / p,b,3,6 / p,Total,4,11 / q,a,2,7 / q,Total,2,7", "r: p | p | q",
         "skipped 2 rows of totals"},
        {"n,y / 3,a / 4,a / 5,b / 12,Total", "n: #3 | #4 | #5", "data.csv:5: skipped a row of totals"},
        {"x,n,y / p,1,5 x90000 / Total,90000,7 / p,1,5 x90000", "x: p x180000",
         "data.csv:90002: skipped a row of totals"},
        {"r,k,n,y / p,a,1,5 / p,b,3,6 / p,Total,4,11 / q,a,1,5 x90000 / q,Total,3,6 / q,a,1,5",
         "r: p | p | q x90001", "skipped 2 rows of totals"},
        {"x,n,y / p,1,5 x90000 / ,90000,450000", "x: p x90000", "data.csv:90002: skipped a row of totals"},
        {"x,n,y / p,1,5 / p,2,7 / North total,3,12 / q,1,5 x600 / Total Wine,4,9 / q,1,5 / South "
         "total,605,3014",
         "x: p | p | q x600 | Total Wine | q", "skipped 2 rows of totals"},
    });
}

TEST_CASE("a row that may be totals stops the reading, with its line and the flag") {
    const std::string rows = "region,units,sales / north,1,10 / north,3,32 / south,2,21 / south,5,40";
    const std::string doubt = "data.csv:6: this row could be the totals of other rows";
    check({
        {rows + " / Yhteensä,11,103", "refused", doubt},
        {rows + " / Total,6,45", "refused", "if it is data, add --skip 0"},
        {rows + " / Total,11,103", "region: north | north | south | south | Total", "", {}, {.skip = 0}},
        {"n,y / 1,10 / 3,32 / 2,21 / 5,40 / 11,103", "refused", doubt},
        {"x,n,y / p,1,10 / p,3,32 / ,4,42 / q,2,21 / q,4,40 / ,6,61 / r,1,1", "refused",
         "data.csv:4: this row"},
        {"x,n,y / Company,90000,450000 / p,1,5 x90000", "refused", "data.csv:2: this row"},
        {R"(x,n,y / p,$2,a x3000 / Company,"$6,000",a)", "refused", "data.csv:3002: this row"},
        {"k,x,n,y / one,p,1,5 x3000 / one,Total,3000,15000 / two,p,1,5 x3000", "refused",
         "data.csv:3002: this row"},
    });
}

TEST_CASE("the margins of a pivot table are left out, or stop the reading") {
    const TableOptions counted{.frequency = "n"};
    const std::string small = "x,y,n / p,a,10 / p,b,20 / p,All,30 / q,a,5 / q,b,7 / q,All,12";
    check({
        {small + " / All,a,15 / All,b,27 / All,All,42", "refused",
         R"("All" counts for as much as all the other rows)", counted},
        {small + " / r,a,3 / r,b,8 / r,All,11 / All,a,18 / All,b,35 / All,All,53", "x: p | p | q | q | r | r",
         "rows of totals", counted},
        {"x,y,n / All,a,10 / Some,b,10", "x: All | Some", "", {.categorical = {"x"}, .frequency = "n"}},
    });
}

TEST_CASE("a real row is not taken for totals") {
    check({
        {"x,n,y / Total,2,a / Part,3,b / Part,4,b / Total,1,a", "x: Total | Part | Part | Total"},
        {"n,x,y / 3,Part,1 / 4,Part,1 / 5,Part,0 / 1,Total,1", "n: #3 | #4 | #5 | #1"},
        {"x,n,y / Total loss,5,a / Dent,2,b / Dent,3,b / Total loss,4,a",
         "x: Total loss | Dent | Dent | Total loss"},
        {"x,n,y / Total,10,15 / Shell,20,31 / BP,30,44 / Total,40,61", "x: Total | Shell | BP | Total"},
        {"x,n,y / Shell,10,50 / BP,20,70 / Total,30,65 / Esso,15,40", "x: Shell | BP | Total | Esso"},
        {"x,y / Shell,10 / BP,20 / Total,30 / Esso,15", "x: Shell | BP | Total | Esso"},
        {"x,y / 1,2 / 2,4 / 3,6 / 4,8 / 10,20", "x: #1 | #2 | #3 | #4 | #10", "", for_regression},
        {"x,y / S,1 / S,3 / L,10 / L,14", "x: S | S | L | L"},
        {"x,n,y / Good,3,a / Poor,1,b / Average,2,b", "x: Good | Poor | Average"},
        {"x,n,y / p,7,a / q,9,b x90000 / Total,8,a / q,9,b", "x: p | q x90000 | Total | q"},
        {"x,n,y / Dent,1,500 / Dent,3,900 / Total loss,4,15000 / Dent,5,400 / Total loss,2,22000",
         "x: Dent | Dent | Total loss | Dent | Total loss"},
        {"x,n,y / Crest,20,9 / Colgate Total,175,10 / Crest,31,12", "x: Crest | Colgate Total | Crest"},
        {"n,y / 1,Poor / 2,Poor / 3,Average / 4,Good / 5,Good", "n: #1 .. #5"},
        {"n,y / 10,a / 20,a / 30,b / 60,c", "n: #10 | #20 | #30 | #60"},
        {"x,n,y / p,1,5 x3000 / q,99999,6 / p,1,5", "x: p x3000 | q | p"},
        {"x,n,y / p,0,0 x3000 / q,1,0 / p,1,0", "x: p x3000 | q | p"},
        {"x,y / 1,2 / 2,4 / 3,6 / 4,8 / 5,10 / 6,12", "x: #1 .. #6", "", for_regression},
    });
}

}  // namespace
}  // namespace id3::test

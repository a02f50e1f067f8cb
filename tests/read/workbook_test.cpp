// Workbooks, from XML that is written here. tests/writers reads those of real programs.
#include <sstream>

#include "read/cases.hpp"
#include "read/workbook/cell_formats.hpp"
#include "support/workbooks.hpp"

namespace id3::test {
namespace {

std::string text_cell(const std::string& text) {
    return R"(<c t="inlineStr"><is><t>)" + text + "</t></is></c>";
}

std::string number_cell(const std::string& number, int style = 0) {
    return fmt::format(R"(<c s="{}"><v>{}</v></c>)", style, number);
}

std::string sheet_of(const std::vector<std::string>& rows, const std::string& after = "") {
    std::string xml = "<worksheet><sheetData>";
    for (const std::string& row : rows) xml += row.starts_with("<row") ? row : "<row>" + row + "</row>";
    return xml + "</sheetData>" + after + "</worksheet>";
}

// A column x of those cells, beside a target. Its styles are plain, a date, a percentage and a time.
WorkbookParts workbook_of(const std::vector<std::string>& cells, const std::string& after = "") {
    std::vector<std::string> rows{text_cell("x") + text_cell("y")};
    for (const std::string& cell : cells) rows.push_back(cell + text_cell(rows.size() % 2 == 0 ? "a" : "b"));
    return {.sheet = sheet_of(rows, after), .styles = R"(<styleSheet>
        <numFmts><numFmt numFmtId="164" formatCode="dd/mm/yy"/></numFmts>
        <cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>
        <cellXfs><xf numFmtId="0"/><xf numFmtId="164"/><xf numFmtId="9"/><xf numFmtId="20"/></cellXfs>
        <dxfs><dxf><numFmt numFmtId="164" formatCode="0"/></dxf></dxfs></styleSheet>)"};
}

// The first column, or else the messages.
std::string first_column_of(const WorkbookParts& parts, const CsvOptions& csv = {},
                            const TableOptions& options = {}) {
    const Reading reading = read_text(parts.bytes(), options, csv);
    return reading.columns.empty() ? reading.messages : reading.columns.front();
}

TEST_CASE("a number format tells a date, a time and a percentage from an amount") {
    using enum NumberFormat;
    const auto [code, format] = GENERATE(Catch::Generators::table<std::string, NumberFormat>({
        {"General", plain},
        {"0.00E+00", plain},
        {"#,##0.00;[Red]-#,##0.00", plain},
        {R"(0 "days")", plain},
        {R"(0\ \m)", plain},
        {"0.00 USD", plain},
        {R"([$Dh-1801] General)", plain},
        {R"(0"%")", plain},
        {"0.0%", percentage},
        {R"([$-409]d\-mmm\-yy;@)", date},
        {"YYYY-MM-DD HH:MM:SS.000", date},
        {"mmmm", date},
        {"h:mm AM/PM", time_of_day},
        {"mm:ss.0", time_of_day},
        {"[h]:mm", duration},
    }));
    CAPTURE(code);
    CHECK(format_of_code(code) == format);
}

TEST_CASE("a stored number is spelled as its format means it") {
    using enum NumberFormat;
    const auto spelled = [](double number, NumberFormat format, Epoch epoch = Epoch::year_1900) {
        std::string text;
        append_stored_number(number, format, epoch, text);
        return text;
    };
    CHECK(spelled(45352, date) == "2024-03-01");
    CHECK(spelled(43890, date, Epoch::year_1904) == "2024-03-01");
    CHECK(spelled(0, date, Epoch::year_1904) == "1904-01-01");
    CHECK(spelled(45352.586805555555, date) == "2024-03-01 14:05:00");
    CHECK(spelled(45352.99999999999, date) == "2024-03-02");
    CHECK(spelled(59, date) == "1900-02-28");
    CHECK(spelled(60, date) == "1900-02-29");
    CHECK(spelled(61, date) == "1900-03-01");
    CHECK(spelled(-1, date) == "1899-12-29");
    CHECK(spelled(20240301, date) == "20240301");
    CHECK(spelled(0.586805555555, time_of_day) == "14:05:00");
    CHECK(spelled(45352.5, time_of_day) == "2024-03-01 12:00:00");
    CHECK(spelled(1.5, duration) == "36:00:00");
    CHECK(spelled(0.07, percentage) == "7%");
}

TEST_CASE("a sheet's cells keep their types") {
    const auto column = [](const std::vector<std::string>& cells, const CsvOptions& csv = {}) {
        return first_column_of(workbook_of(cells), csv);
    };
    CHECK(column({number_cell("25570", 1), R"(<c t="d"><v>1970-01-03T12:00:00</v></c>)"}) == "x: #1 | #2.5");
    CHECK(column({number_cell("0.125", 2), number_cell("1", 2)}) == "x: #12.5 | #100");
    CHECK(column({R"(<c t="b"><v>1</v></c>)", R"(<c t="b"><v>0</v></c>)"}) == "x: true | false");
    CHECK(column({"<c><f>1+1</f><v>2</v></c>", R"(<c t="e"><f>1/0</f><v>#DIV/0!</v></c>)",
                  R"(<c t="str"><f>""</f><v></v></c>)"}) == "x: #2 | ? | ?");
    CHECK(column({text_cell("007"), text_cell("12")}) == "x: 007 | 12");
    CHECK(column({text_cell("7"), number_cell("1.2E1")}) == "x: #7 | #12");
    // In CSV, the point of 1.234 could separate thousands.
    CHECK(column({number_cell("1.234"), number_cell("850")}) == "x: #1.234 | #850");
    CHECK(column({number_cell("1.234"), text_cell("2,5")}, {.decimal_comma = true}) == "x: #1.234 | #2.5");
    CHECK_THAT(column({text_cell("1.250"), text_cell("850")}), has("could be 1.25 or 1250"));
    CHECK(first_column_of(workbook_of({number_cell("1.1000000000000001"), number_cell("2")}), {},
                          {.categorical = {"x"}}) == "x: 1.1 | 2");

    WorkbookParts from_a_mac = workbook_of({number_cell("24108", 1), number_cell("24109", 1)});
    from_a_mac.workbook = R"(<workbook><workbookPr date1904="true"/><sheet name="a" r:id="sheet"/>
        <extLst><x15:workbookPr/></extLst></workbook>)";
    CHECK(first_column_of(from_a_mac) == "x: #1 | #2");
}

TEST_CASE("stored numbers keep their point beside text that has decimal commas") {
    const WorkbookParts parts{sheet_of({text_cell("x") + text_cell("z") + text_cell("y"),
                                        number_cell("1.234") + text_cell("1,5") + text_cell("a"),
                                        number_cell("850") + text_cell("2,125") + text_cell("b")})};
    CHECK(read_text(parts.bytes()).columns ==
          ColumnTexts{"x: #1.234 | #850", "z: #1.5 | #2.125", "y: a | b"});
}

TEST_CASE("a string is the text of its runs, without its phonetic guide or its escapes") {
    WorkbookParts parts =
        workbook_of({R"(<c t="s"><v>1</v></c>)", R"(<x:c t="s"><x:v>0</x:v></x:c>)",
                     text_cell("a_x005F_x0041_ &amp; _xD83D__xDE00_"), text_cell("p, \"q\"")});
    parts.strings = R"(<sst><si><t>two_x000D_
lines</t></si><si> <r><t>東</t></r> <r><t>京</t></r><rPh><t>トウキョウ</t></rPh></si></sst>)";
    CHECK(first_column_of(parts) == "x: 東京 | two\nlines | a_x0041_ & 😀 | p, \"q\"");
}

TEST_CASE("a table may lie anywhere on its sheet, and messages give the sheet's rows") {
    const auto at = [](const std::string& place, const std::string& text) {
        return fmt::format(R"(<c r="{}" t="str"><v>{}</v></c>)", place, text);
    };
    const WorkbookParts parts{sheet_of(
        {R"(<row r="2">)" + at("C2", "A title\nof two lines") + "</row>",
         R"(<row r="4"><c r="A4" s="0"/>)" + at("C4", "the\nx") + at("E4", "z") + at("AB4", "y") + "</row>",
         at("C5", "1") + at("E5", "p\nq") + at("AB5", "a"), at("C6", "2") + at("E6", "r"),
         R"(<row r="8" hidden="1">)" + at("C8", "3") + at("E8", "r") + at("AB8", "b") + "</row>",
         at("C9", "Total")})};
    const Reading reading = read_text(parts.bytes());
    CHECK(reading.columns == ColumnTexts{"the\nx: #1 | #3", "z: p\nq | r", "y: a | b"});
    CHECK_THAT(reading.messages, has("data.csv:4: the table starts here") && has("(first on line 6)") &&
                                     has("data.csv:8: also read the row that the sheet hides") &&
                                     has("data.csv:9: skipped a row of totals"));
    CHECK(read_text(parts.bytes(), {}, {.skip = 3}).columns == reading.columns);
}

TEST_CASE("a short table beside a long one stops the reading, but an empty column alone does not") {
    const auto with_side_rows = [](std::size_t count) {
        std::vector<std::string> rows{text_cell("x") + text_cell("y")};
        for (int x = 1; x <= 5; ++x) rows.push_back(number_cell(std::to_string(x)) + text_cell("a"));
        for (std::size_t row = 0; row < count; ++row)
            rows[row] += fmt::format(R"(<c r="Y{}"/>)", row + 1) + text_cell(row == 0 ? "code" : "n") +
                         text_cell(row == 0 ? "name" : "North");
        return WorkbookParts{sheet_of(rows)};
    };
    CHECK_THAT(first_column_of(with_side_rows(3)), has("a second table in Z1:AA3, beside A1:B6"));
    CHECK(first_column_of(with_side_rows(3), {.skip = 0}) == "x: #1 | #2");
    CHECK(first_column_of(with_side_rows(5)) == "x: #1 | #2 | #3 | #4");
}

TEST_CASE("a cell that is merged over several rows is in each of them") {
    const WorkbookParts parts = workbook_of({text_cell("north"), "<c/>", "<c/>", text_cell("south"), "<c/>"},
                                            R"(<mergeCells><mergeCell ref="A2:A4"/></mergeCells>)");
    CHECK(first_column_of(parts) == "x: north | north | north | south | ?");
}

TEST_CASE("a formula without its result stops the reading, if its column is read") {
    const std::string error = R"(data.csv:3: in "x", this formula has not been calculated)";
    WorkbookParts parts = workbook_of({number_cell("1"), "<c><f>A2*2</f><v/></c>"});
    CHECK_THAT(first_column_of(parts), has(error));
    CHECK(first_column_of(parts, {}, {.ignore = {"x"}}) == "y: b | a");

    parts = workbook_of({number_cell("1"), "<c><f>A2*2</f><v>0</v></c>"});
    CHECK(first_column_of(parts) == "x: #1 | #0");
    parts.workbook = R"(<workbook><sheet name="a" id="sheet"/><calcPr fullCalcOnLoad="1"/></workbook>)";
    CHECK_THAT(first_column_of(parts), has(error));
}

TEST_CASE("a workbook that is damaged or past a limit is refused, with the cause") {
    const auto repeated = [](const std::string& text, std::size_t times) {
        std::string all;
        while (all.size() < times * text.size()) all += all.empty() ? text : all;
        return all;
    };
    const std::string mebibyte(std::size_t{1} << 20, 'a');
    const std::vector<std::pair<WorkbookParts, std::string>> cases{
        {{"<worksheet><sheetData><row>" + text_cell("x")}, "truncated or damaged"},
        {{sheet_of({R"(<row r="2"/>)", R"(<row r="1"/>)"})}, "the rows are out of order"},
        {{sheet_of({R"(<c r="B1"/><c r="A1"/>)"})}, "the cells are out of order"},
        {{sheet_of({R"(<c t="s"><v>7</v></c>)"})}, "a string that is not there"},
        {{sheet_of({number_cell("1", 9)})}, "a style that is not there"},
        {{sheet_of({})}, "no visible sheet has any value"},
        {{R"(<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>)"}, "the XML has a DTD"},
        {{repeated("<a>", 200)}, "nested too deeply"},
        {{sheet_of({R"(<row r="1048577"/>)"})}, "over the limit of 1,048,576 rows and 16,384 columns"},
        {{sheet_of({R"(<c r="XFE1"/>)"})}, "over the limit of 1,048,576 rows and 16,384 columns"},
        {{sheet_of({repeated(number_cell("1"), 1024), R"(<row r="1048576">)" + number_cell("1") + "</row>"})},
         "over the limit of 1,000,000,000 cells"},
        {{sheet_of({text_cell(repeated(mebibyte, 17))})}, "over the limit of 16 MiB"},
        {{sheet_of({repeated(R"(<c t="s"><v>0</v></c>)", 17)}), "<si><t>" + mebibyte + "</t></si>"},
         ":1: this record is over the limit of 16 MiB"},
        {{"", "<sst>" + repeated("<si><t>" + mebibyte + "</t></si>", 65)}, "unpacks to over 64 MiB"},
    };
    for (const auto& [parts, cause] : cases) CHECK_THAT(first_column_of(parts), has(cause));
}

TEST_CASE("a workbook that is cut or changed anywhere is an error, never another table") {
    const std::string bytes = workbook_of({number_cell("25570", 1), number_cell("25571", 1)}).bytes();
    const auto columns_of = [](const std::string& file) {
        std::istringstream stream(file);
        return read_path(stream).columns;
    };
    const ColumnTexts whole = columns_of(bytes);
    REQUIRE(whole.front() == "x: #1 | #2");
    for (std::size_t place = 4; place < bytes.size(); place += 4 / seeds(4)) {
        CAPTURE(place);
        CHECK(columns_of(bytes.substr(0, place)).empty());
        std::string changed = bytes;
        changed[place] = static_cast<char>(changed[place] ^ 4);
        const ColumnTexts columns = columns_of(changed);
        CHECK((columns.empty() || columns == whole));
    }
}

TEST_CASE("a scored copy of a sheet lines up with it, and its text stays text") {
    const Scratch scratch;
    scratch.write("t.xlsx", WorkbookParts{sheet_of({text_cell("=x") + text_cell("y"),
                                                    text_cell("=1,2") + text_cell("a"), "",
                                                    number_cell("-1") + text_cell("b")})}
                                .bytes());
    REQUIRE(scratch.shell("id3 train t.xlsx -o m.json").status == 0);
    CHECK(scratch.shell("id3 predict m.json t.xlsx --sheet data").out ==
          "'=x,y,predicted,confidence,rule\n\"'=1,2\",a,a,1,2\n,,,,\n-1,b,b,1,1\n");
    CHECK_THAT(scratch.shell("id3 predict m.json t.xlsx --verbatim").out, has("\n\"=1,2\",a,"));
    CHECK_THAT(scratch.shell("id3 train t.xlsx --separator ';'").err, has("--separator does not apply"));
    CHECK_THAT(scratch.shell("echo x,y | id3 train - --sheet a").err, has("--sheet applies to a workbook"));
}

}  // namespace
}  // namespace id3::test

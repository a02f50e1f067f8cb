#include <random>

#include "read/reading.hpp"
#include "support/catch.hpp"
#include "support/tables.hpp"
#include "table/date_parts.hpp"
#include "text/date.hpp"

namespace id3::test {
namespace {

std::string read_as_date(std::string_view text, std::optional<DateOrder> order = {}) {
    const auto moment = parse_date(text).in(order);
    return moment ? format_in_full(*moment) : "none";
}

TEST_CASE("every spelling of a day is read") {
    for (const char* text :
         {"2024-03-15",  "2024/03/15",     "2024/3/15",   "2024.03.15",    "20240315",
          "15.03.2024",  "15.3.2024",      "15.03.24",    "3/15/2024",     "3/15/24",
          "15/03/2024",  "15-03-2024",     "15 Mar 2024", "15 MARCH 2024", "15-Mar-24",
          "15-mar-2024", "March 15, 2024", "Mar 15 2024", "Mar. 15, 2024", "Friday, March 15, 2024",
          "2024-Mar-15"}) {
        CAPTURE(text);
        CHECK(read_as_date(text) == "2024-03-15 00:00:00");
    }
    CHECK(read_as_date("1 SEPT 2024") == "2024-09-01 00:00:00");
    CHECK(read_as_date("01-Mar-68") == "2068-03-01 00:00:00");
    CHECK(read_as_date("01-Mar-69") == "1969-03-01 00:00:00");
    CHECK(read_as_date("3/1/24", DateOrder::dmy) == "2024-01-03 00:00:00");
    CHECK(read_as_date("3/1/24", DateOrder::mdy) == "2024-03-01 00:00:00");
    CHECK(read_as_date("3/3/24") == "2024-03-03 00:00:00");
}

TEST_CASE("the clock time counts as written") {
    for (const std::string time : {" 14:05", "T14:05", "T14:05:00", " 14:05:00.999", "T14:05:00,5Z",
                                   "T14:05:00+09:00", " 14:05:00 -0800", " 14:05:00+01", " 14:05:00 UTC",
                                   " 2:05 PM", " 2:05pm", " 02:05:00.000 PM", ", 2:05\u202FPM", "T140500Z"}) {
        CAPTURE(time);
        CHECK(read_as_date("2024-03-15" + time) == "2024-03-15 14:05:00");
    }
    CHECK(read_as_date("3/15/2024 12:10 AM") == "2024-03-15 00:10:00");
    CHECK(read_as_date("3/15/2024 12:10 PM") == "2024-03-15 12:10:00");
    CHECK(read_as_date("March 15, 2024 2 PM") == "2024-03-15 14:00:00");
}

TEST_CASE("months, and the timestamps of other programs, are read with their zones") {
    for (const char* text :
         {"2024-03", "2024/03", "2024M03", "03/2024", "Mar 2024", "March 2024", "Mar-24"}) {
        CAPTURE(text);
        CHECK(read_as_date(text) == "2024-03-01 00:00:00");
    }
    const auto [text, offset] = GENERATE(Catch::Generators::table<std::string, std::optional<int>>({
        {"15MAR2024:14:05:09", std::nullopt},
        {"15MAR24:14:05:09", std::nullopt},
        {"15-MAR-24 02.05.09.123456789 PM", std::nullopt},
        {"15-MAR-24 02.05.09.000000 PM +05:30", 330},
        {"15/Mar/2024:14:05:09 -0700", -420},
        {"Fri Mar 15 14:05:09 UTC 2024", 0},
        {"Fri Mar 15 02:05:09 PM AEST 2024", 600},
        {"Fri 15 Mar 2024 02:05:09 PM CET", 60},
        {"Fri Mar 15 2024 14:05:09 GMT+0100 (Central European Standard Time)", 60},
        {"2024/03/15 2:05:09 PM GMT-5", -300},
        {"3/15/2024 2:05:09 PM EST", -300},
    }));
    CAPTURE(text);
    CHECK(read_as_date(text) == "2024-03-15 14:05:09");
    CHECK(parse_date(text).utc_offset == offset);
}

TEST_CASE("a pattern may be written for strftime or for Java") {
    const auto read = [](std::string_view text, std::string_view pattern) {
        const std::vector formats{parse_date_pattern(pattern).value().format};
        const DateReadings readings = parse_date(text, formats);
        return readings.format == formats.front() ? format_moment(readings.day_first.value()) : "none";
    };
    CHECK(read("2024|15|3", "%Y|%-d|%-m") == "2024-03-15");
    CHECK(read("14:05 2024-03-01", "%H:%M %F") == "2024-03-01 14:05");
    CHECK(read("2024.075", "%Y.%j") == "2024-03-15");
    CHECK(read("45352.5833333", "excel") == "2024-03-01 14:00");
    CHECK(read("86400", "%s") == "1970-01-02");
    CHECK(read("15 03 2024 14:05:09.25+0100", "%d %m %Y %T.%f%z") == "2024-03-15 14:05:09");
    CHECK(read("15.03.24 2 PM", "dd.MM.yy h a") == "2024-03-15 14:00");
    CHECK(read("15/03/2024", "DD/MM/YYYY") == "2024-03-15");
    CHECK(read("15/03/24", "%d/%m/%Y") == "none");
    CHECK(read("30/02/2024", "%d/%m/%Y") == "none");
    for (const char* wrong : {"", "%d/%m", "%Y-%Q", "%Y %d", "%Y-%m %I", "%Y %m %m", "%", "dmy%", "yyyy-ww"})
        CHECK_FALSE(parse_date_pattern(wrong));
}

TEST_CASE(
    "years of two digits span as little as they can, and lie in the future only if they run on into it") {
    const auto first_of = [](const std::set<int>& years) { return first_of_short_years(years, 2026); };
    CHECK(first_of({48, 55, 61, 74, 99, 3}) == 1948);
    CHECK(first_of({30, 38, 45, 52, 60, 70, 80, 90, 5}) == 1930);
    CHECK(first_of({24, 30, 38, 45, 54}) == 2024);
    CHECK(first_of({85, 5, 24}) == usual_first_year);
    CHECK_FALSE(first_of({48, 55, 61}));
    CHECK_FALSE(first_of({10, 15, 55}));
    CHECK_FALSE(first_of({29, 35, 44, 52}));
    CHECK(first_year_around(1948, 2003, 2026) == 1927);
    CHECK(first_year_around(2023, 2024, 2026) == usual_first_year);
}

TEST_CASE("what is impossible, ambiguous or only like a date is none") {
    for (const char* text : {"",
                             "2023-02-29",
                             "1900-02-29",
                             "2024-04-31",
                             "2024-13-01",
                             "0000-01-01",
                             "13/13/2024",
                             "45 Mar 2024",
                             "4711-03",
                             "March 45, 2024",
                             "1 Marble 2024",
                             "1.2.10",
                             "10.0.0.1",
                             "555-12-1234",
                             "1 2 2024",
                             "2023-24",
                             "2024-03-15 14:05 XYT",
                             "2024-03-15 24:00",
                             "2024-03-15 14:60",
                             "2024-03-15 14:05 PM",
                             "2024-03-15 1430",
                             "2024-03-15x",
                             "2024-03-150",
                             "3/1/24"}) {
        CAPTURE(text);
        CHECK(read_as_date(text) == "none");
    }
}

TEST_CASE("weekday, month and hour agree with <chrono>, across leap years and before 1970") {
    namespace chrono = std::chrono;
    constexpr std::array<std::string_view, 7> weekdays{"Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"};
    std::mt19937 random(1);
    std::string csv = "t,y\n";
    std::vector<std::pair<chrono::year_month_day, unsigned>> written;
    while (written.size() < 4000) {
        const int year = static_cast<int>(random() % 2 == 0 ? 1 + random() % 9999 : 1896 + random() % 210);
        const auto day = chrono::year(year) / chrono::month(1 + random() % 12) /
                         chrono::day(random() % 2 == 0 ? 1 + random() % 31 : 28 + random() % 4);
        if (!day.ok()) continue;
        written.emplace_back(day, random() % 24);
        csv += fmt::format("{:04}-{:02}-{:02} {:02}:{},a\n", year, static_cast<unsigned>(day.month()),
                           static_cast<unsigned>(day.day()), written.back().second,
                           random() % 2 == 0 ? "00:00" : "59:59");
    }
    const Dataset data = dataset_of(csv, {.dates = {"t"}});
    REQUIRE(data.schema.columns.size() == 4);
    const std::vector<Column>& columns = data.cells.columns;
    for (std::size_t row = 0; row < written.size(); ++row) {
        const auto [day, hour] = written[row];
        REQUIRE(std::floor(columns[0].numbers[row]) == chrono::sys_days(day).time_since_epoch().count());
        REQUIRE(data.schema.columns[1].values[columns[1].codes[row]] ==
                weekdays.at(chrono::weekday(day).c_encoding()));
        REQUIRE(columns[2].codes[row] + 1 == static_cast<unsigned>(day.month()));
        REQUIRE(columns[3].numbers[row] == hour);
    }
}

TEST_CASE("a date has only the parts that vary") {
    const Reading reading = read_text(table("t,y / 1970-01-01,a / 1970-01-02,b / ?,b"), {.dates = {"t"}});
    CHECK(reading.columns == ColumnTexts{"t: #0 | #1 | ?", "t: Thu | Fri | ?", "y: a | b | b"});
    CHECK(reading.messages.empty());
}

TEST_CASE("one cell settles whether the day or the month comes first") {
    CHECK(read_text(table("t,y / 2/1/70,a / 13/1/70,b"), {.dates = {"t"}}).columns.at(0) == "t: #1 | #12");
    CHECK(read_text(table("t,y / 2/1/70,a / 1/13/70,b"), {.dates = {"t"}}).columns.at(0) == "t: #31 | #12");
}

TEST_CASE("where no cell settles it, or cells disagree, the order is asked for") {
    const std::string open = table("t,x,y / 2/1/70,p,a / 3/1/70,p,b");
    CHECK_THAT(read_text(open, {.dates = {"t"}}).messages,
               has("error: ") && has(":2: in \"t\", no cell shows") && has("--date-order"));
    CHECK(read_text(open, {.dates = {"t"}, .date_order = DateOrder::dmy}).columns.at(0) == "t: #1 | #2");

    CHECK_THAT(read_text(open, {.find_dates = true}).messages, has("error: ") && has("--date-format"));
    const Reading constant = read_text(table("t,x,y / 2/1/70,p,a / 2/1/70,q,b"), {.find_dates = true});
    CHECK(constant.schema.column_names() == std::vector<std::string>{"x"});

    CHECK_THAT(read_text(table("t,y / 13/1/70,a / 1/13/70,b"), {.dates = {"t"}}).messages,
               has("error: ") && has("\"1/13/70\" on line 3 the month"));
}

// The range of the first column's dates, or the error.
std::string range_of(const std::string& cells, const TableOptions& options = {.find_dates = true},
                     const CsvOptions& csv = {}) {
    std::string rows = table(cells);
    for (std::size_t end = 0; (end = rows.find('\n', end)) != std::string::npos; end += 3)
        rows.insert(end, rows.find('\n') == end ? ",y" : ",a");
    const std::string messages = read_text(rows, options, csv).messages;
    const std::size_t from = messages.find("from ");
    return from == std::string::npos ? messages
                                     : messages.substr(from + 5, messages.find('\n', from) - from - 5);
}

TEST_CASE("a flag or a pattern settles only the columns that need it") {
    const std::string rows = table("month,joined,y / 02-01-2019,24-12-2018,a / 03-01-2019,05-03-2018,b");
    CHECK_THAT(read_text(rows, {.find_dates = true, .date_order = DateOrder::mdy}).messages,
               has("from 2019-02-01 to 2019-03-01") && has("from 2018-03-05 to 2018-12-24"));
    CHECK_THAT(read_text(rows, {.find_dates = true}, {.date_formats = {{"%m-%d-%Y"}}}).messages,
               has("from 2019-02-01 to 2019-03-01") && has("from 2018-03-05 to 2018-12-24"));
    CHECK(read_text(rows, {}, {.date_formats = {{"%m-%d-%Y", "MONTH"}}}).columns.at(0) ==
          "month: #17928 | #17956");

    const auto error_of = [&](const DateFormat& format) {
        return read_text(rows, {}, {.date_formats = {format}}).messages;
    };
    CHECK_THAT(error_of({"%d.%m.%Y"}), has("fits no column"));
    CHECK(read_text(table("t,y / 02/01/1970 12:00,a"), {}, {.date_formats = {{"%d/%m/%Y", "t"}}})
              .columns.at(0) == "t: #1.5");
    CHECK_THAT(read_text(table("t,y / 1 Mar 2024,a / March 21st 2024,b / 22nd June 2024,b"), {.dates = {"t"}})
                   .messages,
               has("error: ") && has(":3: in \"t\", \"March 21st 2024\" is not a date in a known spelling"));
    CHECK_THAT(error_of({"%d.%m.%Y", "mouth"}), has("did you mean"));
    CHECK_THAT(error_of({"%d.%m"}), has("is no pattern of a date"));
}

TEST_CASE("the century and a year in front are read from the column, or asked for") {
    CHECK(range_of("t / 14/03/48 / 17/02/74 / 21/06/03") == "1948-03-14 to 2003-06-21");
    CHECK(range_of("born / 14/03/58 / 17/02/66") == "1958-03-14 to 1966-02-17");
    CHECK_THAT(range_of("t / 14/03/58 / 17/02/66"), has(":2: in \"t\", no cell shows the century"));
    CHECK(range_of("t / 14/03/58 / 17/02/66", {}, {.date_formats = {{"%d/%m/%2000y"}}}) ==
          "2058-03-14 to 2066-02-17");

    const std::string days =
        "t / 23-11-01 / 23-11-13 / 23-11-29 / 23-12-03 / 23-12-19 / 24-01-04 / 24-01-24 / 24-02-09";
    CHECK(range_of(days) == "2023-11-01 to 2024-02-09");
    CHECK(range_of("t / 99-12-31 / 98-01-02") == "1998-01-02 to 1999-12-31");
    const std::string shuffled = "t / 24-01-24 / 23-11-01 / 24-02-09 / 23-11-29";
    CHECK_THAT(range_of(shuffled), has("could have the year first or last"));
    CHECK(range_of(shuffled, {.find_dates = true, .date_order = DateOrder::ymd}) ==
          "2023-11-01 to 2024-02-09");
    CHECK(range_of("t / 25/12/23 / 03/01/24 / 14/02/24 / 31/02/24 / 19/11/23") == "2023-11-19 to 2024-02-14");
    CHECK(range_of("t / 15/11/19 / 15/12/19 / 15/01/20 / 15/06/23") == "2019-11-15 to 2023-06-15");
}

TEST_CASE("Jan-23 is a month, unless its column runs through the days of one") {
    CHECK(range_of("t / Nov-22 / Dec-22 / Jan-23") == "2022-11-01 to 2023-01-01");
    const std::string days = table("t,y / Mar-01,a / Mar-15,a / Mar-30,b / Apr-02,b");
    CHECK_FALSE(read_text(days, {.find_dates = true}).schema.columns.at(0).date);
    CHECK_THAT(range_of("t / Jan-05 / Jan-19 / Feb-02 / Feb-09"), has("taken as categories"));
    CHECK_THAT(range_of("t / 2009-10 / 2010-11 / 2011-12"), has("taken as categories"));
    CHECK_THAT(read_text(days, {.dates = {"t"}}).messages, has("could be days or seasons"));
}

TEST_CASE("a moment with a zone is an instant, and its parts go by the clock as written") {
    const Reading reading = read_text(table("t,y / 1970-01-01T06:00Z,a / 1970-01-01T12:00Z,a / "
                                            "1970-01-02T03:00+09:00,b / 1970-01-01 03:00,b"),
                                      {.dates = {"t"}});
    CHECK(reading.columns == ColumnTexts{"t: #0.25 | #0.5 | #0.75 | #0.125", "t: Thu | Thu | Fri | Thu",
                                         "t: #6 | #12 | #3 | #3", "y: a | a | b | b"});
}

TEST_CASE("an impossible date is a stray cell, and a marker covers its moment in any spelling") {
    const Reading reading =
        read_text(table("t,y / 1970-01-02,a x9 / 1970-02-30,b / NA,b / 1900-01-01 00:00,b"),
                  {.find_dates = true}, {.missing = {"1900-01-01"}});
    CHECK_THAT(reading.columns.at(0), has("#1 | ? | ? | ?"));
    CHECK_THAT(reading.messages, has(":11: in \"t\", \"1970-02-30\" is not a date, and counts as missing;") &&
                                     has("\"NA\" counts as missing"));
}

TEST_CASE("dates are found only on request, and only where they fill the column") {
    const std::string dated =
        table("t,x,y / 2024-01-01,p,a / 2024-01-02,p,a / 2024-01-03,p,b / 2024-01-04,q,b / 2024-01-05,q,b");
    CHECK_THAT(read_text(dated).messages, has("left out \"t\"") && has("--dates"));
    CHECK_THAT(read_text(table("t,y / 2024-01-01,a x3 / 2024-01-02,b x3")).messages,
               has("taken as categories; --dates"));
    CHECK(read_text(dated, {.find_dates = true}).schema.columns.at(0).date);
    CHECK_FALSE(read_text(dated, {.categorical = {"t"}, .find_dates = true}).schema.columns.at(0).date);
    CHECK_FALSE(read_text(table("t,y / 2024-01-01,a x3 / soon,b x2 / never,b"), {.find_dates = true})
                    .schema.columns.at(0)
                    .date);
    CHECK_THAT(read_text(dated, {.find_dates = true}).messages,
               has("as dates, from 2024-01-01 to 2024-01-05"));
    CHECK_THAT(read_text(table("t,y / 20240301,a / 20240302,b"), {.find_dates = true}).messages,
               has("taken as numbers; --dates"));
    CHECK_THAT(read_text(dated.substr(dated.find('\n') + 1)).messages, has("--no-header"));
    CHECK_THAT(read_text(dated, {.dates = {"x"}}).messages, has(":2: \"x\" should hold dates"));
    CHECK_THAT(read_text(dated, {.dates = {"y"}}).messages, has("\"y\" is the target"));
}

}  // namespace
}  // namespace id3::test

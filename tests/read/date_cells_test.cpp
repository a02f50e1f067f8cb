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

TEST_CASE("what is impossible, ambiguous or only like a date is none") {
    for (const char* text : {"",
                             "2023-02-29",
                             "1900-02-29",
                             "2024-04-31",
                             "2024-13-01",
                             "0000-01-01",
                             "13/13/2024",
                             "45 Mar 2024",
                             "Mar 2024",
                             "March 45, 2024",
                             "1 Marble 2024",
                             "1.2.10",
                             "10.0.0.1",
                             "555-12-1234",
                             "1 2 2024",
                             "2024-03",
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

    const Reading found = read_text(open, {.find_dates = true});
    CHECK_THAT(found.messages, has("warning: ") && has("left out \"t\"") && has("--date-order"));
    CHECK(found.schema.column_names() == std::vector<std::string>{"x"});

    CHECK_THAT(read_text(table("t,y / 13/1/70,a / 1/13/70,b"), {.dates = {"t"}}).messages,
               has("error: ") && has("\"1/13/70\" on line 3 the month"));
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
               has("name it in --dates"));
    CHECK_THAT(read_text(dated.substr(dated.find('\n') + 1)).messages, has("--no-header"));
    CHECK_THAT(read_text(dated, {.dates = {"x"}}).messages, has(":2: \"x\" should hold dates"));
    CHECK_THAT(read_text(dated, {.dates = {"y"}}).messages, has("\"y\" is the target"));
}

}  // namespace
}  // namespace id3::test

#include "support/spelled_cases.hpp"

#include <fmt/format.h>

#include <array>
#include <ctime>
#include <id3/id3.hpp>
#include <random>
#include <sstream>

#include "model/file/model_file.hpp"
#include "text/escapes.hpp"

namespace id3::test {
namespace {

// {} is the number without its sign.
struct NumberSpelling {
    std::string_view positive;
    std::string_view negative;
    std::string_view mark = ".";
    std::string_view separator{};
    std::string_view stray{};
    bool sql_reads_it = true;
};

constexpr std::array<NumberSpelling, spelled_cases> number_spellings{{
    {"{}", "-{}"},
    {"${}", "-${}", ".", ","},
    {"{}", "-{}", ".", ","},
    {"{}", "-{}", ","},
    {"{}%", "-{}%"},
    {"{} €", "−{} €", ",", "\u00A0"},
    {"${}", "(${})", ".", ","},
    {"{}", "({})", ".", ","},
    {"{}", "-{}", ",", "."},
    {"CHF {}", "CHF -{}", ".", "'"},
    {"  {} ", " -{}"},
    {"\t{}\u00A0", "\u3000-{}"},
    {"+{}e0", "-{}E-0"},
    {"{}", "-{}", ".", "", "555-0100 ask for Ann"},
    {"US${}", "$-{}", ".", "’", "12-15"},
    {"{} %", "-{} %", ",", " ", "unknown"},
    {"R$ {}", "-R$ {}", ",", ".", "#DIV/0!"},
    {"{}円", "-{}円", ".", ","},
    {"{}\u202Fkr", "-{}\u202Fkr", ",", "\u202F"},
    {"£{}", "-£{}", ".", ",", "9 or more"},
    {" ${} ", " $({})", ".", ","},
    {"$   {}", "$  ({})", ".", ",", "$   -"},
    {"{}", "{}-", ",", "."},
    {"{} €", "{}- €", ",", "."},
    {"{}", "-{}", ".", "", "<0.5"},
    {"{}", "-{}", ".", ",", "250,000+"},
    {"{} p", "-{}", ".", "", "7*"},
    {"{} mm", "-{} mm"},
    {"{}m²", "-{}m²", ",", " ", "unknown"},
    {"{}", "-{}", ".", "", "5k", false},
    {"{}", "-{}", ".", "", "1,5", false},
    {"{}", "-{}", ".", "", "３９．５", false},
    {"{}", "- {} €", ".", "", "", false},
}};

// As strftime takes it.
struct DateSpelling {
    const char* format;
    bool sql_reads_it = true;
    std::string_view stray{};
};

constexpr std::array<DateSpelling, spelled_cases> date_spellings{{
    {"%Y-%m-%d"},
    {"%d/%m/%Y"},
    {"%-m/%-d/%Y"},
    {"%d.%m.%Y %H:%M"},
    {"%-m/%-d/%y %-I:%M %p"},
    {"%Y/%m/%d %-H:%M:%S"},
    {"%d-%b-%y"},
    {"%b %-d, %Y"},
    {"%-d %b %Y, %I:%M:%S\u202F%P"},
    {"%Y%m%d"},
    {"%Y-%m-%dT%H:%M:%S.250+09:00"},
    {"%d-%m-%Y", true, "31-02-2024"},
    {" %d/%m/%Y\t", true, "soon"},
    {"%Y-%-m-%-d %H:%M UTC"},
    {"%d%^b%Y"},
    {"%m/%d/%Y", true, "25/12/2024"},
    {"%B %-d, %Y", false},
    {"%A, %B %d, %Y", false},
    {"%Y%m%dT%H%M%SZ", false},
    {"%d/%m/%Y", false, "see 2024 file"},
    {"%a, %d %b %Y %H:%M:%S GMT", false},
    {"%d.%m.%y %-I %p", false},
    {"%Y-%b-%d"},
    {"%Y-%m"},
    {"%b-%y"},
    {"%d%^b%Y:%H:%M:%S"},
    {"%d/%b/%Y:%H:%M:%S -0700"},
    {"%d-%^b-%y %I.%M.%S.000000000 %p", false},
    {"%a %b %e %H:%M:%S CET %Y", false},
    {"%a %b %d %Y %H:%M:%S GMT+0100 (Central European Standard Time)", false},
    {"%Y/%m/%d %-I:%M:%S %p GMT+1", false},
    {"%B %Y", false},
    {"%Y-%m-%d %H:%M:%S"},
}};

// The last two are one value, with its accent composed and apart.
constexpr std::array<std::string_view, 6> spelled_categories{"gold",         "Silver",    "3\" pipe",
                                                             "two\r\nlines", "caf\u00E9", "cafe\u0301"};
constexpr std::array<std::string_view, 5> category_spellings{"{}", " {}", "{}   ", "\t{}\u00A0", "\u200B{} "};

std::string spelled_number(long cents, const NumberSpelling& spelling) {
    std::string digits = std::to_string(std::abs(cents) / 100);
    for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, spelling.separator);
    // Some are whole, such as 1.250, which only the other cells explain.
    if (cents % 3 != 0 || cents < 0) digits += fmt::format("{}{:02}", spelling.mark, std::abs(cents) % 100);
    return fmt::format(fmt::runtime(cents < 0 ? spelling.negative : spelling.positive), digits);
}

std::string spelled_date(std::time_t time, const char* format) {
    std::tm fields{};
    std::array<char, 80> text{};
    return {text.data(), std::strftime(text.data(), text.size(), format, gmtime_r(&time, &fields))};
}

std::vector<Row> spelled_rows(unsigned seed, const NumberSpelling& number, const DateSpelling& date) {
    constexpr std::size_t row_count = 90;
    std::mt19937 dice(seed);
    std::vector<Row> rows;
    for (std::size_t row = 0; row < row_count; ++row) {
        const long size = 10L << dice() % 26;
        const long cents = static_cast<long>(dice()) % size - size / 4;
        const auto time = static_cast<std::time_t>(dice() % 2'000'000'000);
        const std::string_view category = spelled_categories.at(dice() % spelled_categories.size());
        rows.push_back(
            {spelled_number(cents, number), spelled_date(time, date.format),
             fmt::format(fmt::runtime(category_spellings.at(seed % category_spellings.size())), category)});
        if (row % 10 == 9) rows.back()[dice() % 3] = "";
    }
    rows[40][0] = number.stray;
    rows[50][1] = date.stray;
    return rows;
}

// Through its file, as the command would have it.
RuleSet trained_on(const std::vector<Row>& rows, unsigned seed, Task task) {
    std::mt19937 dice(seed);
    std::stringstream csv;
    csv << "amount,day,tier,y\n";
    for (const Row& row : rows) {
        for (const Cell& cell : row) csv << written_cell(cell.value(), ',') << ',';
        csv << dice() % 4 << '\n';
    }
    const Table table = read_table(csv, {.task = task, .numeric = {"amount"}, .dates = {"day"}});
    const Fit fit = task == Task::regression ? fit_equation(table) : fit_rules(table);
    return parse_model(fit.model().to_string(), "m.json");
}

}  // namespace

SpelledCase spelled_case(unsigned seed) {
    const NumberSpelling& number = number_spellings.at(seed % spelled_cases);
    // Each round of seeds pairs them anew.
    const std::size_t date_index = (seed + 7 * (seed / spelled_cases)) % spelled_cases;
    const DateSpelling& date = date_spellings.at(date_index);
    const std::vector<Row> rows = spelled_rows(seed, number, date);
    const std::string name = fmt::format("seed {}, {} and {}", seed, number.negative, date.format);
    return {name, export_case(name, trained_on(rows, seed, Task::classification), rows),
            line_case(trained_on(rows, seed, Task::regression), rows),
            number.sql_reads_it && date.sql_reads_it};
}

}  // namespace id3::test

// Reads each line of any bytes as a date: alone, and then as a column in memory that a tree is grown on.
#include <algorithm>
#include <cstdlib>
#include <id3/id3.hpp>
#include <sstream>

#include "text/date.hpp"

namespace id3 {
namespace {

void require(bool holds) {
    if (!holds) std::abort();
}

void require_round_trips(const std::string& cell) {
    const DateReadings readings = parse_date(cell);
    for (const std::optional<double> moment : {readings.day_first, readings.month_first}) {
        if (!moment) continue;
        require(parse_date(format_in_full(*moment)).in({}) == moment);
        require(parse_date(format_moment(*moment)).in({}) == moment);
    }
}

std::optional<Table> table_of(const Frame& frame, unsigned flags) {
    TableOptions options{.find_dates = true};
    if ((flags & 1) != 0) options.dates = {"t"};
    if ((flags & 2) != 0) options.date_order = (flags & 4) != 0 ? DateOrder::dmy : DateOrder::mdy;
    CsvOptions csv;
    if ((flags & 8) != 0) csv.missing = {"1900-01-01"};
    if ((flags & 16) != 0 && !frame[0].text.empty()) csv.date_formats = {{frame[0].text.front()}};
    try {
        return read_table({frame, csv}, options, {.threads = 1});
    } catch (const Error&) {
        return std::nullopt;
    }
}

// The saved model must send each training row to the rule that counted it.
void require_same_routes(const Model& model, const Frame& frame) {
    const Rules rules = rules_of(model);
    std::vector<std::size_t> rows(rules.rules.size());
    for (const Answer& answer : score(model_from_string(model.to_string()), frame, {}, {.threads = 1}))
        ++rows.at(answer.rule.value() - 1);
    for (const Rule& rule : rules.rules) require(rows[rule.number.value() - 1] == rule.rows);
}

void print(const Model& model) {
    std::ostringstream out;
    for (const Format format : {Format::rules, Format::json}) show(out, model, {format});
    show(out, model, {Format::python});
    show(out, model, {.format = Format::sql, .typed = true});
    try {
        show(out, model, {Format::sql});
    } catch (const Error& error) {
        // SQL cannot read every spelling of a date, and its refusal names the way out.
        require(std::ranges::count(error.options(), "RenderOptions::typed") == 1);
    }
}

void fuzz(const std::string& text, unsigned flags) {
    Frame frame{{"t"}, {"y"}};
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        require_round_trips(line);
        frame[0].text.push_back(line);
        frame[1].numbers.push_back(static_cast<double>(frame[0].text.size() % 3));
    }
    const std::optional<Table> table = table_of(frame, flags);
    if (!table) return;
    const Model model = fit_rules(*table, {}, {}, {.threads = 1}).model();
    require_same_routes(model, frame);
    print(model);
}

}  // namespace
}  // namespace id3

// The first byte chooses the options, and the rest is the column.
// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    if (size > 0) id3::fuzz({reinterpret_cast<const char*>(bytes) + 1, size - 1}, bytes[0]);
    return 0;
}

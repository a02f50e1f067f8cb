#include "read/columns/date_reader.hpp"

#include <algorithm>

#include "text/phrase.hpp"

namespace id3 {

std::string why_no_date(const DateReadings& readings, std::optional<DateOrder> order) {
    if (!readings.is_date()) return "is not a date";
    if (!order) return "could have the day or the month first, and training did not show which";
    return fmt::format("is not a date with the {} first", order == DateOrder::dmy ? "day" : "month");
}

double DateReader::read(std::string_view value, const DateReadings& readings, const Sightings& cells) {
    if (missing_->contains(value)) return missing_number;
    const std::optional<double> moment = readings.in(order_);
    if (!moment) (means_not_available(value) || value == "NaT" ? not_available_ : strays_).add(value, cells);
    return moment && std::ranges::count(missing_moments_, *moment) == 0 ? *moment : missing_number;
}

void DateReader::add(const DateReader& later, std::size_t line_offset) {
    not_available_.add(later.not_available_, line_offset);
    strays_.add(later.strays_, line_offset);
}

void DateReader::report(const Preview& preview, std::size_t position, const Feedback& feedback) const {
    const std::string& name = preview.header[position].name;
    note_not_available(not_available_, preview.file_name, name, feedback);
    if (strays_.cells.count == 0) return;
    const DateReadings readings = parse_date(strays_.first_value);
    std::string advice = fmt::format("{} accepts that silently", option::missing);
    if (readings.is_date())
        advice = fmt::format("write such dates as 2024-03-01, or train with the {} that they have",
                             option::date_order);
    feedback.quoting({strays_.first_value})
        .warn("{}, {} {}, and counts as missing{}; {}", strays_.place(preview.file_name, name),
              in_quotes(strays_.first_value), why_no_date(readings, order_), strays_.total(), advice);
}

}  // namespace id3

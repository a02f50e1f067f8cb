#include "read/workbook/cell_formats.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <optional>

#include "text/date.hpp"
#include "text/number.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

constexpr double seconds_a_day = 86'400;

// The letters and signs of a code that stand for a part of the number, in lower case. A colour, a condition,
// a currency and literal text do not. Elapsed time, as in [h]:mm, leaves a bracket.
std::string placeholders_in(std::string_view code) {
    std::string kept;
    for (std::size_t i = 0; i < code.size(); ++i) {
        const char letter = code[i];
        if (letter == '\\' || letter == '_' || letter == '*') {
            ++i;
        } else if (letter == '"' || letter == '[') {
            const std::size_t end = std::min(code.find(letter == '"' ? '"' : ']', i + 1), code.size());
            const std::string_view inside = code.substr(i + 1, end - i - 1);
            if (letter == '[' && !inside.empty() &&
                inside.find_first_not_of("hHmMsS") == std::string_view::npos)
                kept.append("[").append(inside);
            i = end;
        } else {
            kept += letter;
        }
    }
    return ascii_folded(kept);
}

void append_moment(double moment, std::string& text) {
    text += moment == std::floor(moment) ? format_moment(moment) : format_in_full(moment);
}

void append_clock(double days, std::string& text) {
    const auto seconds = static_cast<std::int64_t>(std::round(std::abs(days) * seconds_a_day));
    fmt::format_to(std::back_inserter(text), "{}{:02}:{:02}:{:02}", days < 0 ? "-" : "", seconds / 3600,
                   seconds / 60 % 60, seconds % 60);
}

// Excel takes 1900 for a leap year, so its days before March are one off, and two of its days do not exist.
void append_day(double serial, Epoch epoch, std::string& text) {
    constexpr std::int64_t days_from_1900 = 25'569;  // to 1970
    constexpr std::int64_t days_from_1904 = 24'107;
    // Excel keeps milliseconds, and a stored fraction of a day falls just beside them.
    const std::chrono::milliseconds time(std::llround(serial * seconds_a_day * 1000));
    const std::int64_t day = std::chrono::floor<std::chrono::days>(time).count();
    if (epoch == Epoch::year_1900 && (day == 0 || day == 60)) {
        text += day == 0 ? "1900-01-00" : "1900-02-29";
        return;
    }
    const std::chrono::days offset(
        epoch == Epoch::year_1904 ? days_from_1904 : days_from_1900 - (day > 0 && day < 60 ? 1 : 0));
    append_moment(moment_of(ClockTime(std::chrono::floor<std::chrono::seconds>(time) - offset)), text);
}

std::optional<std::int32_t> escaped_unit(std::string_view text) {
    std::uint16_t unit = 0;
    if (text.size() < 7 || !text.starts_with("_x") || text[6] != '_') return std::nullopt;
    const auto [end, fault] = std::from_chars(text.data() + 2, text.data() + 6, unit, 16);
    return fault == std::errc() && end == text.data() + 6 ? std::optional(unit) : std::nullopt;
}

}  // namespace

NumberFormat built_in_format(std::size_t id) {
    const auto is_within = [id](std::size_t first, std::size_t last) { return id >= first && id <= last; };
    if (is_within(9, 10) || is_within(67, 68)) return NumberFormat::percentage;
    if (id == 46 || id == 79) return NumberFormat::duration;
    if (is_within(18, 21) || is_within(45, 47)) return NumberFormat::time_of_day;
    // Those from 27 on are East Asian and Thai, and are dates in some languages and times in others.
    return is_within(14, 22) || is_within(27, 36) || is_within(50, 58) || is_within(71, 81)
               ? NumberFormat::date
               : NumberFormat::plain;
}

NumberFormat format_of_code(std::string_view code) {
    std::string marks = placeholders_in(code);
    marks.erase(std::min(marks.find(';'), marks.size()));
    if (const std::size_t fraction = marks.find("s.0"); fraction != std::string::npos)
        marks.erase(fraction + 1, marks.find_first_not_of('0', fraction + 2) - fraction - 1);
    const auto has_any = [&](const char* letters) {
        return marks.find_first_of(letters) != std::string::npos;
    };
    if (has_any("%")) return NumberFormat::percentage;
    // Some writers leave a unit beside the digits unquoted, as in `0.00 USD`.
    if (has_any("0#?") || !has_any("ymdhs")) return NumberFormat::plain;
    if (has_any("[")) return NumberFormat::duration;
    return has_any("yd") || !has_any("hs") ? NumberFormat::date : NumberFormat::time_of_day;
}

StoredKind append_stored_number(double number, NumberFormat format, Epoch epoch, std::string& text) {
    constexpr int digits_of_excel = 15;
    constexpr double first_day = -690'000;  // in the year 10 or so
    constexpr double last_day = 2'958'466;  // after 9999-12-31
    const double serial_from_1900 = epoch == Epoch::year_1904 ? number + 1'462 : number;
    const bool is_on_calendar = serial_from_1900 > first_day && serial_from_1900 < last_day;
    if (format == NumberFormat::percentage && std::isfinite(100 * number)) {
        text += format_number(rounded_to_digits(100 * number, digits_of_excel)) + '%';
        return StoredKind::number;
    }
    if (format == NumberFormat::plain || !is_on_calendar) {
        text += format_number(number);
        return StoredKind::number;
    }
    const bool has_no_day = number > 0 && number < 1 && epoch == Epoch::year_1900;
    if (format == NumberFormat::duration || (format == NumberFormat::time_of_day ? number < 1 : has_no_day)) {
        append_clock(number, text);
        return StoredKind::text;
    }
    append_day(number, epoch, text);
    return StoredKind::date;
}

StoredKind append_stored_date(std::string_view iso, std::string& text) {
    const std::optional<double> moment = parse_date(iso).in(std::nullopt);
    moment ? append_moment(*moment, text) : void(text += iso);
    return moment ? StoredKind::date : StoredKind::text;
}

void undo_escapes(std::string& text, std::size_t start) {
    start = text.find("_x", start);
    if (start == std::string::npos) return;
    const std::string escaped = text.substr(start);
    text.resize(start);
    for (std::string_view rest = escaped; !rest.empty();) {
        // The escapes are UTF-16, in which a character beyond U+FFFF takes two.
        std::int32_t point = escaped_unit(rest).value_or(0);
        const std::int32_t low = point >> 10 == 0x36 ? escaped_unit(rest.substr(7)).value_or(0) : 0;
        const bool is_pair = low >> 10 == 0x37;
        if (is_pair) point = 0x10000 + ((point & 0x3FF) << 10) + (low & 0x3FF);
        if (point == 0 || !utf8proc_codepoint_valid(point)) {
            text += rest.front();
            rest.remove_prefix(1);
            continue;
        }
        std::array<utf8proc_uint8_t, 4> bytes{};
        text.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(point, bytes.data()));
        rest.remove_prefix(is_pair ? 14 : 7);
    }
}

}  // namespace id3

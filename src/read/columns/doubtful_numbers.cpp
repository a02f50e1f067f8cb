#include "read/columns/doubtful_numbers.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "read/columns/decimal_mark.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

constexpr std::size_t least_values_of_a_measurement = 50;
constexpr std::size_t most_codes_with_decimals = 2'000;

NumberStyles styles_of(std::string_view value, DecimalMark mark) {
    NumberStyles styles;
    if (parse_amount(value, mark)) styles.add(value, mark);
    return styles;
}

bool shows_a_point(const Preview& preview) {
    constexpr std::size_t most_columns = 32;  // since each doubtful column asks
    MarkEvidence evidence;
    for (std::size_t column = 0; column < std::min(preview.width(), most_columns) && evidence.point == 0;
         ++column)
        evidence.add_if_numeric(evidence_in_sample(preview, column));
    return evidence.point > 0;
}

// The spelling, if a code could have it. 12.0, +12, .5 and 1.2e1 are only ways to write a number.
std::optional<std::string_view> as_code(std::string_view value, DecimalMark mark) {
    const std::size_t inner = value.find_first_not_of("0123456789");
    if (inner == std::string_view::npos) return value;
    const bool has_one_inner = inner > 0 && inner + 1 < value.size() &&
                               value.find_first_not_of("0123456789", inner + 1) == std::string_view::npos;
    if (!has_one_inner) return std::nullopt;
    return value[inner] == static_cast<char>(mark) && value.substr(inner + 1) == "0" ? value.substr(0, inner)
                                                                                     : value;
}

}  // namespace

bool needs_styles(const Preview& preview, std::size_t position, DecimalMark mark) {
    if (preview.first_rows.size() < least_values_of_a_measurement) return true;
    NumberStyles styles;
    std::unordered_set<std::string_view> values;
    for (const Preview::Row& row : preview.first_rows) {
        styles.add(styles_of(row[position], mark));
        values.insert(row[position]);
    }
    return 4 * values.size() < 3 * preview.first_rows.size() || !styles.shows_decimal_mark() ||
           styles.pads_some_in_front() || styles.pads_some_behind();
}

void warn_if_grouped(const NumberStyles& styles, DecimalMark mark, const Preview& preview,
                     std::size_t position, const Feedback& feedback) {
    if (mark != DecimalMark::point || preview.stated_mark || !styles.could_be_grouped()) return;
    // What writes 1.250 with its last zero would write 850.000 too. Other signs count only in a file with no
    // clear decimal point.
    const bool is_uneven = styles.has_whole_numbers() && styles.has_zeros_behind();
    if (!is_uneven && (!(styles.has_whole_numbers() || preview.has_semicolons) || shows_a_point(preview)))
        return;
    const auto row = std::ranges::find_if(preview.first_rows, [&](const Preview::Row& cells) {
        return styles_of(cells[position], mark).could_be_grouped();
    });
    const std::string example = row == preview.first_rows.end() ? "1.250" : (*row)[position];
    feedback.warn("{}: in {}, read numbers like {} as {}, not {}; if the point separates thousands, add {}",
                  preview.file_name, in_quotes(preview.header[position].name), in_quotes(example),
                  format_number(parse_amount(example, mark).value_or(0)),
                  format_number(parse_amount(example, other_mark(mark)).value_or(0)), option::decimal_comma);
}

bool could_hold_codes(const RawColumn& column) {
    if (column.styles.pads_some_in_front()) return true;
    if (!column.styles.pads_some_behind()) return false;
    // Prices are often typed both as 2.5 and 2.50, and reading a million of them as text is slow.
    std::unordered_set<double> distinct;
    for (const double number : column.cells.numbers) {
        if (!std::isnan(number)) distinct.insert(number);
        if (distinct.size() > most_codes_with_decimals) return false;
    }
    return true;
}

void warn_if_codes_merge(const RawColumn& column, DecimalMark mark, const Preview& preview,
                         std::size_t position, const Feedback& feedback) {
    std::unordered_map<double, const Spelling*> first_spellings;
    std::vector<std::string> pairs;
    std::size_t first_line = 0;
    for (const Spelling& spelling : column.spellings) {
        const auto code = as_code(spelling.value, mark);
        const auto number = code && !is_huge_integer(*code) ? parse_number(*code, mark) : std::nullopt;
        if (!number) continue;
        const Spelling& first = *first_spellings.try_emplace(*number, &spelling).first->second;
        if (as_code(first.value, mark) == code) continue;
        if (pairs.empty()) first_line = spelling.cells.first_line;
        pairs.push_back(fmt::format("{} = {}", in_quotes(first.value), in_quotes(spelling.value)));
    }
    if (pairs.empty()) return;
    feedback.warn(
        "{}:{}: in {}, different spellings became the same number ({}); if they are codes, add {}, and if "
        "not, {}",
        preview.file_name, first_line, in_quotes(preview.header[position].name), list_of(pairs, 3),
        option::categorical, option::numeric);
}

}  // namespace id3

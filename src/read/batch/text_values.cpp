#include "read/batch/text_values.hpp"

#include <algorithm>
#include <unordered_set>

#include "text/phrase.hpp"

namespace id3 {
namespace {

constexpr std::size_t least_values_of_a_measurement = 50;

// For NA and its like, among numbers or dates.
void note_not_available(const Examples& cells, const std::string& file_name, const std::string& column_name,
                        const Feedback& feedback) {
    if (cells.cells.count == 0) return;
    feedback.note({Note::Code::cell_missing, column_name}, "{}, {} counts as missing{}",
                  cells.place(file_name, column_name), in_quotes(cells.first_value), cells.total());
}

// Gives each row that has a key the number that `read` makes of its dictionary entry.
void fill_other_rows(BatchColumn& column, const std::function<double(const DictionaryEntry&)>& read) {
    std::vector<double> by_key(column.dictionary.size());
    for (std::size_t key = 0; key < by_key.size(); ++key) by_key[key] = read(column.dictionary[key]);
    const bool is_text = column.numbers.empty();
    if (is_text) column.numbers.resize(column.keys.size());
    for (std::size_t i = 0; i < column.keys.size(); ++i)
        column.numbers[is_text ? i : column.other_rows[i]] = by_key[column.keys[i]];
}

NumberStyles styles_of(std::string_view value, DecimalMark mark) {
    NumberStyles styles;
    if (parse_amount(value, mark)) styles.add(value, mark);
    return styles;
}

bool shows_a_point(const SourceSchema& source) {
    constexpr std::size_t most_columns = 32;  // since this runs for each ambiguous column
    MarkEvidence evidence;
    for (std::size_t column = 0; column < std::min(source.width(), most_columns) && evidence.point == 0;
         ++column)
        evidence.add_if_numeric(evidence_in_sample(source, column));
    return evidence.point > 0;
}

void warn_if_grouped(const NumberStyles& styles, DecimalMark mark, const SourceSchema& source,
                     std::size_t position, const Feedback& feedback) {
    if (mark != DecimalMark::point || source.stated_mark || !styles.could_be_grouped()) return;
    // A program that keeps the last zero of 1.250 would also write 850 as 850.000. Weaker evidence counts
    // only in a file that shows no clear decimal point.
    const bool is_uneven = styles.has_whole_numbers() && styles.has_trailing_zeros();
    if (!is_uneven && (!(styles.has_whole_numbers() || source.separator == ';') || shows_a_point(source)))
        return;
    const auto row = std::ranges::find_if(source.first_rows, [&](const SourceSchema::Row& cells) {
        return styles_of(cells[position], mark).could_be_grouped();
    });
    const std::string example = row == source.first_rows.end() ? "1.250" : (*row)[position];
    feedback.warn({Note::Code::cell_format, source.header[position].name},
                  "{}: in {}, read numbers like {} as {}, not {}; if the point separates thousands, add {}",
                  source.name, in_quotes(source.header[position].name), in_quotes(example),
                  format_number(parse_amount(example, mark).value_or(0)),
                  format_number(parse_amount(example, other_mark(mark)).value_or(0)), option::decimal_comma);
}

}  // namespace

std::string Examples::place(const std::string& file_name, const std::string& column_name) const {
    return fmt::format("{}:{}: in {}", file_name, cells.first_line, in_quotes(column_name));
}

std::string Examples::total() const {
    return cells.count == 1 ? "" : fmt::format(" ({})", count_of(cells.count, "such cell"));
}

void MarkEvidence::add(std::string_view value, std::size_t cells) {
    if (value.empty()) return;
    const bool with_point = parse_amount(value, DecimalMark::point).has_value();
    const bool with_comma = parse_amount(value, DecimalMark::comma).has_value();
    if (with_point == with_comma) {
        (with_point ? either : words) += cells;
    } else {
        (with_point ? point : comma) += cells;
    }
}

void MarkEvidence::add_if_numeric(const MarkEvidence& column) {
    if (column.words > column.point + column.comma + column.either) return;
    point += column.point;
    comma += column.comma;
}

DecimalMark MarkEvidence::likeliest(DecimalMark if_even) const {
    if (point == comma) return if_even;
    return comma > point ? DecimalMark::comma : DecimalMark::point;
}

MarkEvidence evidence_in_sample(const SourceSchema& source, std::size_t column) {
    MarkEvidence evidence;
    for (const SourceSchema::Row& row : source.first_rows) evidence.add(row[column]);
    return evidence;
}

MarkEvidence evidence_in_sample(const SourceSchema& source) {
    MarkEvidence evidence;
    for (std::size_t column = 0; column < source.width(); ++column)
        evidence.add_if_numeric(evidence_in_sample(source, column));
    return evidence;
}

DecimalMark mark_of_column(const SourceSchema& source, std::size_t column, DecimalMark usual) {
    return source.stated_mark ? *source.stated_mark : evidence_in_sample(source, column).likeliest(usual);
}

void note_decimal_commas(const SourceSchema& source, std::span<const std::string> columns,
                         const Feedback& feedback) {
    if (columns.empty() || source.stated_mark) return;
    feedback.note(Note::Code::cell_format,
                  "{}: read {} with a decimal comma, so that 1,5 is 1.5; {} confirms that", source.name,
                  quoted_list(columns), option::decimal_comma);
}

bool needs_styles(const SourceSchema& source, std::size_t position, DecimalMark mark) {
    if (source.first_rows.size() < least_values_of_a_measurement) return true;
    NumberStyles styles;
    std::unordered_set<std::string_view> values;
    for (const SourceSchema::Row& row : source.first_rows) {
        styles.add(styles_of(row[position], mark));
        values.insert(row[position]);
    }
    return 4 * values.size() < 3 * source.first_rows.size() || !styles.shows_decimal_mark() ||
           styles.has_leading_zero_variants() || styles.has_trailing_zero_variants();
}

double NumberReader::read(std::string_view value, const Occurrences& cells) {
    if (missing_->contains(value)) return missing_number;
    auto number = parse_number(value, mark_);
    if (!number && (number = parse_amount(value, mark_))) amounts_.add(value, cells);
    if (number) styles_.add(value, mark_);
    if (!number && (number = parse_amount(value, other_mark(mark_)))) other_marks_.add(value, cells);
    if (!number) (means_not_available(value) ? not_available_ : invalid_).add(value, cells);
    if (!number || missing_->contains(*number)) return missing_number;
    if (is_huge_integer(value)) huge_integers_.add(value, cells);
    return *number;
}

void NumberReader::read(BatchColumn& column) {
    styles_.add(column.styles);
    fill_other_rows(column, [&](const DictionaryEntry& entry) { return read(entry.value, entry.cells); });
}

void NumberReader::add(const NumberReader& later, std::size_t line_offset) {
    amounts_.add(later.amounts_, line_offset);
    other_marks_.add(later.other_marks_, line_offset);
    huge_integers_.add(later.huge_integers_, line_offset);
    styles_.add(later.styles_);
    not_available_.add(later.not_available_, line_offset);
    invalid_.add(later.invalid_, line_offset);
}

void NumberReader::report(const SourceSchema& source, std::size_t position, const Feedback& feedback) const {
    const std::string& file_name = source.name;
    const std::string& column_name = source.header[position].name;
    const auto reading = [](const Examples& examples, DecimalMark mark) {
        return fmt::format("read {} as {}", in_quotes(examples.first_value),
                           format_number(parse_amount(examples.first_value, mark).value_or(0)));
    };
    if (amounts_.cells.count > 0) {
        const bool ambiguous = mark_ == DecimalMark::point && !styles_.shows_decimal_mark() &&
                               amounts_.first_value.find_first_of(".,") != std::string::npos &&
                               parse_amount(amounts_.first_value, DecimalMark::comma);
        const Message ambiguity =
            amounts_.first_value.find(',') == std::string::npos
                ? message("; if the point separates thousands, add {}", option::decimal_comma)
                : message("; if that is a decimal comma, add {}", option::decimal_comma);
        feedback.note({Note::Code::cell_format, column_name}, "{}, {}{}{}",
                      amounts_.place(file_name, column_name), reading(amounts_, mark_), amounts_.total(),
                      ambiguous ? ambiguity : Message());
    }
    warn_if_grouped(styles_, mark_, source, position, feedback);
    if (huge_integers_.cells.count > 0) {
        feedback.note({Note::Code::cell_format, column_name},
                      "{}, {}{}; if it stands for no value, list it in {}",
                      huge_integers_.place(file_name, column_name), reading(huge_integers_, mark_),
                      huge_integers_.total(), option::missing);
    }
    if (other_marks_.cells.count > 0) {
        feedback.warn({Note::Code::cell_format, column_name},
                      "{}, {}, though the column's decimal mark is \"{}\"{}",
                      other_marks_.place(file_name, column_name), reading(other_marks_, other_mark(mark_)),
                      static_cast<char>(mark_), other_marks_.total());
    }
    note_not_available(not_available_, file_name, column_name, feedback);
    if (invalid_.cells.count > 0) {
        feedback.warn({Note::Code::cell_missing, column_name, {invalid_.first_value}},
                      "{}, {} is not a finite number, and counts as missing{}; {} accepts that silently",
                      invalid_.place(file_name, column_name), in_quotes(invalid_.first_value),
                      invalid_.total(), option::missing);
    }
}

void OrderEvidence::add(std::string_view value, const DateReadings& readings, const Occurrences& cells) {
    if (readings.is_ambiguous()) ambiguous.add(value, cells);
    if (readings.day_first && !readings.month_first) day_first.add(value, cells);
    if (readings.month_first && !readings.day_first) month_first.add(value, cells);
}

std::optional<DateOrder> OrderEvidence::likeliest() const {
    constexpr std::size_t clear_lead = 4;
    if (day_first.cells.count > clear_lead * month_first.cells.count) return DateOrder::dmy;
    if (month_first.cells.count > clear_lead * day_first.cells.count) return DateOrder::mdy;
    return std::nullopt;
}

std::string why_no_date(const DateReadings& readings, std::optional<DateOrder> order) {
    if (!readings.is_date()) return "is not a date";
    if (!order) return "could have the day or the month first, and training did not show which";
    return fmt::format("is not a date with the {} first", order == DateOrder::dmy ? "day" : "month");
}

double DateReader::read(std::string_view value, const DateReadings& readings, const Occurrences& cells) {
    if (missing_->contains(value)) return missing_number;
    const std::optional<double> moment = readings.in(order_);
    if (!moment) (means_not_available(value) || value == "NaT" ? not_available_ : invalid_).add(value, cells);
    return moment && std::ranges::count(missing_moments_, *moment) == 0 ? *moment : missing_number;
}

void DateReader::read(BatchColumn& column) {
    fill_other_rows(column, [&](const DictionaryEntry& entry) {
        return read(entry.value, parse_date(entry.value), entry.cells);
    });
}

void DateReader::add(const DateReader& later, std::size_t line_offset) {
    not_available_.add(later.not_available_, line_offset);
    invalid_.add(later.invalid_, line_offset);
}

void DateReader::report(const SourceSchema& source, std::size_t position, const Feedback& feedback) const {
    const std::string& name = source.header[position].name;
    note_not_available(not_available_, source.name, name, feedback);
    if (invalid_.cells.count == 0) return;
    const DateReadings readings = parse_date(invalid_.first_value);
    Message advice = message("{} accepts that silently", option::missing);
    if (readings.is_date())
        advice = message("write such dates as 2024-03-01, or train with the {} that they have",
                         option::date_order);
    feedback.warn({Note::Code::cell_missing, name, {invalid_.first_value}},
                  "{}, {} {}, and counts as missing{}; {}", invalid_.place(source.name, name),
                  in_quotes(invalid_.first_value), why_no_date(readings, order_), invalid_.total(), advice);
}

}  // namespace id3

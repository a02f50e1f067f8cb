#include "read/batch/text_values.hpp"

#include <algorithm>
#include <unordered_set>

#include "table/number_patterns.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

constexpr std::size_t least_values_of_a_measurement = 50;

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

bool is_fraction(double number) {
    return number != 0 && std::abs(number) <= 1;
}

}  // namespace

std::string Examples::place(const std::string& file_name, const std::string& column_name) const {
    return fmt::format("{}:{}: in {}", file_name, cells.first_line, in_quotes(column_name));
}

std::string Examples::total() const {
    return cells.count == 1 ? "" : fmt::format(" ({})", count_of(cells.count, "such cell"));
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
    const std::optional<DecimalMark> stated = source.mark_stated_for(column);
    return stated ? *stated : evidence_in_sample(source, column).likeliest(usual);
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

bool point_is_in_doubt(const NumberStyles& styles, const SourceSchema& source, std::size_t position) {
    if (source.mark_stated_for(position) || !styles.could_be_grouped()) return false;
    // A program that keeps the last zero of 1.250 would also write 850 as 850.000.
    if (styles.has_trailing_zeros() && (styles.has_integers_of(2) || styles.has_integers_of(3))) return true;
    return (styles.has_integers_of(3) || source.separator == ';') && !shows_a_point(source);
}

CellReader::CellReader(const ColumnInfo& column, DecimalMark mark, const MissingMarkers& missing,
                       DateConvention convention)
    : column_(&column),
      mark_(mark),
      missing_(&missing),
      convention_(std::move(convention)),
      missing_moments_(column.date ? missing.moments() : std::vector<double>()) {}

double CellReader::number(std::string_view value, const Occurrences& cells) {
    const auto missing_as = [&](Oddity kind) {
        note(kind, value, cells);
        return missing_number;
    };
    if (missing_->contains(value)) return missing_number;
    const std::optional<Quantity> own = parse_quantity(value, mark_);
    const std::optional<Quantity> quantity = own ? own : parse_quantity(value, other_mark(mark_));
    if (!quantity) return missing_as(means_not_available(value) ? Oddity::not_available : Oddity::stray);
    if (!column_->notation.takes(*quantity)) return missing_as(Oddity::foreign);
    if (missing_->contains(quantity->value)) return missing_number;
    if (std::ranges::count(column_->missing_codes, quantity->value) > 0) return missing_as(Oddity::code);

    if (own) styles_.add(value, mark_);
    if (own && !shows_mark_ && value.find_first_of(".,") != std::string_view::npos) {
        const std::optional<Quantity> other = parse_quantity(value, other_mark(mark_));
        shows_mark_ = !other;
        if (other && other->value != own->value) note(Oddity::two_marks, value, cells);
    }
    if (!parse_number(value, mark_)) note(own ? Oddity::reread : Oddity::other_mark, value, cells);
    if (is_huge_integer(value)) note(Oddity::huge, value, cells);
    if (quantity->unit.empty() && is_fraction(quantity->value)) note(Oddity::fraction, value, cells);
    return quantity->value;
}

DateReadings CellReader::readings_of(std::string_view value) const {
    const bool is_basic = column_->notation.is_basic && convention_.formats.empty();
    return is_basic ? parse_basic_date(value) : parse_date(value, convention_.formats);
}

Moment CellReader::moment(std::string_view value, const DateReadings& readings, const Occurrences& cells) {
    constexpr Moment none{missing_number, missing_number};
    if (missing_->contains(value)) return none;
    if (const auto found = convention_.moment_of(readings))
        return std::ranges::count(missing_moments_, found->clock) == 0 ? *found : none;
    // 2023-02-30 is surely no date, while a text with as many digits may be one in some other spelling.
    const bool is_impossible =
        !readings.day_first && !readings.month_first && date_pattern_of(value, DateOrder::dmy);
    const bool may_be_a_date = std::ranges::count_if(value, is_digit) >= 4 && !is_impossible;
    const bool is_marker = means_not_available(value) || value == "NaT";
    note(is_marker ? Oddity::not_available : may_be_a_date ? Oddity::foreign : Oddity::stray, value, cells);
    return none;
}

// These were decoded without their text.
void CellReader::look_at_plain_numbers(BatchColumn& column, std::span<const SourceRow> rows) {
    const auto add_first = [&](Oddity kind, const auto& is_such, const auto& text_of) {
        const auto found = std::ranges::find_if(column.numbers, is_such);
        if (found != column.numbers.end())
            note(kind, text_of(*found),
                 {1, rows[static_cast<std::size_t>(found - column.numbers.begin())].line});
    };
    styles_.add(column.styles);
    if (column.styles.could_be_grouped())
        add_first(Oddity::two_marks, is_fractional,
                  [](double number) { return fmt::format("{:.3f}", number); });
    if (column_->notation.scale == NumberScale::percentages)
        add_first(Oddity::fraction, is_fraction, format_number);
    has_larger_number_ |=
        column_->notation.scale == NumberScale::percentages &&
        std::ranges::any_of(column.numbers, [](double number) { return std::abs(number) > 1; });
    for (const double code : column_->missing_codes) {
        for (std::size_t row = 0; row < rows.size(); ++row) {
            if (column.numbers[row] != code) continue;
            note(Oddity::code, format_number(code), {1, rows[row].line});
            column.numbers[row] = missing_number;
        }
    }
}

Buffer<double> CellReader::read(BatchColumn& column, std::span<const SourceRow> rows) {
    const bool is_text = column.numbers.empty();
    if (!is_text && !column_->date) look_at_plain_numbers(column, rows);
    std::vector<Moment> by_key;
    by_key.reserve(column.dictionary.size());
    for (const auto& [value, cells] : column.dictionary)
        by_key.push_back(column_->date ? moment(value, readings_of(value), cells)
                                       : Moment{number(value, cells), 0});
    if (is_text) column.numbers.resize(column.keys.size());
    Buffer<double> clock_times(is_text && convention_.utc_offset ? column.keys.size() : 0);
    for (std::size_t i = 0; i < column.keys.size(); ++i)
        column.numbers[is_text ? i : column.other_rows[i]] = by_key[column.keys[i]].instant;
    for (std::size_t row = 0; row < clock_times.size(); ++row)
        clock_times[row] = by_key[column.keys[row]].clock;
    return clock_times;
}

void CellReader::add(const CellReader& later, std::size_t line_offset) {
    for (std::size_t kind = 0; kind < cells_.size(); ++kind)
        cells_[kind].add(later.cells_[kind], line_offset);
    styles_.add(later.styles_);
    shows_mark_ |= later.shows_mark_;
    has_larger_number_ |= later.has_larger_number_;
}

std::optional<Message> CellReader::doubt_of_mark(const SourceSchema& source, std::size_t position) const {
    const Examples& such = cells(Oddity::two_marks);
    if (such.cells.count == 0 || source.mark_stated_for(position) || shows_mark_ ||
        styles_.shows_decimal_mark())
        return std::nullopt;
    // Semicolons are how spreadsheets save a table whose numbers have decimal commas.
    const bool has_comma = such.first_value.find(',') != std::string::npos;
    bool is_open = has_comma ? source.separator == ';' && !shows_a_point(source)
                             : point_is_in_doubt(styles_, source, position);
    if (mark_ == DecimalMark::comma)
        is_open = !has_comma && !column_->notation.separators.contains(".") && source.separator != ';' &&
                  evidence_in_sample(source).comma == 0;
    if (!is_open || evidence_in_sample(source, position).point > 0) return std::nullopt;
    const auto with = [&](DecimalMark mark) {
        return format_number(parse_quantity(such.first_value, mark).value_or(Quantity()).value);
    };
    return message("{}, {} could be {} or {}; add {} for the first, or {} for the second",
                   such.place(source.name, source.header[position].name), in_quotes(such.first_value),
                   with(DecimalMark::point), with(DecimalMark::comma), option::decimal_point,
                   option::decimal_comma);
}

std::optional<Message> CellReader::doubt_of_percent(const SourceSchema& source, std::size_t position) const {
    const Examples& such = cells(Oddity::fraction);
    if (such.cells.count == 0 || column_->notation.scale != NumberScale::percentages) return std::nullopt;
    // A stored number counts as it stands, unless a whole column of them could be a spreadsheet's fractions.
    constexpr std::size_t few_rows = 10;
    if (source.header[position].cells == CellType::number &&
        (has_larger_number_ || source.first_rows.size() < few_rows))
        return std::nullopt;
    // A file that has merely dropped the signs shows it by its larger numbers.
    std::ptrdiff_t lead_of_larger = 0;
    for (const SourceSchema::Row& row : source.first_rows) {
        const double number = parse_number(row[position], mark_).value_or(0);
        lead_of_larger += number == 0 ? 0 : is_fraction(number) ? -1 : 1;
    }
    if (lead_of_larger > 0) return std::nullopt;
    const double number = parse_with_either_mark(such.first_value, mark_).value_or(Quantity()).value;
    return message("{0}, which holds percentages, {1} could be {2}% or {3}%; write it with its percent sign",
                   such.place(source.name, source.header[position].name), in_quotes(such.first_value),
                   format_number(number), format_number(rounded_to_digits(100 * number, 12)));
}

Message CellReader::why_foreign() const {
    const std::string& value = cells(Oddity::foreign).first_value;
    if (!column_->date) {
        return column_->notation.is_basic
                   ? message("{} is in a spelling that this model's release did not read; train again",
                             in_quotes(value))
                   : message(
                         "{} is not in the unit of the column's other numbers; write it as they are, or list "
                         "it in {}",
                         in_quotes(value), option::missing);
    }
    std::string_view why =
        convention_.order ? "is no date in the order of its column" : "could have the day or the month first";
    if (!readings_of(value).is_date()) why = "is not a date in a known spelling";
    return message("{} {}; write it as 2024-03-01 14:05, or give its pattern with {}", in_quotes(value), why,
                   option::date_format);
}

void CellReader::report(const SourceSchema& source, std::size_t position, const Feedback& feedback,
                        bool warns_of_strays) const {
    const std::string& name = source.header[position].name;
    const auto tell = [&](Oddity kind, const Message& ending) {
        const Examples& such = cells(kind);
        if (such.cells.count == 0) return;
        const std::string place = such.place(source.name, name);
        const std::string value = in_quotes(such.first_value);
        if (kind < Oddity::not_available) {
            const double number = parse_with_either_mark(such.first_value, mark_).value_or(Quantity()).value;
            return feedback.note({Note::Code::cell_format, name}, "{}, read {} as {}{}{}", place, value,
                                 format_number(number), such.total(), ending);
        }
        if (kind < Oddity::stray)
            return feedback.note({Note::Code::cell_missing, name}, "{}, {} counts as missing{}{}", place,
                                 value, such.total(), ending);
        const Topic topic{Note::Code::cell_missing, name, {such.first_value}};
        const Message text =
            message("{}, {} is not a {}, and counts as missing{}; {} accepts that silently", place, value,
                    column_->date             ? "date"
                    : kind == Oddity::foreign ? "number like the others"
                                              : "finite number",
                    such.total(), option::missing);
        warns_of_strays ? feedback.warn(topic, "{}", text) : feedback.note(topic, "{}", text);
    };
    const bool has_open_comma = mark_ == DecimalMark::point && !source.stated_mark && !shows_mark_ &&
                                cells(Oddity::two_marks).first_value.find(',') != std::string::npos;
    tell(Oddity::reread,
         has_open_comma ? message("; if that is a decimal comma, add {}", option::decimal_comma) : "");
    tell(Oddity::huge, message("; if it stands for no value, list it in {}", option::missing));
    tell(Oddity::other_mark,
         fmt::format(", though the column's decimal mark is \"{}\"", static_cast<char>(mark_)));
    tell(Oddity::not_available, "");
    tell(Oddity::code, ", as it did in training");
    tell(Oddity::stray, "");
    tell(Oddity::foreign, "");
}

}  // namespace id3

#include "read/columns/number_reader.hpp"

#include "read/columns/doubtful_numbers.hpp"
#include "text/phrase.hpp"

namespace id3 {

double NumberReader::read(std::string_view value, const Sightings& cells) {
    if (missing_->contains(value)) return missing_number;
    auto number = parse_number(value, mark_);
    if (!number && (number = parse_amount(value, mark_))) amounts_.add(value, cells);
    if (number) styles_.add(value, mark_);
    if (!number && (number = parse_amount(value, other_mark(mark_)))) other_marks_.add(value, cells);
    if (!number) (means_not_available(value) ? not_available_ : strays_).add(value, cells);
    if (!number || missing_->contains(*number)) return missing_number;
    if (is_huge_integer(value)) huge_integers_.add(value, cells);
    return *number;
}

void NumberReader::add(const NumberReader& later, std::size_t line_offset) {
    amounts_.add(later.amounts_, line_offset);
    other_marks_.add(later.other_marks_, line_offset);
    huge_integers_.add(later.huge_integers_, line_offset);
    styles_.add(later.styles_);
    not_available_.add(later.not_available_, line_offset);
    strays_.add(later.strays_, line_offset);
}

void NumberReader::report(const Preview& preview, std::size_t position, const Feedback& feedback) const {
    const std::string& file_name = preview.file_name;
    const std::string& column_name = preview.header[position].name;
    const auto reading = [](const Examples& examples, DecimalMark mark) {
        return fmt::format("read {} as {}", in_quotes(examples.first_value),
                           format_number(parse_amount(examples.first_value, mark).value_or(0)));
    };
    if (amounts_.cells.count > 0) {
        const bool ambiguous = mark_ == DecimalMark::point && !styles_.shows_decimal_mark() &&
                               amounts_.first_value.find_first_of(".,") != std::string::npos &&
                               parse_amount(amounts_.first_value, DecimalMark::comma);
        const std::string doubt =
            amounts_.first_value.find(',') == std::string::npos
                ? fmt::format("; if the point separates thousands, add {}", option::decimal_comma)
                : fmt::format("; if that is a decimal comma, add {}", option::decimal_comma);
        feedback.note("{}, {}{}{}", amounts_.place(file_name, column_name), reading(amounts_, mark_),
                      amounts_.total(), ambiguous ? doubt : "");
    }
    warn_if_grouped(styles_, mark_, preview, position, feedback);
    if (huge_integers_.cells.count > 0) {
        feedback.note("{}, {}{}; if it stands for no value, list it in {}",
                      huge_integers_.place(file_name, column_name), reading(huge_integers_, mark_),
                      huge_integers_.total(), option::missing);
    }
    if (other_marks_.cells.count > 0) {
        feedback.warn("{}, {}, though the column's decimal mark is \"{}\"{}",
                      other_marks_.place(file_name, column_name), reading(other_marks_, other_mark(mark_)),
                      static_cast<char>(mark_), other_marks_.total());
    }
    note_not_available(not_available_, file_name, column_name, feedback);
    if (strays_.cells.count > 0) {
        feedback.quoting({strays_.first_value})
            .warn("{}, {} is not a finite number, and counts as missing{}; {} accepts that silently",
                  strays_.place(file_name, column_name), in_quotes(strays_.first_value), strays_.total(),
                  option::missing);
    }
}

}  // namespace id3

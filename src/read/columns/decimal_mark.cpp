#include "read/columns/decimal_mark.hpp"

#include "text/phrase.hpp"

namespace id3 {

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

MarkEvidence evidence_in_sample(const Preview& preview, std::size_t column) {
    MarkEvidence evidence;
    for (const Preview::Row& row : preview.first_rows) evidence.add(row[column]);
    return evidence;
}

MarkEvidence evidence_in_sample(const Preview& preview) {
    MarkEvidence evidence;
    for (std::size_t column = 0; column < preview.width(); ++column)
        evidence.add_if_numeric(evidence_in_sample(preview, column));
    return evidence;
}

DecimalMark mark_of_column(const Preview& preview, std::size_t column, DecimalMark usual) {
    return preview.stated_mark ? *preview.stated_mark : evidence_in_sample(preview, column).likeliest(usual);
}

void note_decimal_commas(const Preview& preview, std::span<const std::string> columns,
                         const Feedback& feedback) {
    if (columns.empty() || preview.stated_mark) return;
    feedback.note("{}: read {} with a decimal comma, so that 1,5 is 1.5; {} confirms that", preview.file_name,
                  quoted_list(columns), option::decimal_comma);
}

}  // namespace id3

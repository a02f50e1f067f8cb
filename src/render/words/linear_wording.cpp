#include "render/words/linear_wording.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "render/words/wording.hpp"
#include "table/date_parts.hpp"
#include "text/date.hpp"
#include "text/phrase.hpp"

namespace id3 {

std::string significant(double number, int digits) {
    if (digits >= std::numeric_limits<double>::max_digits10) return format_number(number);
    return fmt::format("{:.{}g}", number + 0.0, digits);  // the sum turns -0 into 0
}

std::string shown_amount(double amount) {
    return significant(amount, 7);
}

std::string shown_r2(std::optional<double> r2) {
    return r2 ? shown_score(*r2, 6) : "-";
}

std::string shown_variable(std::string_view name) {
    const bool could_be_misread =
        name.find_first_of("+-*/^[]") != std::string_view::npos || parse_number(name) || name == "intercept";
    return could_be_misread ? double_quoted(name) : shown(name);
}

std::string shown_variable(const ColumnInfo& column) {
    const std::string name = shown_variable(column.name);
    return column.is(DatePart::moment) ? fmt::format("days({})", name) : label_of(column, name);
}

std::string_view remark_on_days(const Schema& schema, std::span<const ColumnId> columns) {
    const auto is_moment = [&](ColumnId column) { return schema.columns[column].is(DatePart::moment); };
    return std::ranges::any_of(columns, is_moment) ? "days(…) counts the days since 1970-01-01.\n" : "";
}

std::string shown_cell(const ColumnInfo& column, double number, int digits) {
    return column.is(DatePart::moment) ? format_moment(number) : significant(number, digits);
}

std::string describe(const Schema& schema, const Term& term) {
    if (term.kind == Term::Kind::intercept) return name_of(schema, term);
    const ColumnInfo& column = schema.columns[term.column];
    const std::string name = shown_variable(column);
    if (term.kind == Term::Kind::indicator)
        return fmt::format("[{} = {}]", name, shown(column.values[term.value]));
    return term.power == 1 ? name : fmt::format("{}^{}", name, term.power);
}

}  // namespace id3

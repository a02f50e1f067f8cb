#include "read/columns/query.hpp"

#include <algorithm>

#include "read/columns/value_matcher.hpp"
#include "text/fail.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

double read_number(const Schema& schema, const ColumnInfo& column, const std::string& value,
                   const Feedback& feedback) {
    if (means_not_available(value) || std::ranges::count(column.missing_words, value) > 0) {
        feedback.note("in {}, {} counts as missing", in_quotes(column.name), in_quotes(value));
        return missing_number;
    }
    std::optional<double> number = parse_number(value, schema.decimal_mark);
    if (!number) {
        number = parse_amount(value, schema.decimal_mark);
        if (!number) number = parse_amount(value, other_mark(schema.decimal_mark));
        if (!number) {
            throw usage_error("{} needs a finite number, not {}; leave it out if it is unknown",
                              in_quotes(column.name), in_quotes(value));
        }
        feedback.note("in {}, read {} as {}", in_quotes(column.name), in_quotes(value),
                      format_number(*number));
    }
    return schema.missing.contains(*number) ? missing_number : *number;
}

Code read_category(const ColumnInfo& column, const std::string& value, const Feedback& feedback) {
    const ValueMatcher matcher(column);
    if (const auto code = matcher.exactly(value)) return *code;
    std::optional<std::size_t> near = matcher.as_number(value);
    if (!near) near = find_name(column.values, value);
    if (near) {
        feedback.note("in {}, took {} as the known value {}", in_quotes(column.name), in_quotes(value),
                      in_quotes(column.values[*near]));
        return static_cast<Code>(*near);
    }
    feedback.note("in {}, {} is a new value, which training never saw{}", in_quotes(column.name),
                  in_quotes(value), name_hint(column.values, value));
    return static_cast<Code>(column.values.size());
}

std::vector<std::string> values_by_column(const Schema& schema, const NamedValues& values) {
    const std::vector<std::string> names = schema.column_names();
    std::vector<std::string> given(names.size());
    std::vector<bool> seen(names.size());
    for (const auto& [name, value] : values) {
        if (find_invalid_text(value))
            throw usage_error("the value for {} is not UTF-8 text", in_quotes(name));
        const auto column = find_name(names, name);
        if (!column && find_name({&schema.target.name, 1}, name)) {
            throw usage_error("{} is what the model predicts; leave it out", in_quotes(name));
        }
        if (!column)
            throw usage_error("the model has no column {}{}", in_quotes(name), name_hint(names, name));
        if (seen[*column]) throw usage_error("{} is given twice", in_quotes(names[*column]));
        seen[*column] = true;
        given[*column] = composed(trimmed(value));
    }
    return given;
}

}  // namespace

Query read_query(const Schema& schema, const NamedValues& values, const Feedback& feedback) {
    Query query{{.rows = 1}, values_by_column(schema, values)};
    for (std::size_t i = 0; i < schema.columns.size(); ++i) {
        const ColumnInfo& info = schema.columns[i];
        std::string& value = query.given[i];
        if (schema.missing.contains(value)) value.clear();
        Column& column = query.cells.columns.emplace_back();
        if (info.is_numeric()) {
            const double number = value.empty() ? missing_number : read_number(schema, info, value, feedback);
            column.numbers.push_back(number);
            value = std::isnan(number) ? "" : format_number(number);
        } else {
            const Code code = value.empty() ? missing_code : read_category(info, value, feedback);
            column.codes.push_back(code);
            if (code < info.values.size()) value = info.values[code];
        }
    }
    return query;
}

}  // namespace id3

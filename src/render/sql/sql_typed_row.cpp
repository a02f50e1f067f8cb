#include "render/sql/sql_typed_row.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "render/code/branching.hpp"
#include "render/sql/sql_conditions.hpp"
#include "render/sql/sql_dates.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

std::ptrdiff_t count_in_any_case(std::span<const std::string> values, std::string_view word) {
    return std::ranges::count(values, word, [](const std::string& value) { return case_folded(value); });
}

// Training saw only true and false, each in one spelling.
bool is_typed_as_boolean(const ColumnInfo& column) {
    if (column.values.empty() || column.values.size() > 2 || !column.lists_all_values()) return false;
    const auto has = [&](std::string_view word) {
        return count_in_any_case(column.values, word) > 0 ? 1 : 0;
    };
    return has("true") + has("false") == std::ssize(column.values);
}

// Without the literals TRUE and FALSE, which SQLite would take for columns of those names.
std::string boolean_test(const std::string& cell, const ColumnInfo& column, const Condition& condition) {
    const Membership set = membership_of(column, condition);
    const bool takes_true = (count_in_any_case(set.values, "true") > 0) == set.inside;
    const bool takes_false = (count_in_any_case(set.values, "false") > 0) == set.inside;
    if (takes_true != takes_false) return or_null(takes_true ? cell : "NOT " + cell, cell, condition);
    if (takes_true) return condition.or_missing ? "1 = 1" : cell + " IS NOT NULL";
    return condition.or_missing ? cell + " IS NULL" : "1 = 0";
}

std::string hour_digits(double bound) {
    return fmt::format("'{:02}'", static_cast<int>(std::clamp(std::floor(bound), -1.0, 24.0)));
}

std::string_view type_in_words(const ColumnInfo& column) {
    if (column.date) return "date, or timestamp if training saw times";
    if (column.is_numeric()) return holds_percentages(column) ? "number, with 15% as 15" : "number";
    return is_typed_as_boolean(column) ? "boolean" : "text";
}

class TypedRow final : public SqlRow {
public:
    TypedRow(const Program& program, const SqlSyntax& syntax)
        : schema_(program.schema), syntax_(syntax), names_(program), dates_(syntax, names_) {
        for (const ColumnId column : program.columns) {
            if (schema_.columns[column].is(DatePart::weekday))
                dates_with_weekday_.insert(schema_.source_of(column));
        }
    }

    std::string test(const Condition& condition) override {
        const ColumnId column = condition.column;
        const ColumnInfo& info = schema_.columns[column];
        if (is_typed_as_boolean(info)) return boolean_test(cell(column), info, condition);
        // A part is missing just when its date is.
        if (!info.is_date_part() || condition.operands() == 0)
            return sql_test(cell(column), condition, syntax_);
        if (is_read_from_digits(column)) return digits_test(condition);
        return sql_test(dates_.part(column), condition, syntax_);
    }

    std::string number(ColumnId column) override {
        return schema_.columns[column].date ? dates_.number(column) : cell(column);
    }

    [[nodiscard]] std::vector<std::string> helper_tables() const override { return dates_.helper_tables(); }

private:
    // Of a part, that is its date.
    [[nodiscard]] std::string cell(ColumnId column) const {
        const std::string& name = schema_.columns[column].name;
        return needs_no_quotes(name) && !names_.hides(name) ? name : syntax_.cell(column);
    }

    // A month or an hour needs no table of parts, but uses the one that a weekday needs.
    [[nodiscard]] bool is_read_from_digits(ColumnId part) const {
        return !syntax_.is_spark() && !dates_with_weekday_.contains(schema_.source_of(part));
    }

    // Every engine casts a date to CHAR, MySQL too. One that has no time has no hour, which sorts as midnight
    // does.
    [[nodiscard]] std::string digits_test(const Condition& condition) const {
        const std::string date = cell(condition.column);
        const std::string text = fmt::format("CAST({} AS CHAR(19))", date);
        if (schema_.columns[condition.column].is(DatePart::hour))
            return sql_range_test(fmt::format("SUBSTR({}, 12, 2)", text), condition, hour_digits);
        std::vector<std::string> months;
        months.reserve(condition.values.size());
        for (const Code month : condition.values) months.push_back(fmt::format("{:02}", month + 1));
        const std::string among = syntax_.among(months, condition.test != Test::none_of);
        return or_null(fmt::format("SUBSTR({}, 6, 2) {}", text, among), date, condition);
    }

    const Schema& schema_;
    const SqlSyntax& syntax_;
    HelperNames names_;
    SqlDates dates_;
    std::set<ColumnId> dates_with_weekday_;
};

}  // namespace

std::unique_ptr<SqlRow> typed_row(const Program& program, const SqlSyntax& syntax) {
    return std::make_unique<TypedRow>(program, syntax);
}

std::string expected_types(const Program& program) {
    constexpr std::size_t line_width = 100;
    std::map<std::string_view, std::vector<std::string>> lines_by_type;
    for (const ColumnId column : program.schema.sources_of(program.columns)) {
        const ColumnInfo& info = program.schema.columns[column];
        const std::string name = needs_no_quotes(info.name) ? info.name : in_quotes(info.name);
        std::vector<std::string>& lines = lines_by_type[type_in_words(info)];
        if (lines.empty() || lines.back().size() + name.size() > line_width) {
            lines.push_back(fmt::format("--   {}: {}", type_in_words(info), name));
        } else {
            lines.back() += ", " + name;
        }
    }
    std::string comment;
    for (const auto& [type, lines] : lines_by_type) comment += fmt::format("{}\n", fmt::join(lines, "\n"));
    return comment.empty() ? "" : "-- Expects NULL for a missing value, and these types:\n" + comment;
}

}  // namespace id3

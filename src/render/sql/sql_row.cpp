#include "render/sql/sql_row.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "render/code/source_code.hpp"
#include "render/sql/sql_categories.hpp"
#include "render/sql/sql_dates.hpp"
#include "render/sql/sql_numbers.hpp"
#include "text/date.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

// A bound includes the whole of its second, so a timestamp with a fraction is compared with the next one.
std::string moment_comparison(Bound end) {
    const double bound = end.number;
    const bool is_upper = end.comparator == "<=";
    const std::string next = format_in_full(moment_of(clock_time_of(bound) + std::chrono::seconds(1)));
    const std::size_t day_length = next.find(' ');
    if (next.starts_with("10000"))
        return fmt::format("{} '{}.999999'", is_upper ? "<=" : ">", format_in_full(bound));
    // As text, a day without a time would come before its own midnight.
    return fmt::format("{} '{}'",
                       is_upper ? "<" : ">=", next.ends_with("00:00:00") ? next.substr(0, day_length) : next);
}

// The `test` of a filled cell, widened to a missing one if the condition says so.
std::string or_null(const std::string& test, const std::string& cell, const Condition& condition) {
    return condition.or_missing ? fmt::format("({} OR {} IS NULL)", test, cell) : test;
}

template <typename Comparison>
std::string within_bounds(const std::string& cell, const Condition& condition, const Comparison& comparison) {
    std::vector<std::string> tests;
    for (const std::optional<Bound>& bound : {condition.lower_bound(), condition.upper_bound()}) {
        if (bound) tests.push_back(fmt::format("{} {}", cell, comparison(*bound)));
    }
    const std::string test = fmt::format("{}", fmt::join(tests, " AND "));
    return or_null(tests.size() > 1 && condition.or_missing ? fmt::format("({})", test) : test, cell,
                   condition);
}

// Tests a range on a cell that is NULL when missing. The result binds at least as tightly as AND.
std::string sql_range_test(const std::string& cell, const Condition& condition, NumberLiteral literal) {
    return within_bounds(cell, condition, [&](Bound bound) {
        return fmt::format("{} {}", bound.comparator, literal(bound.number));
    });
}

// Tests a cell that is NULL when missing: a number, a text, or a moment that is a date, a timestamp or ISO
// text. The result binds at least as tightly as AND.
std::string sql_test(const std::string& cell, const Condition& condition, const SqlSyntax& syntax) {
    if (condition.test == Test::none) return cell + " IS NULL";
    if (condition.test == Test::any) return cell + " IS NOT NULL";
    const ColumnInfo& column = syntax.schema().columns[condition.column];
    if (column.is(DatePart::moment)) return within_bounds(cell, condition, moment_comparison);
    if (column.is_numeric()) return sql_range_test(cell, condition, sql_number);
    const CategoryTest set = category_test_of(column, condition);
    return or_null(fmt::format("{} {}", cell, syntax.among(set.values, set.inside)), cell, condition);
}

// The numeric columns that held only 0 and 1, for all that the model shows, and so may come as booleans. A
// model of format version 1 keeps no trace of a column's numbers but its thresholds.
std::set<ColumnId> zero_one_columns(const RuleSet& model) {
    std::set<ColumnId> columns;
    for (const ColumnId column : model.used_columns()) {
        const Extent extent =
            model.linear ? model.linear->equation.design.encodings[column].extent : Extent{0, 1};
        if (model.schema.columns[column].holds_numbers() && extent.least == 0 && extent.most == 1)
            columns.insert(column);
    }
    for_each_condition(model.shape, [&](const Condition& condition) {
        if (model.schema.columns[condition.column].numbers == Numbers::zero_and_one) return;
        if (condition.above.value_or(0.5) != 0.5 || condition.up_to.value_or(0.5) != 0.5)
            columns.erase(condition.column);
    });
    for (const auto& [column, mean] : model.answers.imputed_values()) {
        if (mean < 0 || mean > 1) columns.erase(column);
    }
    return columns;
}

class CleanedRow final : public SqlRow {
public:
    CleanedRow(const RuleSet& model, const SqlSyntax& syntax)
        : zero_one_columns_(zero_one_columns(model)),
          schema_(model.schema),
          syntax_(syntax),
          names_(model),
          dates_(syntax, names_) {}

    std::string test(const Condition& condition) override {
        const ColumnId column = condition.column;
        const ColumnInfo& info = schema_.columns[column];
        // The text of a moment is its clock time, which is not in order among zones.
        if (info.is(DatePart::moment) && info.date.value().convention.utc_offset && condition.operands() > 0)
            return sql_range_test(dates_.number(column), condition, sql_double);
        if (info.date) return sql_test(dates_.part(column), condition, syntax_);
        return info.is_numeric() ? sql_test(cell(column), condition, syntax_) : category_test(condition);
    }

    std::string number(ColumnId column) override {
        return schema_.columns[column].date ? dates_.number(column) : cell(column);
    }

    [[nodiscard]] std::vector<std::string> helper_tables() const override {
        std::vector<std::string> tables = dates_.helper_tables();
        if (!uses_.empty()) tables.insert(tables.begin(), clean_table());
        return tables;
    }

private:
    struct Use {
        bool cell = false;
        bool missing_flag = false;
    };

    std::string category_test(const Condition& condition) {
        const ColumnId column = condition.column;
        const SqlCategories& values = categories(column);
        if (condition.test == Test::none) return missing_flag(column);
        if (condition.test == Test::any) return "NOT " + missing_flag(column);
        const CategoryTest set = category_test_of(schema_.columns[column], condition);
        const std::string test = values.among(cell(column), set.values, set.inside);
        if (condition.or_missing) return fmt::format("({} OR {})", test, missing_flag(column));
        return set.inside ? test : fmt::format("{} AND NOT {}", test, missing_flag(column));
    }

    std::string cell(ColumnId column) {
        uses_[column].cell = true;
        return in_clean_table(names_.cell(column));
    }

    std::string missing_flag(ColumnId column) {
        uses_[column].missing_flag = true;
        return in_clean_table(names_.missing_flag(column));
    }

    // In a subquery the cleaned cells hide the table's own. Spark has them side by side.
    [[nodiscard]] std::string in_clean_table(const std::string& name) const {
        return syntax_.is_spark() ? "clean." + name : name;
    }

    const SqlCategories& categories(ColumnId column) {
        return categories_.try_emplace(column, column, syntax_).first->second;
    }

    // Numbers are read from a table of their texts.
    [[nodiscard]] std::string clean_table() const {
        constexpr std::string_view new_line = "\n      ";
        std::vector<std::string> items;
        std::vector<std::string> texts;
        const auto add = [&](const std::string& value, const std::string& name) {
            items.push_back(fmt::format("{}{} AS {}", new_line, value, name));
        };
        for (const auto& [column, use] : uses_) {
            if (schema_.columns[column].is_numeric()) {
                const CleanedNumber number =
                    cleaned_number(column, zero_one_columns_.contains(column), syntax_, names_, new_line);
                add(number.value, names_.cell(column));
                for (const std::string& text : number.texts)
                    texts.push_back(fmt::format("{}{}", new_line, text));
                continue;
            }
            if (use.cell) add(categories_.at(column).cleaned(new_line), names_.cell(column));
            if (use.missing_flag) add(categories_.at(column).is_missing(), names_.missing_flag(column));
        }
        const std::string from = fmt::format("\n    FROM (SELECT{0}{1}\n    ) AS texts{1}",
                                             fmt::join(texts, ","), syntax_.evaluated_once());
        return fmt::format("(\n    SELECT{}{}\n  ) AS clean", fmt::join(items, ","),
                           texts.empty() ? "" : from);
    }

    std::set<ColumnId> zero_one_columns_;
    const Schema& schema_;
    const SqlSyntax& syntax_;
    HelperNames names_;
    SqlDates dates_;
    std::map<ColumnId, SqlCategories> categories_;
    std::map<ColumnId, Use> uses_;
};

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
    const CategoryTest set = category_test_of(column, condition);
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
    TypedRow(const RuleSet& model, const SqlSyntax& syntax)
        : schema_(model.schema), syntax_(syntax), names_(model), dates_(syntax, names_) {
        for (const ColumnId column : model.used_columns()) {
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
        std::string value = needs_no_quotes(name) && !names_.hides(name) ? name : syntax_.cell(column);
        // The table's loader cannot know of the codes that training found.
        for (const double code : schema_.columns[column].missing_codes)
            value = fmt::format("NULLIF({}, {})", value, sql_number(code));
        return value;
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

std::unique_ptr<SqlRow> cleaned_row(const RuleSet& model, const SqlSyntax& syntax) {
    return std::make_unique<CleanedRow>(model, syntax);
}

std::unique_ptr<SqlRow> typed_row(const RuleSet& model, const SqlSyntax& syntax) {
    return std::make_unique<TypedRow>(model, syntax);
}

std::string expected_types(const RuleSet& model) {
    constexpr std::size_t line_width = 100;
    std::map<std::string_view, std::vector<std::string>> lines_by_type;
    for (const ColumnId column : model.schema.sources_of(model.used_columns())) {
        const ColumnInfo& info = model.schema.columns[column];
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

#include "render/sql/sql_cleaned_row.hpp"

#include <fmt/ranges.h>

#include "render/code/branching.hpp"
#include "render/sql/sql_categories.hpp"
#include "render/sql/sql_conditions.hpp"
#include "render/sql/sql_dates.hpp"
#include "render/sql/sql_numbers.hpp"

namespace id3 {
namespace {

class CleanedRow final : public SqlRow {
public:
    CleanedRow(const Program& program, const SqlSyntax& syntax)
        : program_(program),
          schema_(program.schema),
          syntax_(syntax),
          names_(program),
          dates_(syntax, names_) {}

    std::string test(const Condition& condition) override {
        const ColumnId column = condition.column;
        const ColumnInfo& info = schema_.columns[column];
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
        const Membership set = membership_of(schema_.columns[column], condition);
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
                const CleanedNumber number = cleaned_number(
                    column, program_.zero_one_columns.contains(column), syntax_, names_, new_line);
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

    const Program& program_;
    const Schema& schema_;
    const SqlSyntax& syntax_;
    HelperNames names_;
    SqlDates dates_;
    std::map<ColumnId, SqlCategories> categories_;
    std::map<ColumnId, Use> uses_;
};

}  // namespace

std::unique_ptr<SqlRow> cleaned_row(const Program& program, const SqlSyntax& syntax) {
    return std::make_unique<CleanedRow>(program, syntax);
}

}  // namespace id3

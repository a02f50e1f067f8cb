#include "render/sql/sql_conditions.hpp"

#include <fmt/ranges.h>

#include "render/code/branching.hpp"
#include "text/date.hpp"

namespace id3 {
namespace {

// A bound takes in all of its second, so a timestamp with a fraction is compared with the next one.
std::string moment_comparison(double bound, bool is_upper) {
    const std::string next = format_in_full(moment_of(clock_time_of(bound) + std::chrono::seconds(1)));
    const std::size_t day_length = next.find(' ');
    if (next.starts_with("10000"))
        return fmt::format("{} '{}.999999'", is_upper ? "<=" : ">", format_in_full(bound));
    // As text, a day without a time would come before its own midnight.
    return fmt::format("{} '{}'",
                       is_upper ? "<" : ">=", next.ends_with("00:00:00") ? next.substr(0, day_length) : next);
}

template <typename Comparison>
std::string within_bounds(const std::string& cell, const Condition& condition, const Comparison& comparison) {
    std::vector<std::string> tests;
    if (condition.above) tests.push_back(fmt::format("{} {}", cell, comparison(*condition.above, false)));
    if (condition.up_to) tests.push_back(fmt::format("{} {}", cell, comparison(*condition.up_to, true)));
    const std::string test = fmt::format("{}", fmt::join(tests, " AND "));
    return or_null(tests.size() > 1 && condition.or_missing ? fmt::format("({})", test) : test, cell,
                   condition);
}

}  // namespace

std::string sql_test(const std::string& cell, const Condition& condition, const SqlSyntax& syntax) {
    if (condition.test == Test::none) return cell + " IS NULL";
    if (condition.test == Test::any) return cell + " IS NOT NULL";
    const ColumnInfo& column = syntax.schema().columns[condition.column];
    if (column.is(DatePart::moment)) return within_bounds(cell, condition, moment_comparison);
    if (column.is_numeric()) return sql_range_test(cell, condition, sql_number);
    const Membership set = membership_of(column, condition);
    return or_null(fmt::format("{} {}", cell, syntax.among(set.values, set.inside)), cell, condition);
}

std::string sql_range_test(const std::string& cell, const Condition& condition, NumberLiteral literal) {
    return within_bounds(cell, condition, [&](double bound, bool is_upper) {
        return (is_upper ? "<= " : "> ") + literal(bound);
    });
}

std::string or_null(const std::string& test, const std::string& cell, const Condition& condition) {
    return condition.or_missing ? fmt::format("({} OR {} IS NULL)", test, cell) : test;
}

}  // namespace id3

#include "render/words/wording.hpp"

#include <fmt/ranges.h>

#include <cmath>

#include "model/language/scanner.hpp"
#include "model/tree.hpp"
#include "table/date_parts.hpp"
#include "text/date.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

// Hours are whole, so "from 16" can be said for "above 15".
std::string describe_hours(const std::string& name, const Condition& range) {
    const double first = first_hour(range);
    const double last = std::floor(range.up_to.value_or(0));
    if (!range.above) return fmt::format("{} <= {}", name, last);
    if (!range.up_to) return fmt::format("{} >= {}", name, first);
    return first == last ? fmt::format("{} = {}", name, first)
                         : fmt::format("{} <= {} <= {}", first, name, last);
}

std::string describe_range(const ColumnInfo& column, const Condition& range) {
    const std::string name = shown(column);
    if (column.is(DatePart::hour)) return describe_hours(name, range);
    const std::optional<Bound> lower = range.lower_bound();
    const std::optional<Bound> upper = range.upper_bound();
    const auto after_name = [&](Bound bound) {
        return fmt::format("{} {} {}", name, bound.comparator, shown_bound(column, bound.number));
    };
    if (!lower || !upper) return after_name(lower ? *lower : upper.value());
    if (lower->number == upper->number) return after_name({"=", upper->number});
    return fmt::format("{} {} {}", shown_bound(column, lower->number), range.is_written_from ? "<=" : "<",
                       after_name(*upper));
}

std::string describe_values(const ColumnInfo& column, const Condition& condition) {
    const bool is_negated = condition.test == Test::none_of;
    if (condition.values.size() == 1)
        return shown(column) + (is_negated ? " ≠ " : " = ") + shown(column.values[condition.values.front()]);
    return fmt::format("{} {} {}", shown(column), is_negated ? "NOT IN" : "IN",
                       fmt::join(set_parts(column, condition.values), " "));
}

// Empty if the tests on the way there have let through no value that the split could leave over.
std::string cause_of_fallback(const Schema& schema, const Visit& visit, const Condition& leftovers) {
    const ColumnId source = schema.source_of(leftovers.column);
    const bool may_be_missing =
        leftovers.or_missing && std::ranges::none_of(visit.path, [&](const Condition& passed) {
            return !passed.or_missing && schema.source_of(passed.column) == source;
        });
    const bool may_be_new = leftovers.test == Test::none_of;
    if (!may_be_missing && !may_be_new) return "";
    return fmt::format("{} is {}{}{}", shown(schema.columns[source].name), may_be_missing ? "missing" : "",
                       may_be_missing && may_be_new ? " or " : "", may_be_new ? "new" : "");
}

}  // namespace

std::string double_quoted(std::string_view text) {
    std::string escaped;
    for (const char letter : text) {
        if (letter == '"' || letter == '\\') escaped += '\\';
        escaped += letter;
    }
    return fmt::format("\"{}\"", printable(escaped));
}

std::string shown(std::string_view text) {
    return needs_quotes(text) || printable(text) != text ? double_quoted(text) : std::string(text);
}

std::string shown(const ColumnInfo& column) {
    return label_of(column, shown(column.name));
}

std::string shown_bound(const ColumnInfo& column, double bound) {
    return column.is(DatePart::moment) ? format_bound(bound) : format_number(bound);
}

double first_hour(const Condition& range) {
    return std::floor(range.above.value_or(-1)) + 1;
}

std::vector<std::string> set_parts(const ColumnInfo& column, std::span<const Code> values) {
    std::vector<std::string> parts;
    parts.reserve(values.size());
    for (const Code value : values)
        parts.push_back((parts.empty() ? "{" : "") + shown(column.values[value]) +
                        (parts.size() + 1 == values.size() ? '}' : ','));
    return parts;
}

std::string describe_filled(const ColumnInfo& column, const Condition& condition) {
    return condition.test == Test::range ? describe_range(column, condition)
                                         : describe_values(column, condition);
}

std::string describe(const Schema& schema, const Condition& condition) {
    const ColumnInfo& column = schema.columns[condition.column];
    if (condition.test == Test::any) return shown(column.name) + " is not missing";
    if (condition.test == Test::none) return shown(column.name) + " is missing";
    const std::string text = describe_filled(column, condition);
    return condition.or_missing ? or_missing(text, column) : text;
}

std::string or_missing(std::string_view test, const ColumnInfo& column) {
    return fmt::format("({} OR {} is missing)", test, shown(column.name));
}

std::string describe(const Schema& schema, std::span<const Condition> path) {
    std::string text;
    for (const Condition& condition : path)
        text.append(text.empty() ? "" : " AND ").append(describe(schema, condition));
    return text;
}

std::string shown_weight(double weight) {
    return fmt::format("{:.10g}", weight);
}

std::string describe(const Schema& schema, ClassCounts counts) {
    std::string text;
    for (const auto& [label, rows, weight] : counts) {
        text += fmt::format("{}{}: {}", text.empty() ? "" : ", ", shown(schema.target.values[label]), rows);
        if (schema.is_weighted()) text += fmt::format(" (weight {})", shown_weight(weight));
    }
    return text;
}

std::string rule_numbers(const Tree& tree, NodeId node) {
    const auto [first, last] = rules_under(tree, node);
    return first == last ? answer_note(first) : fmt::format("rules {}–{}", first, last);
}

std::vector<Fallback> fallbacks_of(const RuleSet& model) {
    if (!model.shape.is_tree()) return {};
    const Tree& tree = model.shape.tree();
    std::vector<Fallback> fallbacks;
    walk(tree, [&](const Visit& visit) {
        const auto leftovers =
            tree.is_leaf(visit.node) ? std::nullopt : fallback_condition(tree.split(visit.node));
        std::string cause = leftovers ? cause_of_fallback(model.schema, visit, *leftovers) : "";
        if (cause.empty()) return;
        const auto [first, last] = rules_under(tree, visit.node);
        fallbacks.push_back({visit.node, std::move(cause), fmt::format("{}–{}", first, last)});
    });
    return fallbacks;
}

std::string premise_of(const Shape& shape, const RuleView& rule, const ConditionWording& wording,
                       std::string_view joint) {
    const bool follows_others = !rule.number || (shape.is_list() && rule.number > 1);
    if (rule.all_of.empty()) return follows_others ? "OTHERWISE" : "ALWAYS";
    std::string premise;
    for (const Condition& condition : rule.all_of)
        premise.append(premise.empty() ? "IF " : joint).append(wording(condition));
    return follows_others ? "ELSE " + premise : premise;
}

std::string answer_note(std::optional<std::size_t> rule) {
    return rule ? fmt::format("rule {}", *rule) : "no rule fits";
}

}  // namespace id3

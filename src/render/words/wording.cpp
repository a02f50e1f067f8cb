#include "render/words/wording.hpp"

#include <fmt/format.h>

#include <array>

#include "model/shape/walk.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

bool could_be_misread(std::string_view text) {
    if (text.empty() || text.find_first_of("\",{}()=<>") != std::string_view::npos) return true;
    static constexpr std::array<std::string_view, 9> keywords{
        " AND ", " OR ", " IF ", " THEN ", " IN ", " NOT ", " OTHERWISE ", " missing ", "  "};
    const std::string padded = fmt::format(" {} ", text);
    return std::ranges::any_of(keywords,
                               [&](auto keyword) { return padded.find(keyword) != std::string::npos; });
}

std::string describe_set(const ColumnInfo& column, std::span<const Code> values) {
    std::string text;
    for (const Code value : values)
        text.append(text.empty() ? "{" : ", ").append(shown(column.values[value]));
    return text + "}";
}

std::string describe_range(const std::string& name, const Condition& range) {
    if (range.above && range.up_to) {
        return fmt::format("{} < {} <= {}", format_number(*range.above), name, format_number(*range.up_to));
    }
    return range.above ? name + " > " + format_number(*range.above)
                       : name + " <= " + format_number(*range.up_to);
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
    return could_be_misread(text) || printable(text) != text ? double_quoted(text) : std::string(text);
}

std::string describe(const Schema& schema, const Condition& condition) {
    const ColumnInfo& column = schema.columns[condition.column];
    const std::string name = shown(column.name);
    std::string text;
    switch (condition.test) {
        case Test::equals: text = name + " = " + shown(column.values[condition.values.front()]); break;
        case Test::one_of: text = name + " IN " + describe_set(column, condition.values); break;
        case Test::none_of: text = name + " NOT IN " + describe_set(column, condition.values); break;
        case Test::range: text = describe_range(name, condition); break;
        case Test::any: return name + " is not missing";
        case Test::none: return name + " is missing";
    }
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

std::string fallback_place(const Schema& schema, const Tree& tree, NodeId inner) {
    return fmt::format("{}, at {}", rule_numbers(tree, inner),
                       shown(schema.columns[tree.split(inner).column].name));
}

std::string answer_note(std::optional<std::size_t> rule) {
    return rule ? fmt::format("rule {}", *rule) : "no rule fits";
}

}  // namespace id3

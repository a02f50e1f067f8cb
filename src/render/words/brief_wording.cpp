#include "render/words/brief_wording.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "model/shape/rule.hpp"
#include "render/words/wording.hpp"
#include "table/limits.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

Condition by_the_other_values(const ColumnInfo& column, const Condition& condition) {
    Condition other{.column = condition.column,
                    .test = condition.test == Test::none_of ? Test::one_of : Test::none_of,
                    .or_missing = condition.or_missing};
    for (Code code = 0; code < column.values.size(); ++code) {
        if (!std::ranges::binary_search(condition.values, code)) other.values.push_back(code);
    }
    return other;
}

Brief shortened_set(const ColumnInfo& column, const Condition& condition) {
    if (!column.lists_all_values()) return {condition};
    const std::size_t listed = condition.values.size();
    const std::size_t others = column.values.size() - listed;
    // A second long list would only keep the two sides of a split from sharing a name.
    if (others == 0 || others > std::min(listed, limits::values_in_a_rule)) return {condition};
    // No weekday or month is new, so those can be said by either side, and need no mark.
    if (condition.test != Test::none_of && (!column.date || others == listed)) return {condition};
    return {.condition = by_the_other_values(column, condition), .is_marked = !column.date};
}

std::optional<double> only_number_in(const ColumnInfo& column, const Condition& range) {
    if (column.numbers == Numbers::zero_and_one && range.operands() == 1 &&
        passes(range, 0.0) != passes(range, 1.0))
        return range.above ? 1 : 0;
    const bool is_one_step =
        range.above && range.up_to == *range.above + 1 && std::floor(*range.above) == range.above;
    return column.numbers == Numbers::whole && is_one_step ? range.up_to : std::nullopt;
}

bool has_groups(const Shape& shape) {
    if (shape.is_list()) return true;
    for (NodeId node = 0; node < shape.size(); ++node) {
        if (!shape.is_leaf(node) && shape.tree().split(node).kind == SplitKind::group) return true;
    }
    return false;
}

}  // namespace

BriefWording::BriefWording(const Schema& schema, const Shape& shape) : BriefWording(schema) {
    if (!has_groups(shape)) return;
    for_each_rule(shape, [&](const RuleView& rule) {
        for (const Condition& condition : rule.all_of) {
            if (condition.values.size() > 1) lists_.count_use(shortened(condition).condition);
        }
    });
}

Brief BriefWording::shortened(const Condition& condition) const {
    const ColumnInfo& column = schema_.columns[condition.column];
    if (!condition.values.empty()) return shortened_set(column, condition);
    const auto only_number = condition.test == Test::range ? only_number_in(column, condition) : std::nullopt;
    return {condition, only_number, only_number.has_value()};
}

Brief BriefWording::shortened_edge(const Visit& visit) const {
    Brief own = shortened(*visit.edge);
    Brief narrowed = shortened(*std::ranges::find(visit.path, visit.edge->column, &Condition::column));
    const std::size_t values = narrowed.condition.values.size();
    const bool is_shorter = narrowed.only_number || (values > 0 && values < own.condition.values.size());
    return is_shorter ? std::move(narrowed) : std::move(own);
}

std::string_view BriefWording::mark_for(const Brief& brief) {
    const Condition& condition = brief.condition;
    has_mark_ = has_mark_ || brief.is_marked;
    if (brief.only_number && condition.operands() == 2) rounds_up_ = true;
    if (brief.only_number && condition.operands() == 1)
        zero_one_cuts_.insert(condition.above.value_or(condition.up_to.value_or(0)));
    return brief.is_marked ? "*" : "";
}

std::string BriefWording::words_for(const Brief& brief) {
    return words_with(brief, lists_.name_for(brief.condition));
}

std::string BriefWording::without_names(const Brief& brief) {
    constexpr std::size_t most_in_full = 7;
    constexpr std::size_t first_few = 3;
    const std::span<const Code> values = brief.condition.values;
    if (values.size() <= most_in_full) return words_with(brief, std::nullopt);
    const std::vector<std::string> parts =
        set_parts(schema_.columns[brief.condition.column], values.first(first_few + 1));
    return words_with(brief,
                      fmt::format("{} and {} more}}", fmt::join(std::span(parts).first(first_few), " "),
                                  with_commas(values.size() - first_few)));
}

std::string BriefWording::words_with(const Brief& brief, const std::optional<std::string>& list) {
    const Condition& condition = brief.condition;
    const ColumnInfo& column = schema_.columns[condition.column];
    if (condition.operands() == 0) return describe(schema_, condition);
    std::string text;
    if (brief.only_number) {
        text = shown(column) + " = " + format_number(*brief.only_number);
    } else if (list) {
        text =
            fmt::format("{} {} {}", shown(column), condition.test == Test::none_of ? "NOT IN" : "IN", *list);
    } else {
        text = describe_filled(column, condition);
    }
    text += mark_for(brief);
    return condition.or_missing ? or_missing(text, column) : text;
}

std::string BriefWording::operator()(std::span<const Condition> all_of) {
    std::string text;
    for (const Condition& condition : all_of)
        text.append(text.empty() ? "" : " AND ").append((*this)(condition));
    return text;
}

std::string BriefWording::footnote() const {
    if (!has_mark_) return "";
    std::string text = "* or any value that training never saw";
    if (!zero_one_cuts_.empty())
        text += fmt::format("; in a column of 0 and 1, a new number above {} counts as 1",
                            fmt::join(zero_one_cuts_, " or "));
    return rounds_up_ ? text + "; a fraction rounds up" : text;
}

}  // namespace id3

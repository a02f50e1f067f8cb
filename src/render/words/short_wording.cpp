#include "render/words/short_wording.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <iterator>

#include "model/rule_set.hpp"
#include "render/words/wording.hpp"
#include "table/limits.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

constexpr std::size_t least_values_to_name = 5;
constexpr std::size_t least_letters_to_name = 48;
constexpr std::size_t most_values_listed_again = 60;
constexpr std::size_t earlier_lists_compared = 8;

// A to Z, then AA.
std::string name_at(std::size_t place) {
    std::string letters;
    for (++place; place > 0; place = (place - 1) / 26)
        letters.insert(letters.begin(), static_cast<char>('A' + (place - 1) % 26));
    return "list " + letters;
}

std::vector<Code> without(std::span<const Code> values, std::span<const Code> others) {
    std::vector<Code> left;
    std::ranges::set_difference(values, others, std::back_inserter(left));
    return left;
}

Condition by_the_other_values(const ColumnInfo& column, const Condition& condition) {
    Condition other{.column = condition.column,
                    .test = condition.test == Test::none_of ? Test::one_of : Test::none_of,
                    .or_missing = condition.or_missing};
    for (Code code = 0; code < column.values.size(); ++code) {
        if (!std::ranges::binary_search(condition.values, code)) other.values.push_back(code);
    }
    return other;
}

ShortCondition shortened_set(const ColumnInfo& column, const Condition& condition) {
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
    if (range.is_written_from || range.is_written_below) return std::nullopt;
    if (column.numbers == Numbers::zero_and_one && range.operands() == 1 &&
        passes(range, 0.0) != passes(range, 1.0))
        return range.above ? 1 : 0;
    const bool is_one_step =
        range.above && range.up_to == *range.above + 1 && std::floor(*range.above) == range.above;
    return column.numbers == Numbers::whole && is_one_step ? range.up_to : std::nullopt;
}

bool has_groups(const Shape& shape) {
    if (!shape.is_tree()) return true;
    for (NodeId node = 0; node < shape.size(); ++node) {
        if (!shape.is_leaf(node) && shape.tree().split(node).kind == SplitKind::group) return true;
    }
    return false;
}

}  // namespace

void NamedLists::count_use(const Condition& condition) {
    const std::vector<Code>& values = condition.values;
    if (values.size() < least_values_to_name || values.size() > limits::values_in_a_rule) return;
    std::size_t letters = 0;
    for (const Code value : values) letters += schema_.columns[condition.column].values[value].size();
    if (letters >= least_letters_to_name) ++uses_[{condition.column, values}];
}

std::optional<std::string> NamedLists::name_for(const Condition& condition) {
    if (condition.values.size() < least_values_to_name) return std::nullopt;
    List list{condition.column, condition.values};
    const auto uses = uses_.find(list);
    if (list.second.size() <= limits::values_in_a_rule && (uses == uses_.end() || uses->second == 1))
        return std::nullopt;
    const auto [entry, is_new] = places_.try_emplace(std::move(list), named_.size());
    if (is_new) named_.push_back(&entry->first);
    return name_at(entry->second);
}

std::vector<std::vector<std::string>> NamedLists::definitions() const {
    std::vector<std::vector<std::string>> all(named_.size());
    for (std::size_t place = 0; place < all.size(); ++place) all[place] = definition_of(place);
    return all;
}

// Splits of one column below one another make lists that differ in a few of their thousands of values.
std::vector<std::string> NamedLists::definition_of(std::size_t place) const {
    const auto& [column, values] = *named_[place];
    std::vector<std::string> parts{name_at(place) + " ="};
    std::vector<Code> added = values;
    std::vector<Code> removed;
    std::size_t compared = values.size() > most_values_listed_again ? 0 : earlier_lists_compared;
    for (std::size_t earlier = place; earlier-- > 0 && compared < earlier_lists_compared;) {
        const auto& [its_column, its_values] = *named_[earlier];
        if (its_column != column || 2 * its_values.size() < values.size()) continue;
        ++compared;
        std::vector<Code> more = without(values, its_values);
        std::vector<Code> fewer = without(its_values, values);
        if (more.size() + fewer.size() >= std::min(added.size() + removed.size(), values.size() / 2))
            continue;
        parts = {parts.front(), name_at(earlier)};
        added = std::move(more);
        removed = std::move(fewer);
    }
    const ColumnInfo& info = schema_.columns[column];
    if (parts.size() > 1 && !added.empty()) parts.emplace_back("with");
    std::ranges::move(set_parts(info, added), std::back_inserter(parts));
    if (!removed.empty()) parts.emplace_back("without");
    std::ranges::move(set_parts(info, removed), std::back_inserter(parts));
    return parts;
}

ShortWording::ShortWording(const RuleSet& model) : ShortWording(model.schema) {
    if (!has_groups(model.shape)) return;
    for_each_rule(model, [&](const RuleView& rule) {
        for (const Condition& condition : rule.all_of) {
            if (condition.values.size() > 1) lists_.count_use(shortened(condition).condition);
        }
    });
}

ShortCondition ShortWording::shortened(const Condition& condition) const {
    const ColumnInfo& column = schema_.columns[condition.column];
    if (!condition.values.empty()) return shortened_set(column, condition);
    const auto only_number = condition.test == Test::range ? only_number_in(column, condition) : std::nullopt;
    return {condition, only_number, only_number.has_value()};
}

ShortCondition ShortWording::shortened_edge(const Visit& visit) const {
    ShortCondition own = shortened(*visit.edge);
    ShortCondition narrowed =
        shortened(*std::ranges::find(visit.path, visit.edge->column, &Condition::column));
    const std::size_t values = narrowed.condition.values.size();
    const bool is_shorter = narrowed.only_number || (values > 0 && values < own.condition.values.size());
    return is_shorter ? std::move(narrowed) : std::move(own);
}

std::string_view ShortWording::mark_for(const ShortCondition& short_form) {
    const Condition& condition = short_form.condition;
    has_mark_ = has_mark_ || short_form.is_marked;
    if (short_form.only_number && condition.operands() == 2) rounds_up_ = true;
    if (short_form.only_number && condition.operands() == 1)
        zero_one_cuts_.insert(condition.above.value_or(condition.up_to.value_or(0)));
    return short_form.is_marked ? "*" : "";
}

std::string ShortWording::words_for(const ShortCondition& short_form) {
    return words_with(short_form, lists_.name_for(short_form.condition));
}

std::string ShortWording::without_names(const ShortCondition& short_form) {
    constexpr std::size_t most_in_full = 7;
    constexpr std::size_t first_few = 3;
    const std::span<const Code> values = short_form.condition.values;
    if (values.size() <= most_in_full) return words_with(short_form, std::nullopt);
    const std::vector<std::string> parts =
        set_parts(schema_.columns[short_form.condition.column], values.first(first_few + 1));
    return words_with(short_form,
                      fmt::format("{} and {} more}}", fmt::join(std::span(parts).first(first_few), " "),
                                  with_commas(values.size() - first_few)));
}

std::string ShortWording::words_with(const ShortCondition& short_form,
                                     const std::optional<std::string>& list) {
    const Condition& condition = short_form.condition;
    const ColumnInfo& column = schema_.columns[condition.column];
    if (condition.operands() == 0) return describe(schema_, condition);
    std::string text;
    if (short_form.only_number) {
        text = shown(column) + " = " + format_number(*short_form.only_number);
    } else if (list) {
        text =
            fmt::format("{} {} {}", shown(column), condition.test == Test::none_of ? "NOT IN" : "IN", *list);
    } else {
        text = describe_filled(column, condition);
    }
    text += mark_for(short_form);
    return condition.or_missing ? or_missing(text, column) : text;
}

std::string ShortWording::operator()(std::span<const Condition> all_of) {
    std::string text;
    for (const Condition& condition : all_of)
        text.append(text.empty() ? "" : " AND ").append((*this)(condition));
    return text;
}

std::string ShortWording::footnote() const {
    if (!has_mark_) return "";
    std::string text = "* or any value that training never saw";
    if (!zero_one_cuts_.empty())
        text += fmt::format("; in a column of 0 and 1, a new number above {} counts as 1",
                            fmt::join(zero_one_cuts_, " or "));
    return rounds_up_ ? text + "; a fraction rounds up" : text;
}

}  // namespace id3

#include "render/picture/picture.hpp"

#include <fmt/ranges.h>

#include "model/shape.hpp"
#include "model/tree.hpp"
#include "render/words/short_wording.hpp"
#include "render/words/wording.hpp"
#include "table/date_parts.hpp"
#include "table/limits.hpp"
#include "text/phrase.hpp"
#include "text/wide_numbers.hpp"

namespace id3 {
namespace {

constexpr std::size_t short_list = 5;

std::string category_label(const ColumnInfo& column, const Condition& edge) {
    const std::string& first = column.values[edge.values.front()];
    // Alone on its edge, a value can be mistaken for nothing but what the picture itself writes.
    if (edge.test != Test::none_of && edge.values.size() == 1 && !first.ends_with("missing") &&
        !first.ends_with('*'))
        return first;

    // The other edge of the split lists them.
    const bool is_long = edge.values.size() > short_list;
    if (edge.test == Test::none_of && is_long) return "any other value";

    std::vector<std::string> values;
    for (const Code value : edge.values) values.push_back(shown(column.values[value]));
    if (is_long) return fmt::format("{}: {}", count_of(values.size(), "value"), fmt::join(values, ", "));
    const std::string_view negation = values.size() == 1 ? "not " : "none of ";
    return fmt::format("{}{}", edge.test == Test::none_of ? negation : "", fmt::join(values, ", "));
}

std::string number_label(const ColumnInfo& column, const ShortCondition& short_form) {
    const Condition& edge = short_form.condition;
    if (short_form.only_number) return format_number(*short_form.only_number);
    if (edge.up_to) return "≤ " + shown_bound(column, *edge.up_to);
    return column.is(DatePart::hour) ? "≥ " + format_number(first_hour(edge))
                                     : "> " + shown_bound(column, edge.above.value());
}

std::string edge_label(const Schema& schema, const Visit& visit, ShortWording& wording) {
    ShortCondition short_form = wording.shortened_edge(visit);
    // "Any other value" is shorter than a long list, and is true only of the split's own.
    if (short_form.condition.values.size() > short_list) short_form = {*visit.edge};
    const Condition& edge = short_form.condition;
    if (edge.test == Test::none) return "missing";
    if (edge.test == Test::any) return "not missing";

    const ColumnInfo& column = schema.columns[edge.column];
    std::string label =
        edge.test == Test::range ? number_label(column, short_form) : category_label(column, edge);
    label += wording.mark_for(short_form);
    if (!edge.or_missing) return label;
    // After a list, a suffix could be cut off, or be read as one of the values that "none of" excludes.
    return edge.values.size() > 1 || edge.test == Test::none_of ? "missing, or " + label
                                                                : label + " or missing";
}

// A picture has no place for lists under names.
std::string rule_condition_text(const Schema& schema, const Condition& condition, ShortWording& wording) {
    const ShortCondition short_form = wording.shortened(condition);
    return short_form.condition.values.size() > limits::values_in_a_rule ? describe(schema, condition)
                                                                         : wording.words_for(short_form);
}

std::vector<std::string> first_captions(const Schema& schema, std::size_t rules, std::size_t rows) {
    std::vector<std::string> captions{
        fmt::format("{} from {}", count_of(rules, "rule"), count_of(rows, "row"))};
    if (rules > 1)
        captions.push_back(
            fmt::format("thicker branches carry more {}", schema.is_weighted() ? "weight" : "rows"));
    return captions;
}

}  // namespace

Lines Picture::caption_lines(std::size_t columns) const {
    std::vector<std::string> phrases = captions;
    if (!footnote.empty()) phrases.push_back(footnote);
    return flowed(phrases, columns, between_facts);
}

Picture picture_of(const Schema& schema, const Tree& tree, std::size_t rows,
                   std::optional<std::size_t> max_depth, const std::function<void(Card&)>& fill_in) {
    Picture picture{.target = schema.target.name,
                    .captions = first_captions(schema, tree.rule_count(), rows)};
    std::vector<std::size_t> ancestors;  // their cards, by depth
    bool has_else = false;
    ShortWording wording(schema);
    walk(tree, [&](const Visit& visit) {
        if (max_depth && visit.depth > *max_depth) return;
        const bool is_last = tree.is_leaf(visit.node) || visit.depth == max_depth;
        Card card{.node = visit.node, .depth = visit.depth};
        if (is_last) {
            card.kind = tree.is_leaf(visit.node) ? CardKind::answer : CardKind::folded;
            card.rules = rule_numbers(tree, visit.node);
        } else {
            const ColumnInfo& column = schema.columns[tree.split(visit.node).column];
            card.title = {label_of(column, column.name)};
        }
        fill_in(card);
        has_else = has_else || (!is_last && fallback_condition(tree.split(visit.node)));
        ancestors.resize(visit.depth);
        if (visit.edge != nullptr) {
            card.edge = edge_label(schema, visit, wording);
            picture.cards[ancestors.back()].children.push_back(picture.cards.size());
        }
        ancestors.push_back(picture.cards.size());
        picture.cards.push_back(std::move(card));
    });
    if (has_else) picture.captions.emplace_back("“else” answers where no branch fits");
    picture.footnote = wording.footnote();
    return picture;
}

Picture picture_of(const Schema& schema, const RuleList& list, std::size_t rows,
                   const std::function<void(Card&)>& fill_in) {
    Picture picture{.target = schema.target.name,
                    .captions = first_captions(schema, list.last_rule(), rows),
                    .is_rule_list = true};
    picture.captions.emplace_back("the first rule that fits answers");
    ShortWording wording(schema);
    for (AnswerId rule = 1; rule <= list.last_rule(); ++rule) {
        const std::size_t first = picture.cards.size();
        Card card{.node = rule, .depth = rule - 1, .edge = rule == 1 ? "" : "no"};
        if (rule < list.last_rule()) {
            for (const Condition& condition : list.premise(rule)) {
                card.title.push_back((card.title.empty() ? "" : "AND ") +
                                     rule_condition_text(schema, condition, wording));
            }
            card.children = {first + 1, first + 2};
            fill_in(picture.cards.emplace_back(std::move(card)));
            card = {.node = rule, .depth = rule, .edge = "yes"};
        }
        card.kind = CardKind::answer;
        card.rules = answer_note(rule);
        fill_in(picture.cards.emplace_back(std::move(card)));
        // A question has no answer of its own, and takes a number that none has.
        if (rule < list.last_rule()) picture.cards[first].node += list.last_rule();
    }
    picture.footnote = wording.footnote();
    return picture;
}

std::vector<BarSegment> share_bar(std::span<const BarPart> parts, int width) {
    double total = 0;
    for (const BarPart& part : parts) total += part.size;
    if (total == 0) return {};
    std::vector<BarSegment> segments;
    WideFloat so_far = 0;
    int start = 0;
    for (const BarPart& part : parts) {
        so_far += part.size;
        const auto end = static_cast<int>(std::lround(so_far * width / total));
        if (end > start) segments.push_back({part.paint, start, end - start});
        start = end;
    }
    return segments;
}

}  // namespace id3

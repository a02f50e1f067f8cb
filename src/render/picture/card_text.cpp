#include "render/picture/card_text.hpp"

#include <algorithm>

namespace id3 {
namespace {

constexpr int leading = 14;
constexpr int ascent = 11;
// Small, since text_width errs on the wide side.
constexpr int side_padding = 4;
constexpr int top_padding = 3;
constexpr int label_padding = 4;
constexpr int word_gap = 5;
constexpr int narrowest_card = 60;
constexpr int flat_bar_width = 32;
constexpr int text_inset = 7;
constexpr std::size_t longest_fact_line = 60;

int height_of(const Lines& lines) {
    return static_cast<int>(lines.size()) * leading;
}

int rules_width(const CardText& text) {
    return text.rules.empty() ? 0 : text_width(text.rules, label_font) + word_gap;
}

int aside_width(const CardText& text) {
    return text.aside.empty() ? 0 : word_gap + text_width(text.aside, label_font);
}

int heading_width(const CardText& text) {
    return rules_width(text) + aside_width(text) + text_width(text.title, text.font_of_title);
}

int heading_height(const CardText& text) {
    return std::max(
        {leading, height_of(text.title), height_of(text.aside), text.is_flat ? height_of(text.facts) : 0});
}

void add_lines(std::vector<PlacedWords>& words, Point top, const Lines& lines, const TextStyle& style) {
    for (const std::string& line : lines) {
        words.push_back({{top.x, top.y + ascent}, line, style});
        top.y += leading;
    }
}

// The rule's number and the title meet at one point, so a narrower font cannot pull them apart.
void add_heading(std::vector<PlacedWords>& words, Point corner, const CardText& text) {
    const int title_left = corner.x + rules_width(text);
    if (!text.rules.empty())
        add_lines(words, {title_left - word_gap, corner.y}, {text.rules},
                  {label_font, text.colour_of_facts, "end"});
    add_lines(words, {title_left, corner.y}, text.title, {text.font_of_title, palette::ink, "start"});
}

CardFace flat_face(const CardText& text, const Box& box) {
    const Point start{box.corner.x + text_inset, box.corner.y + top_padding};
    CardFace face{.bar = {{box.right() - text_inset - flat_bar_width, start.y + leading / 2 - bar_height},
                          {flat_bar_width, 2 * bar_height}}};
    add_heading(face.words, start, text);
    add_lines(face.words, {face.bar.corner.x - word_gap, start.y}, text.facts,
              {label_font, text.colour_of_facts, "end"});
    add_lines(face.words, {start.x, start.y + heading_height(text)}, text.formula,
              {label_font, palette::ink, "start"});
    return face;
}

CardFace stacked_face(const CardText& text, const Box& box) {
    CardFace face{.bar = {{box.corner.x + side_padding, box.bottom() - top_padding - bar_height},
                          {box.size.width - 2 * side_padding, bar_height}}};
    Point top{box.middle().x, box.corner.y + top_padding};
    if (!text.aside.empty()) {
        const int joint = top.x + heading_width(text) / 2 - aside_width(text);
        add_lines(face.words, {joint, top.y}, text.title, {text.font_of_title, palette::ink, "end"});
        add_lines(face.words, {joint + word_gap, top.y}, text.aside,
                  {label_font, text.colour_of_facts, "start"});
    } else if (text.rules.empty()) {
        add_lines(face.words, top, text.title, {text.font_of_title, palette::ink});
    } else {
        add_heading(face.words, {top.x - heading_width(text) / 2, top.y}, text);
    }
    top.y += heading_height(text);
    add_lines(face.words, {box.corner.x + text_inset, top.y}, text.formula,
              {label_font, palette::ink, "start"});
    top.y += height_of(text.formula);
    add_lines(face.words, top, text.facts, {label_font, text.colour_of_facts});
    return face;
}

// By count and not by length, so that cards of one kind look alike.
Lines fact_lines(const Card& card, CardShape shape) {
    std::vector<std::string> facts = shape == CardShape::compact ? Lines{} : card.facts;
    if (!card.fallback.empty()) facts.push_back(card.fallback);
    std::size_t per_line = shape == CardShape::tall ? 1 : 2;
    if (shape == CardShape::flat) per_line = facts.size();
    Lines lines;
    for (std::size_t first = 0; first < facts.size(); first += per_line) {
        const auto some = std::span(facts).subspan(first, std::min(per_line, facts.size() - first));
        std::ranges::move(flowed(some, longest_fact_line, between_facts), std::back_inserter(lines));
    }
    return lines;
}

CardText text_of_card(const Card& card, const Wrapping& wrapping, bool in_rule_list) {
    const bool is_question = card.kind == CardKind::question;
    const CardShape shape = is_question ? wrapping.questions : wrapping.answers;
    CardText text{.rules = card.rules.empty() ? "" : card.rules + ":",
                  .title = flowed(card.title, wrapping.card_columns),
                  .formula = flowed(card.formula, wrapping.card_columns),
                  // A whole premise would be heavy in bold.
                  .font_of_title = {title_font.size, !(in_rule_list && is_question)},
                  // Grey is too faint on a colour.
                  .colour_of_facts = is_question ? palette::faint_ink : palette::ink,
                  .is_flat = shape == CardShape::flat};
    (shape == CardShape::compact ? text.aside : text.facts) = fact_lines(card, shape);
    if (!text.aside.empty()) text.aside.front().insert(0, "· ");
    return text;
}

}  // namespace

std::vector<CardText> set_texts(const Picture& picture, const Wrapping& wrapping) {
    std::vector<CardText> texts;
    texts.reserve(picture.cards.size());
    for (const Card& card : picture.cards)
        texts.push_back(text_of_card(card, wrapping, picture.is_rule_list));
    for (const Card& card : picture.cards) {
        for (const std::size_t child : card.children) {
            Lines phrases{picture.cards[child].edge};
            if (wrapping.labels_repeat_question) phrases.insert(phrases.begin(), card.title.front() + ":");
            texts[child].label = flowed(phrases, wrapping.label_columns);
        }
    }
    return texts;
}

Size card_size(const CardText& text) {
    const int facts = text_width(text.facts, label_font);
    const int formula = text_width(text.formula, label_font) + 2 * text_inset;
    const int height = 2 * top_padding + heading_height(text) + height_of(text.formula);
    if (text.is_flat) {
        const int first_line = heading_width(text) + facts + flat_bar_width + 2 * word_gap;
        return {std::max(first_line + 2 * text_inset, formula), height};
    }
    return {std::max(std::max({narrowest_card, heading_width(text), facts}) + 2 * side_padding, formula),
            height + height_of(text.facts) + 1 + bar_height};
}

Size label_size(const CardText& text) {
    if (text.label.empty()) return {};
    return {text_width(text.label, label_font) + 2 * label_padding, height_of(text.label) + 2};
}

CardFace place_face(const CardText& text, const Box& box) {
    return text.is_flat ? flat_face(text, box) : stacked_face(text, box);
}

std::vector<PlacedWords> place_label(const CardText& text, const Box& box) {
    std::vector<PlacedWords> words;
    add_lines(words, {box.middle().x, box.corner.y + 1}, text.label, {label_font, palette::ink});
    return words;
}

}  // namespace id3

#include "render/picture/tree_layout.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace id3 {
namespace {

constexpr int page_width = 1100;
constexpr int narrowest_card = 84;
constexpr int sibling_gap = 12;
constexpr int stem = 14;  // of plain line: after a card, before a label and after it

Size card_size(const Card& card) {
    const int text = std::max(text_width(card.title, title_font), text_width(card.details, detail_font));
    return {std::max(narrowest_card, text + 2 * card_padding), text_height(card.title, title_font) +
                                                                   text_height(card.details, detail_font) +
                                                                   bar_height + 2 * (bar_gap + card_padding)};
}

Size label_size(const Card& card) {
    if (card.edge.empty()) return {};
    return {text_width(card.edge, label_font) + 2 * label_padding,
            text_height(card.edge, label_font) + 2 * label_padding};
}

// The layout is worked out from the top down. For left to right, everything is mirrored in the diagonal.
Size mirrored(Size size) {
    return {size.height, size.width};
}

Point mirrored(Point point) {
    return {point.y, point.x};
}

Box mirrored(const Box& box) {
    return {mirrored(box.corner), mirrored(box.size)};
}

// How far one level of a subtree reaches to either side of the middle of the subtree's root.
struct Reach {
    int left = 0;
    int right = 0;
};

using Outline = std::vector<Reach>;  // by level

// Puts `next` as close to the right of `outline` as it can go, and returns how far to the right that is.
int append_outline(Outline& outline, const Outline& next) {
    int shift = 0;
    for (std::size_t level = 0; level < std::min(outline.size(), next.size()); ++level) {
        shift = std::max(shift, outline[level].right + sibling_gap - next[level].left);
    }
    for (std::size_t level = 0; level < next.size(); ++level) {
        if (level == outline.size()) outline.push_back({.left = next[level].left + shift});
        outline[level].right = next[level].right + shift;
    }
    return shift;
}

// The x of each card's middle, with the whole tree starting at 0.
std::vector<int> middles_of(const std::vector<Card>& cards, const std::vector<Placement>& places) {
    std::vector<int> middles(cards.size());  // at first relative to the parent's
    std::vector<Outline> outlines(cards.size());
    for (std::size_t i = cards.size(); i-- > 0;) {
        Outline below;
        int last = 0;
        for (const std::size_t child : cards[i].children) {
            last = middles[child] = append_outline(below, std::exchange(outlines[child], {}));
        }
        for (const std::size_t child : cards[i].children) middles[child] -= last / 2;
        const int half = (std::max(places[i].card.size.width, places[i].label.size.width) + 1) / 2;
        outlines[i].push_back({-half, half});
        for (const Reach& reach : below)
            outlines[i].push_back({reach.left - last / 2, reach.right - last / 2});
    }
    middles.front() = -std::ranges::min(outlines.front(), {}, &Reach::left).left;
    for (std::size_t i = 0; i < cards.size(); ++i) {
        for (const std::size_t child : cards[i].children) middles[child] += middles[i];
    }
    return middles;
}

// One level, from the top: the line on which edges fan out, the labels, the cards.
struct Band {
    int label_height = 0;
    int card_height = 0;
    int fan = 0;
    int card_top = 0;
};

std::vector<Band> bands_of(const std::vector<Card>& cards, const std::vector<Placement>& places) {
    std::vector<Band> bands(std::ranges::max_element(cards, {}, &Card::depth)->depth + 1);
    for (std::size_t i = 0; i < cards.size(); ++i) {
        Band& band = bands[cards[i].depth];
        band.label_height = std::max(band.label_height, places[i].label.size.height);
        band.card_height = std::max(band.card_height, places[i].card.size.height);
    }
    for (std::size_t depth = 1; depth < bands.size(); ++depth) {
        bands[depth].fan = bands[depth - 1].card_top + bands[depth - 1].card_height + stem;
        bands[depth].card_top = bands[depth].fan + bands[depth].label_height + 2 * stem;
    }
    return bands;
}

// Takes places that have only their sizes.
TreeLayout top_down(const std::vector<Card>& cards, std::vector<Placement> places) {
    const std::vector<int> middles = middles_of(cards, places);
    const std::vector<Band> bands = bands_of(cards, places);
    Size size{.height = bands.back().card_top + bands.back().card_height};
    for (std::size_t i = 0; i < cards.size(); ++i) {
        Box& card = places[i].card;
        Box& label = places[i].label;
        const Band& band = bands[cards[i].depth];
        card.corner = {middles[i] - card.size.width / 2, band.card_top};
        label.corner = {middles[i] - label.size.width / 2, band.card_top - stem - label.size.height};
        size.width =
            std::max({size.width, card.corner.x + card.size.width, label.corner.x + label.size.width});
        for (const std::size_t child : cards[i].children) {
            const Band& next = bands[cards[child].depth];
            places[child].edge = {{middles[i], card.corner.y + card.size.height},
                                  {middles[i], next.fan},
                                  {middles[child], next.fan},
                                  {middles[child], next.card_top}};
        }
    }
    return {size, std::move(places)};
}

// Questions and their answers take turns, and the last answer stands below the last question.
TreeLayout ladder(std::vector<Placement> places) {
    std::array<int, 2> widths{};
    for (std::size_t i = 0; i < places.size(); ++i)
        widths[i % 2] = std::max(widths[i % 2], places[i].card.size.width);
    const int rail = widths[0] / 2;
    Size size{widths[0], 0};
    for (std::size_t i = 0; i < places.size(); i += 2) {
        Placement& rung = places[i];
        const bool has_answer = i + 1 < places.size();
        const int height = std::max(rung.card.size.height, has_answer ? places[i + 1].card.size.height : 0);
        const int top = i == 0 ? 0 : size.height + rung.label.size.height + stem;
        const auto level_with_rung = [&](Size own) { return top + (height - own.height) / 2; };
        rung.card = {{0, level_with_rung(rung.card.size)}, {widths[0], rung.card.size.height}};
        if (i > 0) rung.label.corner = {rail - rung.label.size.width / 2, size.height + stem / 2};
        if (i > 0)
            rung.edge = {{rail, places[i - 2].card.corner.y + places[i - 2].card.size.height},
                         {rail, rung.card.corner.y}};
        size.height = top + height;
        if (!has_answer) continue;

        Placement& answer = places[i + 1];
        const int left = widths[0] + answer.label.size.width + 2 * stem;
        answer.card = {{left, level_with_rung(answer.card.size)}, {widths[1], answer.card.size.height}};
        answer.label.corner = {widths[0] + stem, level_with_rung(answer.label.size)};
        answer.edge = {{widths[0], top + height / 2}, {left, top + height / 2}};
        size.width = left + widths[1];
    }
    return {size, std::move(places)};
}

TreeLayout mirrored(TreeLayout layout) {
    layout.size = mirrored(layout.size);
    for (Placement& place : layout.places) {
        place.card = mirrored(place.card);
        place.label = mirrored(place.label);
        for (Point& point : place.edge) point = mirrored(point);
    }
    return layout;
}

}  // namespace

TreeLayout lay_out(const Picture& picture) {
    std::vector<Placement> places;
    places.reserve(picture.cards.size());
    for (const Card& card : picture.cards) {
        places.push_back({.card = {.size = card_size(card)}, .label = {.size = label_size(card)}});
    }
    if (picture.is_ladder) return ladder(std::move(places));
    TreeLayout layout = top_down(picture.cards, std::move(places));
    if (layout.size.width <= page_width) return layout;
    return mirrored(top_down(picture.cards, mirrored(std::move(layout)).places));
}

}  // namespace id3

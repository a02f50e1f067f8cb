#include "render/picture/page.hpp"

#include <algorithm>

#include "render/picture/row_layouts.hpp"

namespace id3 {
namespace {

constexpr int page_margin = 12;
constexpr int gap_below_header = 8;
constexpr int narrowest_header = 440;
constexpr int widest_header = 1400;  // so that a very wide tree's legend is still in view

}  // namespace

std::vector<Placement> sized_places(std::span<const CardText> texts) {
    std::vector<Placement> places;
    places.reserve(texts.size());
    for (const CardText& text : texts)
        places.push_back({.card = {.size = card_size(text)}, .label = {.size = label_size(text)}});
    return places;
}

TreeLayout lay_out(const Picture& picture, std::vector<Placement> places, const PageDesign& design) {
    for (std::size_t i = 0; i < places.size(); ++i)
        places[i].thickness = thickness_of(picture.cards[i].share, design.spacing.trunk);
    switch (design.form) {
        case PageForm::downwards: return lay_out_downwards(picture.cards, std::move(places), design.spacing);
        case PageForm::rightwards:
            return lay_out_rightwards(picture.cards, std::move(places), design.spacing);
        case PageForm::indented:
            return lay_out_indented(picture.cards, std::move(places), design.spacing.trunk);
        case PageForm::ladder: break;
    }
    return lay_out_ladder(std::move(places));
}

Size page_size(Size header, Size tree) {
    return {std::max(header.width, tree.width) + 2 * page_margin,
            header.height + gap_below_header + tree.height + 2 * page_margin};
}

Page page_of(const Picture& picture, const PageDesign& design) {
    Page page{.header_corner = {page_margin, page_margin}, .texts = set_texts(picture, design.wrapping)};
    page.tree = lay_out(picture, sized_places(page.texts), design);
    const Size tree = page.tree.size;
    // Beside a tall tree a slide has room to spare, which saves the header a line.
    const int room = std::max(tree.width, std::min(tree.height, widest_header) * 16 / 9);
    page.header = header_of(picture, std::clamp(room, narrowest_header, widest_header));
    page.size = page_size(page.header.size, tree);
    page.tree_corner = {(page.size.width - tree.width) / 2, page.size.height - page_margin - tree.height};
    return page;
}

}  // namespace id3

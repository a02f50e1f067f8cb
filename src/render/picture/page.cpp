#include "render/picture/page.hpp"

#include <algorithm>

#include "render/picture/layout.hpp"

namespace id3 {
namespace {

constexpr int swatch = 13;
constexpr int swatch_gap = 5;
constexpr int legend_gap = 10;
constexpr int gap_after_heading = 24;
constexpr int pixels_per_column = 7;
constexpr std::size_t heading_columns = 48;

// Returns the room that they take.
Box add_text(PageHeader& header, Point corner, const Lines& lines, Font font, std::string_view colour) {
    const Box box{corner, {text_width(lines, font), text_height(lines, font)}};
    for (const std::string& line : lines) {
        header.words.push_back({{corner.x, corner.y + font.size}, line, {font, colour, "start"}});
        corner.y += font.line_height();
    }
    header.size = {std::max(header.size.width, box.right()), std::max(header.size.height, box.bottom())};
    return box;
}

// In rows of equal columns: beside the heading if one row will do, and otherwise below it.
void add_legend(PageHeader& header, const Picture& picture, int room) {
    std::vector<Lines> names;
    int pitch = 0;
    for (const LegendEntry& entry : picture.legend) {
        const Lines& name = names.emplace_back(wrapped(entry.name));
        pitch = std::max(pitch, swatch + swatch_gap + text_width(name, label_font) + legend_gap);
    }
    const Lines title = wrapped(picture.legend_title, heading_columns);
    const int indent = title.empty() ? 0 : text_width(title, label_font) + swatch_gap;
    Point next{header.size.width + gap_after_heading, heading_font.size - label_font.size};
    if (next.x + indent + pitch * std::ssize(names) - legend_gap > room) next = {0, header.size.height + 2};
    if (!title.empty()) add_text(header, next, title, label_font, palette::faint_ink);
    next.x += indent;
    for (const Lines& name : names) {
        if (next.x > indent && next.x + pitch - legend_gap > room) next = {indent, header.size.height + 2};
        header.swatches.push_back({{next.x, next.y + 1}, {swatch, swatch}});
        add_text(header, {next.x + swatch + swatch_gap, next.y}, name, label_font, palette::ink);
        next.x += pitch;
    }
}

constexpr int page_margin = 12;
constexpr int gap_below_header = 8;
constexpr int narrowest_header = 440;
constexpr int widest_header = 1400;  // so that a very wide tree's legend is still in view

constexpr Size slide{1280, 720};

// Sizes of text on the slide, in pixels.
constexpr double hopeless_text = 8;  // no design is worth crowding for less
constexpr double legible_text = 11;
constexpr double ample_text = 15;  // larger is no better

// More fit no slide in any design, and are read by scrolling.
constexpr std::size_t most_cards_on_a_slide = 100;

// A design's text counts for its size times the appeal of each of its choices.
template <typename Value>
struct Appealing {
    Value value;
    double appeal = 1;
};

using Columns = Appealing<std::size_t>;
using Shapes = std::vector<Appealing<CardShape>>;

struct FormChoices {
    Appealing<PageForm> form;
    Shapes questions;
    Shapes answers;
    std::vector<Columns> card_columns;
    std::vector<Columns> label_columns;
    std::vector<Appealing<Spacing>> spacings{{}};
};

FormChoices ladder_choices() {
    return {.form = {PageForm::ladder},
            .questions = {{CardShape::flat}},
            .answers = {{CardShape::usual}, {CardShape::flat, 0.97}},
            .card_columns = {{60}, {80}, {100}, {115}, {130}, {45}},
            .label_columns = {{28}}};
}

FormChoices downward_choices(const Picture& picture) {
    FormChoices choices{
        .form = {PageForm::downwards},
        .questions = {{CardShape::usual}, {CardShape::tall, 0.98}, {CardShape::compact, 0.87}},
        .answers = {{CardShape::usual}, {CardShape::tall, 0.98}},
        .card_columns = {{30}, {18, 0.97}},
        .label_columns = {{28}, {20, 0.99}, {44, 0.99}, {12, 0.96}, {70, 0.97}},
        .spacings = {{{.bend_room = 48, .subtree_gap = 14}},
                     {{.bend_room = 34, .subtree_gap = 9}, 0.97},
                     {{.bend_room = 23, .subtree_gap = 6, .trunk = 24}, 0.92},
                     {{.bend_room = 13, .subtree_gap = 5, .trunk = 18}, 0.83},
                     {{.bend_room = 9, .subtree_gap = 4, .trunk = 14}, 0.76}}};
    for (auto ragged : std::vector(choices.spacings)) {
        ragged.value.lines_up_levels = false;
        ragged.appeal *= 0.9;
        choices.spacings.push_back(ragged);
    }
    if (std::ranges::any_of(picture.cards, [](const Card& card) { return !card.formula.empty(); }))
        choices.card_columns = {{44}, {56}, {70}, {90}, {120}, {32, 0.95}, {22, 0.93}};
    return choices;
}

FormChoices rightward_choices(const Picture& picture) {
    FormChoices choices = downward_choices(picture);
    choices.form = {PageForm::rightwards, 0.95};
    choices.answers.push_back({CardShape::flat, 0.95});
    return choices;
}

FormChoices indented_choices() {
    return {.form = {PageForm::indented, 0.55},
            .questions = {{CardShape::flat}},
            .answers = {{CardShape::flat}},
            .card_columns = {{60}, {120}},
            .label_columns = {{90}, {130}, {60}, {40}},
            .spacings = {{{.trunk = 17}}}};
}

// Every way to take one of each.
std::vector<Appealing<Wrapping>> wrappings_of(const FormChoices& choices) {
    std::vector<Appealing<Wrapping>> wrappings;
    for (const auto& question : choices.questions) {
        for (const auto& answer : choices.answers) {
            for (const Columns& card : choices.card_columns) {
                for (const Columns& label : choices.label_columns) {
                    wrappings.push_back({{question.value, answer.value, card.value, label.value,
                                          choices.form.value == PageForm::indented},
                                         question.appeal * answer.appeal * card.appeal * label.appeal});
                }
            }
        }
    }
    return wrappings;
}

// An indented tree hides its shape, and so must gain half a pixel.
double legibility(double text, PageForm form) {
    return std::clamp(form == PageForm::indented ? text - 0.5 : text, hopeless_text, legible_text);
}

// The header is no wider than `room`, unless a single name is.
PageHeader header_of(const Picture& picture, int room) {
    PageHeader header;
    add_text(header, {}, wrapped(picture.target, heading_columns), heading_font, palette::ink);
    add_legend(header, picture, room);
    add_text(header, {0, header.size.height + 1},
             picture.caption_lines(static_cast<std::size_t>(room / pixels_per_column)), label_font,
             palette::faint_ink);
    return header;
}

std::vector<Placement> sized_places(std::span<const CardText> texts) {
    std::vector<Placement> places;
    places.reserve(texts.size());
    for (const CardText& text : texts)
        places.push_back({.card = {.size = card_size(text)}, .label = {.size = label_size(text)}});
    return places;
}

Size page_size(Size header, Size tree) {
    return {std::max(header.width, tree.width) + 2 * page_margin,
            header.height + gap_below_header + tree.height + 2 * page_margin};
}

class DesignSearch {
public:
    explicit DesignSearch(const Picture& picture)
        : picture_(picture), header_height_(header_of(picture, slide.width).size.height) {}

    void try_form(const FormChoices& choices) {
        for (const auto& wrapping : wrappings_of(choices))
            try_spacings({choices.form.value, wrapping.value}, choices.form.appeal * wrapping.appeal,
                         choices.spacings);
    }

    [[nodiscard]] const PageDesign& best() const { return best_; }

private:
    void try_spacings(PageDesign design, double appeal, std::span<const Appealing<Spacing>> spacings) {
        // It could not win even with ample text.
        if (std::pair{legible_text, ample_text * appeal} <= best_merit_) return;
        const std::vector<Placement> places = sized_places(set_texts(picture_, design.wrapping));
        for (const auto& spacing : spacings) {
            design.spacing = spacing.value;
            const Size page = page_size({0, header_height_}, lay_out(picture_, places, design).size);
            const double text = label_font.size * std::min(static_cast<double>(slide.width) / page.width,
                                                           static_cast<double>(slide.height) / page.height);
            const std::pair merit{legibility(text, design.form),
                                  std::min(text, ample_text) * appeal * spacing.appeal};
            if (merit <= best_merit_) continue;
            best_merit_ = merit;
            best_ = design;
        }
    }

    const Picture& picture_;
    int header_height_;
    PageDesign best_;
    // Its legibility, which outweighs any appeal, and then what its text counts for.
    std::pair<double, double> best_merit_{};
};

}  // namespace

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

PageDesign design_for_slide(const Picture& picture) {
    if (picture.cards.size() > most_cards_on_a_slide) {
        return picture.is_rule_list
                   ? PageDesign{PageForm::ladder, {.questions = CardShape::flat, .card_columns = 80}}
                   : PageDesign{PageForm::rightwards};
    }
    DesignSearch search(picture);
    if (picture.is_rule_list) {
        search.try_form(ladder_choices());
    } else {
        search.try_form(downward_choices(picture));
        search.try_form(rightward_choices(picture));
        search.try_form(indented_choices());
    }
    return search.best();
}

}  // namespace id3

#include "render/picture/svg.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "render/picture/palette.hpp"
#include "render/picture/tree_layout.hpp"

namespace id3 {
namespace {

constexpr int margin = 20;
constexpr int swatch = 14;
constexpr int swatch_gap = 6;
constexpr int legend_gap = 14;
constexpr int narrowest_legend = 360;
constexpr int widest_legend = 1100;  // so that a very wide tree's legend is still in view

struct Legend {
    struct Entry {
        Point corner;
        Lines name;
        Paint paint;
    };

    std::vector<Entry> entries{};
    Size size{};
};

// In rows of equal columns.
Legend legend_of(std::span<const LegendEntry> entries, int width) {
    Legend legend;
    int column_width = 0;
    for (const auto& [paint, name] : entries) {
        legend.entries.push_back({{}, wrapped(name), paint});
        column_width =
            std::max(column_width, swatch + swatch_gap + text_width(legend.entries.back().name, label_font));
    }
    Point next;
    for (Legend::Entry& entry : legend.entries) {
        if (next.x > 0 && next.x + column_width > width) next = {0, legend.size.height + swatch_gap};
        entry.corner = next;
        legend.size = {std::max(legend.size.width, next.x + column_width),
                       std::max(legend.size.height, next.y + text_height(entry.name, label_font))};
        next.x += column_width + legend_gap;
    }
    return legend;
}

std::string_view marks_of(palette::Texture texture) {
    switch (texture) {
        case palette::Texture::stripes: return R"(<path d="M-1 1l2-2M0 4l4-4M3 5l2-2" stroke="#fff"/>)";
        case palette::Texture::dots: return R"(<circle cx="2" cy="2" r="1"/>)";
        case palette::Texture::grid: return R"(<path d="M0 .5h4M.5 0v4" stroke="#fff" stroke-width=".7"/>)";
        case palette::Texture::plain: break;
    }
    return {};
}

std::string pattern_name(const Paint& paint) {
    return fmt::format("texture{}-{}", static_cast<int>(paint.texture), paint.colour.substr(1));
}

void write_patterns(Output& out, std::span<const LegendEntry> entries) {
    std::set<std::string> written;
    for (const auto& [paint, name] : entries) {
        const std::string_view marks = marks_of(paint.texture);
        if (marks.empty() || !written.insert(pattern_name(paint)).second) continue;
        out.print(R"(<pattern id="{}" width="4" height="4" patternUnits="userSpaceOnUse">)"
                  R"(<path d="M0 0h4v4H0z" fill="{}"/>{}</pattern>)"
                  "\n",
                  pattern_name(paint), paint.colour, marks);
    }
}

std::string fill_of(const Paint& paint) {
    const bool plain = paint.texture == palette::Texture::plain;
    return fmt::format(R"(fill="{}")", plain ? paint.colour : fmt::format("url(#{})", pattern_name(paint)));
}

void write_rect(Output& out, const Box& box, std::string_view attributes) {
    out.print(R"(<rect x="{}" y="{}" width="{}" height="{}" {}/>)"
              "\n",
              box.corner.x, box.corner.y, box.size.width, box.size.height, attributes);
}

// Returns the y below the last line.
int write_lines(Output& out, Point top, const Lines& lines, const TextStyle& style) {
    for (const std::string& line : lines) {
        write_svg_text(out, {top.x, top.y + style.font.size}, line, style);
        top.y += style.font.line_height();
    }
    return top.y;
}

void write_legend(Output& out, const Legend& legend) {
    for (const auto& [corner, name, paint] : legend.entries) {
        write_rect(out, {{corner.x, corner.y + 1}, {swatch, swatch}}, R"(rx="3" )" + fill_of(paint));
        write_lines(out, {corner.x + swatch + swatch_gap, corner.y}, name,
                    {label_font, palette::ink, "start"});
    }
}

void write_edge(Output& out, const Card& card, const Placement& place) {
    std::string points;
    for (const Point& point : place.edge)
        points += fmt::format("{}{},{}", points.empty() ? "" : " ", point.x, point.y);
    out.print(R"(<polyline points="{}" fill="none" stroke="{}" stroke-width="1.5" stroke-linejoin="round"/>)"
              "\n",
              points, palette::line);
    const Box& box = place.label;
    write_rect(out, box, fmt::format(R"(class="label" fill="{}")", palette::paper));
    write_lines(out, {box.corner.x + box.size.width / 2, box.corner.y + label_padding}, card.edge,
                {label_font, palette::ink});
}

void write_card(Output& out, const Card& card, const Box& box) {
    write_rect(out, box,
               fmt::format(R"(class="card" rx="6" fill="{}" stroke="{}" stroke-width="1.5"{})", card.fill,
                           card.border, card.kind == CardKind::folded ? R"( stroke-dasharray="5 3")" : ""));
    const int middle = box.corner.x + box.size.width / 2;
    const int bar_top = bar_gap + write_lines(out, {middle, box.corner.y + card_padding}, card.title,
                                              {title_font, palette::ink});
    for (const BarSegment& segment : share_bar(card.bar, box.size.width - 2 * card_padding)) {
        write_rect(out, {{box.corner.x + card_padding + segment.start, bar_top}, {segment.width, bar_height}},
                   fill_of(segment.paint));
    }
    write_lines(out, {middle, bar_top + bar_height + bar_gap}, card.details,
                {detail_font, palette::faint_ink});
}

void write_moved(Output& out, Point origin, const std::function<void()>& write_content) {
    out.print("<g transform=\"translate({} {})\">\n", origin.x, origin.y);
    write_content();
    out.write("</g>\n");
}

}  // namespace

void write_svg(Output& out, const Picture& picture) {
    const Lines title = wrapped(picture.target);
    const TreeLayout layout = lay_out(picture);
    const Legend legend =
        legend_of(picture.legend, std::clamp(layout.size.width, narrowest_legend, widest_legend));

    const int width = std::max({layout.size.width, legend.size.width, text_width(title, heading_font),
                                text_width(picture.captions(), label_font)});
    const int subtitle_top = margin + text_height(title, heading_font);
    const int legend_top = subtitle_top + text_height(picture.captions(), label_font) + swatch_gap;
    const int tree_top = legend_top + legend.size.height + margin;

    begin_svg(out, {width + 2 * margin, tree_top + layout.size.height + margin},
              (picture.is_ladder ? "Rule list for " : "Decision tree for ") + picture.target);
    write_patterns(out, picture.legend);
    write_lines(out, {margin, margin}, title, {heading_font, palette::ink, "start"});
    write_lines(out, {margin, subtitle_top}, picture.captions(), {label_font, palette::faint_ink, "start"});
    write_moved(out, {margin, legend_top}, [&] { write_legend(out, legend); });
    write_moved(out, {margin + (width - layout.size.width) / 2, tree_top}, [&] {
        for (std::size_t i = 0; i < picture.cards.size(); ++i) {
            if (i > 0) write_edge(out, picture.cards[i], layout.places[i]);
            write_card(out, picture.cards[i], layout.places[i].card);
        }
    });
    end_svg(out);
}

}  // namespace id3

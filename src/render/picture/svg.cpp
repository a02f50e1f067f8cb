#include "render/picture/svg.hpp"

#include <fmt/format.h>

#include <set>

#include "render/picture/page.hpp"
#include "render/picture/palette.hpp"

namespace id3 {
namespace {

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
    for (const LegendEntry& entry : entries) {
        const Paint& paint = entry.paint;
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

void write_words(Output& out, std::span<const PlacedWords> lines) {
    for (const PlacedWords& line : lines) write_svg_text(out, line.baseline, line.text, line.style);
}

void write_header(Output& out, const PageHeader& header, std::span<const LegendEntry> legend) {
    for (std::size_t i = 0; i < legend.size(); ++i) {
        write_rect(out, header.swatches[i],
                   fmt::format(R"(rx="3" {} stroke="{}")", fill_of(legend[i].paint), legend[i].border));
    }
    write_words(out, header.words);
}

void write_branch(Output& out, const Card& card, const Placement& place) {
    const BranchPath& branch = place.branch;
    const auto spelled = [](Point point) { return fmt::format("{} {}", point.x, point.y); };
    const auto& [start, first_pull, second_pull, end] = branch.bend;
    out.print(R"(<path class="branch" d="M{}L{}C{} {} {}L{}" stroke="{}" stroke-width="{:.1f}"/>)"
              "\n",
              spelled(branch.from), spelled(start), spelled(first_pull), spelled(second_pull), spelled(end),
              spelled(branch.to), card.branch_colour(), place.thickness);
}

void write_label(Output& out, const Card& card, const CardText& text, const Box& box) {
    if (text.label.empty()) return;
    write_rect(
        out, box,
        fmt::format(R"(class="label" rx="7" fill="{}" stroke="{}")", palette::paper, card.branch_colour()));
    write_words(out, place_label(text, box));
}

void write_card(Output& out, const Card& card, const CardText& text, const Box& box) {
    const Colouring colouring = card.own_colouring();
    write_rect(
        out, box,
        fmt::format(R"(class="card" rx="5" fill="{}" stroke="{}" stroke-width="1.2"{})", colouring.pale,
                    colouring.strong, card.kind == CardKind::folded ? R"( stroke-dasharray="5 3")" : ""));
    const CardFace face = place_face(text, box);
    for (const BarSegment& segment : share_bar(card.bar, face.bar.size.width)) {
        write_rect(
            out,
            {{face.bar.corner.x + segment.start, face.bar.corner.y}, {segment.width, face.bar.size.height}},
            fill_of(segment.paint));
    }
    write_words(out, face.words);
}

void write_moved(Output& out, Point origin, const std::function<void()>& write_content) {
    out.print("<g transform=\"translate({} {})\">\n", origin.x, origin.y);
    write_content();
    out.write("</g>\n");
}

}  // namespace

void write_svg(Output& out, const Picture& picture, const Page& page) {
    begin_svg(out, page.size,
              (picture.is_rule_list ? "Rule list for " : "Decision tree for ") + picture.target);
    write_patterns(out, picture.legend);
    write_moved(out, page.header_corner, [&] { write_header(out, page.header, picture.legend); });
    write_moved(out, page.tree_corner, [&] {
        const std::vector<Placement>& places = page.tree.places;
        out.write("<g fill=\"none\" stroke-linejoin=\"round\">\n");
        for (std::size_t i = 1; i < places.size(); ++i) write_branch(out, picture.cards[i], places[i]);
        out.write("</g>\n");
        for (std::size_t i = 0; i < places.size(); ++i) {
            write_label(out, picture.cards[i], page.texts[i], places[i].label);
            write_card(out, picture.cards[i], page.texts[i], places[i].card);
        }
    });
    end_svg(out);
}

void write_svg(Output& out, const Picture& picture) {
    write_svg(out, picture, page_of(picture, design_for_slide(picture)));
}

}  // namespace id3

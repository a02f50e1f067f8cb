#include "render/picture/dot.hpp"

#include "render/picture/palette.hpp"
#include "text/escapes.hpp"

namespace id3 {
namespace {

constexpr int bar_width = 80;
constexpr std::size_t legend_columns = 6;
constexpr std::size_t caption_columns = 56;
constexpr double points_per_pixel = 0.75;
constexpr std::string_view open_table = R"(<table border="0" cellspacing="0" cellpadding="2">)";

// For an HTML-like label, in which Graphviz still expands \N and its kin.
std::string markup(const Lines& lines, Font font, std::string_view colour = palette::ink) {
    std::string text;
    for (const std::string& line : lines) {
        if (!text.empty()) text += "<br/>";
        for (const char letter : xml_escaped(line)) {
            // Graphviz loses a line of nothing but ], and then refuses the label.
            letter == ']' ? text.append("&#93;") : text.append(letter == '\\' ? 2 : 1, letter);
        }
    }
    if (text.empty()) return text;  // Graphviz refuses an empty element
    if (font.bold) text = fmt::format("<b>{}</b>", text);
    return fmt::format(R"(<font point-size="{}" color="{}">{}</font>)", font.size, colour, text);
}

std::string colour_cell(const Paint& paint, int width, int height) {
    return fmt::format(R"(<td bgcolor="{}" width="{}" height="{}" fixedsize="true" cellpadding="0"></td>)",
                       paint.colour, width, height);
}

std::string table_row(std::string_view content) {
    return fmt::format("<tr><td>{}</td></tr>", content);
}

std::string legend(const Picture& picture) {
    const std::vector<LegendEntry>& entries = picture.legend;
    std::string cells;
    if (entries.empty()) return cells;
    if (!picture.legend_title.empty())
        cells =
            fmt::format("<td>{}</td>", markup(wrapped(picture.legend_title), label_font, palette::faint_ink));
    for (std::size_t i = 0; i < entries.size(); ++i) {
        if (i > 0 && i % legend_columns == 0) cells += "</tr>\n    <tr>";
        cells += fmt::format(R"({}<td align="left">{}</td>)", colour_cell(entries[i].paint, 12, 12),
                             markup(wrapped(entries[i].name), label_font));
    }
    return fmt::format("{}<tr>{}</tr></table>", open_table, cells);
}

std::string bar(std::span<const BarPart> parts) {
    std::string cells;
    for (const BarSegment& segment : share_bar(parts, bar_width))
        cells += colour_cell(segment.paint, segment.width, bar_height);
    // Fixed in size, or Graphviz would spread the cells over the card's width.
    return fmt::format(
        R"(<table border="0" cellspacing="0" fixedsize="true" width="{}" height="{}"><tr>{}</tr></table>)",
        bar_width, bar_height, cells);
}

// Graphviz sets a label against the middle line of its edge, so the padding keeps it off a thick one.
std::string edge_attributes(const Card& child, const CardText& text) {
    const double points = thickness_of(child.share, full_trunk) * points_per_pixel;
    return fmt::format(
        R"(label=<<table border="0" cellspacing="0" cellpadding="{}">{}</table>>, penwidth={:.1f}, color="{}")",
        2 + static_cast<int>(points * 0.6), table_row(markup(text.label, label_font)), points,
        child.branch_colour());
}

void write_card(Output& out, const Card& card, const CardText& text) {
    out.print("  n{} [", card.node);
    if (card.kind != CardKind::question)
        out.print(R"(color="{}", fillcolor="{}", )", card.colouring.strong, card.colouring.pale);
    if (card.kind == CardKind::folded) out.write(R"(style="rounded,filled,dashed", )");
    std::string heading = markup(text.title, text.font_of_title);
    if (!text.rules.empty()) heading = markup({text.rules + " "}, label_font) + heading;
    out.print("label=<{}\n    {}\n", open_table, table_row(heading));
    if (!text.formula.empty()) out.print("    {}\n", table_row(markup(text.formula, label_font)));
    out.print("    {}\n    {}</table>>];\n", table_row(markup(text.facts, label_font, text.colour_of_facts)),
              table_row(bar(card.bar)));
}

}  // namespace

void write_dot(Output& out, const Picture& picture) {
    const Lines title = wrapped(picture.target);
    out.print(R"(digraph tree {{
  graph [fontname="Helvetica", bgcolor="{0}", ordering=out, pad=0.2, outputorder=edgesfirst, labelloc=t];
  node [fontname="Helvetica", shape=box, style="rounded,filled", color="{1}", fillcolor="{0}", margin=0.06];
  edge [fontname="Helvetica", color="{1}", arrowhead=none];
)",
              palette::paper, palette::line);
    out.print("  label=<{}\n    {}\n    {}\n    {}</table>>;\n", open_table,
              table_row(markup(title, heading_font)),
              table_row(markup(picture.caption_lines(caption_columns), label_font, palette::faint_ink)),
              table_row(legend(picture)));
    const std::vector<CardText> texts = set_texts(picture, dot_wrapping);
    for (std::size_t i = 0; i < texts.size(); ++i) {
        const Card& card = picture.cards[i];
        write_card(out, card, texts[i]);
        for (const std::size_t position : card.children) {
            const bool is_rail = picture.is_rule_list && position == card.children.back();
            out.print("  n{} -> n{} [{}{}];\n", card.node, picture.cards[position].node,
                      edge_attributes(picture.cards[position], texts[position]),
                      is_rail ? ", weight=100" : "");
        }
        if (picture.is_rule_list && !card.children.empty())
            out.print("  {{ rank=same; n{}; n{}; }}\n", card.node, picture.cards[card.children.front()].node);
    }
    out.write("}\n");
}

}  // namespace id3

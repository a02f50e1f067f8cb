#include "render/document/html.hpp"

#include <fmt/ranges.h>

#include <array>

#include "render/document/html_form.hpp"
#include "render/document/html_outline.hpp"
#include "render/document/html_table.hpp"
#include "text/xml.hpp"

namespace id3::doc {
namespace {

// The files of assets/, as cmake/Embed.cmake joins them.
constexpr std::string_view page_style =
#include "page_style.inc"
    ;
constexpr std::string_view page_script =
#include "page_script.inc"
    ;

// The policy has the browser itself refuse any request, and the empty icon keeps it from asking for one.
constexpr std::string_view page_head = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
 content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:; form-action 'none'">
<link rel="icon" href="data:,">
)";

// In the order of Tone.
constexpr std::array<std::string_view, 6> tone_classes{"plain", "lead", "aside", "fair", "caution", "code"};

struct HtmlPrinter {
    Output& out;

    void operator()(const Heading& heading) {
        if (heading.section.empty()) return out.print("<h1>{}</h1>\n", html_text(heading.text));
        out.print("</section>\n<section id=\"{}\">\n<h2>{}</h2>\n", heading.section, html_text(heading.text));
    }

    void operator()(const Paragraph& paragraph) {
        std::vector<std::string> lines;
        for (const std::string_view line : lines_of(paragraph.text)) lines.push_back(html_text(line));
        out.print("<p class=\"{}\">{}</p>\n", tone_classes.at(static_cast<std::size_t>(paragraph.tone)),
                  fmt::join(lines, "\n"));
    }

    void operator()(const Table& table) { write_html_table(out, table); }
    void operator()(const Outline& outline) {
        (*this)(Paragraph{"Each bar is a line's share of the training rows. Choose a rule to light its path.",
                          Tone::aside});
        write_html_outline(out, outline);
        if (!outline.footnote.empty()) (*this)(Paragraph{outline.footnote, Tone::aside});
    }

    void operator()(const Chart& chart) {
        out.print("<figure class=\"chart\">\n<figcaption>{}</figcaption>\n", html_text(chart.title));
        write_inline_chart(out, chart);
        out.print("<p class=\"aside\">{}</p>\n</figure>\n", html_text(chart.caption));
    }

    void operator()(const Form& form) {
        (*this)(form.heading);
        (*this)(Paragraph{form.help, Tone::aside});
        write_html_form(out, form);
    }
};

void write_links_to_sections(Output& out, const Document& document) {
    out.write("<nav aria-label=\"Sections\">\n");
    for (const Block& block : document) {
        const auto* form = std::get_if<Form>(&block);
        const auto* heading = form != nullptr ? &form->heading : std::get_if<Heading>(&block);
        if (heading != nullptr && !heading->section.empty())
            out.print("<a href=\"#{}\">{}</a>\n", heading->section, html_text(heading->text));
    }
    out.write("</nav>\n");
}

}  // namespace

void write_html(Output& out, const Document& document) {
    out.print("{}<title>{}</title>\n<style>\n{}</style>\n</head>\n<body>\n", page_head,
              xml_escaped(std::get<Heading>(document.front()).text), page_style);
    write_links_to_sections(out, document);
    out.write("<main>\n<section id=\"summary\">\n");
    HtmlPrinter printer{out};
    for (const Block& block : document) std::visit(printer, block);
    out.print("</section>\n</main>\n<script type=\"module\">\n{}</script>\n</body>\n</html>\n", page_script);
}

}  // namespace id3::doc

#include "render/document/html.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <span>

#include "text/escapes.hpp"
#include "text/number.hpp"

namespace id3::doc {
namespace {

// A longer table scrolls under its headings, and a wider one takes the page's whole width.
constexpr std::size_t most_rows_in_view = 32;
constexpr std::size_t most_columns_in_a_card = 7;

constexpr std::size_t conditions_column = 1;

// In the order of Look.
constexpr std::array<std::string_view, 6> look_classes{"plain", "plain", "tiles", "rules", "bars", "matrix"};

class HtmlTable {
public:
    HtmlTable(Output& out, const Table& table) : out_(out), table_(table), columns_(table.columns()) {}

    void write() {
        const bool is_folded = table_.look == Look::folded;
        const std::string_view frame = is_folded ? "details" : "figure";
        out_.print("<{} class=\"{}{}{}{}\">\n", frame, look_classes.at(static_cast<std::size_t>(table_.look)),
                   table_.rows.size() > most_rows_in_view ? " long" : "",
                   columns_ > most_columns_in_a_card ? " wide" : "", is_wordy() ? " wordy" : "");
        if (!table_.caption.empty())
            out_.print("<{0}>{1}</{0}>\n", is_folded ? "summary" : "figcaption", html_text(table_.caption));
        table_.look == Look::tiles ? write_tiles() : write_grid();
        if (!table_.note.empty())
            out_.print("<p class=\"aside\">{}</p>\n", html_text(on_one_line(table_.note)));
        out_.print("</{}>\n", frame);
    }

private:
    void write_tiles() {
        out_.write("<dl>\n");
        for (const Row& row : table_.rows) {
            out_.print("<div><dt>{}</dt><dd class=\"figure\">{}</dd><dd>{}</dd></div>\n",
                       html_text(row.cells.at(0).text), html_text(row.cells.at(1).text),
                       html_text(row.cells.at(2).text));
        }
        out_.write("</dl>\n");
    }

    void write_grid() {
        out_.write("<div class=\"scroll\"><table>\n<thead><tr>");
        for (std::size_t i = 0; i < columns_; ++i) {
            out_.print("<th scope=\"col\"{}><span>{}</span></th>", classes_of(i),
                       i < table_.headings.size() ? html_text(table_.headings[i]) : "");
        }
        out_.write("</tr></thead>\n<tbody>\n");
        for (const Row& row : table_.rows) {
            row.node ? out_.print("<tr data-node=\"{}\">", *row.node) : out_.write("<tr>");
            for (std::size_t i = 0; i < columns_; ++i) write_cell(row, i);
            out_.write("</tr>\n");
        }
        out_.write("</tbody></table></div>\n");
    }

    void write_cell(const Row& row, std::size_t column) {
        if (column >= row.cells.size()) return out_.write("<td></td>");
        const Cell& cell = row.cells[column];
        const bool is_rule = table_.look == Look::rules;
        out_.print("{}{}", column == 0 ? "<th scope=\"row\"" : "<td", classes_of(column));
        if (is_rule && cell.value) out_.print(" data-value=\"{}\"", format_number(*cell.value));
        // A phone shows each rule as a card, in which a figure needs its own heading.
        if (is_rule && column > conditions_column)
            out_.print(" data-heading=\"{}\"", xml_escaped(table_.headings[column]));
        if (cell.bar && table_.look == Look::matrix) out_.print(" style=\"--share:{:.2f}\"", *cell.bar);
        out_.write(">");
        if (is_rule && column == 0 && row.node) {
            out_.print("<a href=\"#node-{}\">{}</a>", row.node.value(), html_text(cell.text));
        } else if (is_rule && column == conditions_column) {
            write_conditions(cell.text);
        } else {
            write_content(cell);
        }
        out_.write(column == 0 ? "</th>" : "</td>");
    }

    void write_conditions(std::string_view text) {
        for (const std::string_view line : lines_of(text)) {
            const std::size_t keyword =
                std::min(line.find(' ', line.starts_with("ELSE ") ? 5 : 0), line.size());
            out_.print("<span><small>{}</small>{}</span> ", html_text(line.substr(0, keyword)),
                       html_text(line.substr(keyword)));
        }
    }

    void write_content(const Cell& cell) {
        const std::string colour = cell.colour.empty() ? "" : "--colour:" + cell.colour;
        if (!cell.bar && !colour.empty()) out_.print(R"(<i class="swatch" style="{}"></i>)", colour);
        const std::vector<std::string_view> lines = lines_of(cell.text);
        for (const std::string_view line : lines)
            lines.size() == 1 ? out_.write(html_text(line)) : out_.print("<span>{}</span> ", html_text(line));
        if (cell.bar && table_.look != Look::matrix)
            out_.print(R"(<i class="bar" style="--share:{:.3f};{}"></i>)", *cell.bar, colour);
    }

    // Rules whose answers run over several lines, or a matrix whose headings are longer than its counts.
    [[nodiscard]] bool is_wordy() const {
        constexpr std::size_t longest_count = 4;
        if (table_.look == Look::matrix)
            return std::ranges::any_of(std::span(table_.headings).subspan(1), [](const std::string& heading) {
                return heading.size() > longest_count;
            });
        return table_.look == Look::rules && std::ranges::any_of(table_.rows, [](const Row& row) {
                   return lines_of(row.cells.at(conditions_column + 1).text).size() > 1;
               });
    }

    [[nodiscard]] std::string_view classes_of(std::size_t column) const {
        if (column + table_.set_apart >= columns_) return R"( class="number apart")";
        return table_.is_to_the_right(column) ? R"( class="number")" : "";
    }

    Output& out_;
    const Table& table_;
    std::size_t columns_;
};

void write_html_table(Output& out, const Table& table) {
    HtmlTable(out, table).write();
}

constexpr std::size_t most_lines_unfolded = 48;
constexpr std::size_t most_levels_indented = 8;

// The deepest level that is in view at first.
std::size_t depth_in_view(const Outline& outline) {
    std::map<std::size_t, std::size_t> lines_by_depth;
    for (const Outline::Line& line : outline.lines) ++lines_by_depth[line.depth];
    std::size_t lines = 0;
    for (const auto& [depth, count] : lines_by_depth) {
        lines += count;
        if (lines > most_lines_unfolded && depth > 1) return depth - 1;
    }
    return lines_by_depth.size();
}

// Stripes with hard edges. A slice too thin to see is left out.
std::string gradient_of(std::span<const Outline::Slice> slices) {
    std::string stops;
    double so_far = 0;
    for (const auto& [colour, share] : slices) {
        const long start = std::lround(100 * so_far);
        const long end = std::lround(100 * (so_far += share));
        if (end - start == 100) return colour;
        if (end > start) stops += fmt::format(",{} 0 {}%", colour, end);
    }
    return fmt::format("linear-gradient(90deg{})", stops);
}

void write_line_content(Output& out, const Outline::Line& line) {
    out.print(R"(<span class="test">{}</span> <span class="answer">{})", html_text(line.test),
              html_text(line.answer));
    if (!line.rule.empty()) out.print(" <small>{}</small>", html_text(line.rule));
    out.print(R"(</span> <span class="rows">{}</span><span class="track">)"
              R"(<i style="left:{:.1f}%;width:{:.1f}%;background:{}"></i></span>)",
              html_text(line.rows), 100 * line.start, 100 * line.length, gradient_of(line.slices));
}

// The branches fold without any script.
void write_html_outline(Output& out, const Outline& outline) {
    out.write("<ul class=\"legend\">");
    for (const auto& [colour, name] : outline.legend)
        out.print(R"(<li><i class="swatch" style="--colour:{}"></i>{}</li>)", colour, html_text(name));
    out.print("</ul>\n<div class=\"outline{}{}\">\n", outline.is_ordered ? " ordered" : "",
              outline.lines.size() > most_lines_unfolded ? " long" : "");
    const std::size_t in_view = depth_in_view(outline);
    std::size_t open = 0;
    const auto close_down_to = [&](std::size_t depth) {
        for (; open > depth; --open) out.write("</details>\n");
    };
    for (const Outline::Line& line : outline.lines) {
        close_down_to(line.depth);
        if (line.rule.empty()) {
            out.print(R"(<details id="node-{}"{}{}><summary class="line">)", line.node,
                      line.depth < in_view ? " open" : "",
                      line.depth < most_levels_indented ? "" : R"( class="deep")");
            ++open;
        } else {
            out.print(R"(<div id="node-{}" class="line">)", line.node);
        }
        write_line_content(out, line);
        out.write(line.rule.empty() ? "</summary>\n" : "</div>\n");
    }
    close_down_to(0);
    out.write("</div>\n");
}

// A browser's own number field would silently drop the comma of 1,5.
constexpr std::string_view plain_number = R"(\s*([+\-]?(\d+\.?\d*|\.\d+)([eE][+\-]?\d+)?)?\s*)";

// The least date keeps a year typed as 24 from being taken as written.
void write_field(Output& out, const Form::Field& field) {
    const std::string label = xml_escaped(field.label);
    out.print(R"(<div class="field"><label for="column-{}">{}</label>)", field.column, label);
    switch (field.entry) {
        case Form::Entry::choice:
            out.print(R"(<select id="column-{}"><option value="" aria-label="missing"></option>)",
                      field.column);
            for (const auto& [code, text] : field.choices)
                out.print(R"(<option value="{}">{}</option>)", code, xml_escaped(text));
            out.write("</select>");
            break;
        case Form::Entry::number:
            out.print(R"(<input id="column-{}" type="text" pattern="{}">)", field.column, plain_number);
            break;
        case Form::Entry::date:
        case Form::Entry::date_and_time:
            out.print(R"(<input id="column-{}" type="date" min="1000-01-01" max="9999-12-31">)",
                      field.column);
    }
    if (field.entry == Form::Entry::date_and_time)
        out.print(R"(<input id="time-{}" type="time" step="any" aria-label="time of {}">)", field.column,
                  label);
    out.write("</div>\n");
}

// Only a < can end a script element early. JSON has one only inside a string, where it can be escaped.
std::string safe_in_script(std::string_view json) {
    std::string safe;
    for (const char letter : json) letter == '<' ? safe.append("\\u003c") : safe.append(1, letter);
    return safe;
}

// The form's behaviour is in assets/form.js.
void write_html_form(Output& out, const Form& form) {
    out.write(
        "<noscript><p class=\"caution\">Trying a row needs scripts, which are off.</p></noscript>\n"
        "<form id=\"row\" autocomplete=\"off\" novalidate hidden>\n"
        "<div id=\"result\" role=\"status\"></div>\n<div class=\"fields\">\n");
    for (const Form::Field& field : form.fields) write_field(out, field);
    out.print(
        "</div>\n<button type=\"reset\">Clear</button>\n</form>\n"
        "<script id=\"model\" type=\"application/json\">{}</script>\n",
        safe_in_script(form.model));
}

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

    void operator()(const Listing& listing) { (*this)(Paragraph{captured(listing.write), Tone::code}); }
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

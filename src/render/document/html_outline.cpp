#include "render/document/html_outline.hpp"

#include <cmath>
#include <map>
#include <span>

#include "text/xml.hpp"

namespace id3::doc {
namespace {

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

}  // namespace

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

}  // namespace id3::doc

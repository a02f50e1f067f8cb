#include "render/document/text_formats.hpp"

#include <cctype>

#include "text/escapes.hpp"
#include "text/number.hpp"
#include "text/output.hpp"

namespace id3::doc {
namespace {

struct TextPrinter {
    Output& out;
    bool is_set_apart = true;

    void begin_block() { out.write(std::exchange(is_set_apart, false) ? "" : "\n"); }

    void operator()(const Heading& heading) { (*this)(Paragraph{heading.text}); }

    void operator()(const Paragraph& paragraph) {
        begin_block();
        out.print("{}\n", paragraph.text);
    }

    void operator()(const Listing& listing) {
        begin_block();
        listing.write(out);
        is_set_apart = listing.ends_with_blank_line;
    }

    void operator()(const Table& table) {
        std::vector<GridRow> grid;
        if (!table.headings.empty()) grid.push_back(table.headings);
        for (const Row& row : table.rows) {
            GridRow& texts = grid.emplace_back();
            for (const Cell& cell : row.cells) texts.push_back(on_one_line(cell.text));
        }
        begin_block();
        if (!table.caption.empty()) out.print("{}:\n", table.caption);
        write_grid(out, grid, table.alignments, table.indent);
        if (!table.note.empty()) out.print("{}\n", table.note);
    }

    void operator()(const Outline& outline) {
        Table table{.alignments = "lllr", .note = outline.footnote};
        for (const Outline::Line& line : outline.lines)
            table.add({std::string(2 * line.depth, ' ') + line.test, line.rule, line.answer, line.rows});
        (*this)(table);
    }

    void operator()(const Chart& /*chart*/) {}
    void operator()(const Form& /*form*/) {}
};

bool is_letter_or_digit(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0;
}

// Spares what can start no markup, so that `bill_length <= 40` also reads well in the source.
std::string markdown_escaped(std::string_view text) {
    std::string escaped;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char letter = text[i];
        const std::string_view rest = text.substr(i + 1);
        const bool is_inside_word =
            i > 0 && is_letter_or_digit(text[i - 1]) && !rest.empty() && is_letter_or_digit(rest.front());
        if (letter == '<' && !rest.starts_with(' ') && !rest.starts_with("= ")) {
            escaped += "&lt;";
        } else if (letter == '&') {
            escaped += "&amp;";
        } else {
            const bool is_mark = std::string_view("\\`*[]|~#$").find(letter) != std::string_view::npos;
            if (is_mark || (letter == '_' && !is_inside_word)) escaped += '\\';
            escaped += letter;
        }
    }
    return on_one_line(escaped);
}

// At the start of a line, more marks count: those of quotations and of lists.
std::string markdown_line(std::string_view text) {
    std::string escaped = markdown_escaped(text);
    const std::size_t mark = escaped.find_first_not_of("0123456789");
    if (mark != std::string::npos && escaped.find_first_of(mark == 0 ? ">+-" : ".)") == mark)
        escaped.insert(mark, 1, '\\');
    return escaped;
}

struct MarkdownPrinter {
    Output& out;

    void begin_block() { out.write(std::exchange(is_first, false) ? "" : "\n"); }

    void operator()(const Heading& heading) {
        begin_block();
        out.print("{} {}\n", heading.section.empty() ? "#" : "##", markdown_escaped(heading.text));
    }

    void operator()(const Paragraph& paragraph) {
        if (paragraph.text.empty()) return;
        begin_block();
        if (paragraph.tone != Tone::code) return out.print("{}\n", markdown_line(paragraph.text));
        for (const std::string_view line : lines_of(paragraph.text)) out.print("    {}\n", line);
    }

    void operator()(const Listing& listing) { (*this)(Paragraph{captured(listing.write), Tone::code}); }

    void operator()(const Table& table) {
        const std::size_t columns = table.columns();
        const auto write_row = [&](const auto& text_of) {
            for (std::size_t i = 0; i < columns; ++i) out.print("| {} ", text_of(i));
            out.write("|\n");
        };
        (*this)(Paragraph{table.caption.empty() ? "" : table.caption + ":"});
        begin_block();
        write_row([&](std::size_t i) {
            return i < table.headings.size() ? markdown_escaped(table.headings[i]) : "";
        });
        write_row([&](std::size_t i) { return table.is_to_the_right(i) ? "---:" : "---"; });
        for (const Row& row : table.rows)
            write_row([&](std::size_t i) {
                return i < row.cells.size() ? markdown_escaped(row.cells[i].text) : "";
            });
        (*this)(Paragraph{table.note});
    }

    void operator()(const Outline& outline) {
        begin_block();
        for (const Outline::Line& line : outline.lines) {
            const std::string answer =
                line.rule.empty() ? "" : fmt::format(" → {}, {}", line.answer, line.rule);
            out.print("{:{}}- {}\n", "", 2 * line.depth,
                      markdown_line(fmt::format("{} ({}){}", line.test, line.rows, answer)));
        }
        (*this)(Paragraph{outline.footnote});
    }

    void operator()(const Chart& /*chart*/) {}
    void operator()(const Form& /*form*/) {}

    bool is_first = true;
};

std::string spreadsheet_cell(const Cell& cell) {
    if (cell.value) return format_number(*cell.value);
    return written_cell(never_a_formula(on_one_line(cell.text)), ',');
}

}  // namespace

void write_text(Output& out, const Document& document) {
    TextPrinter printer{out};
    for (const Block& block : document) std::visit(printer, block);
}

void write_markdown(Output& out, const Document& document) {
    MarkdownPrinter printer{out};
    for (const Block& block : document) std::visit(printer, block);
}

void write_csv(Output& out, const Table& table) {
    const std::size_t columns = table.columns();
    const auto write_row = [&](const auto& cells) {
        for (std::size_t i = 0; i < columns; ++i)
            out.print("{}{}", i < cells.size() ? spreadsheet_cell(cells[i]) : "",
                      i + 1 < columns ? ',' : '\n');
    };
    write_row(table.headings);
    for (const Row& row : table.rows) write_row(row.cells);
}

}  // namespace id3::doc

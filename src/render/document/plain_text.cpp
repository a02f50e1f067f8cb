#include "render/document/plain_text.hpp"

#include "text/grid.hpp"

namespace id3::doc {
namespace {

struct TextPrinter {
    Output& out;
    bool is_first = true;

    void begin_block() { out.write(std::exchange(is_first, false) ? "" : "\n"); }

    void operator()(const Heading& heading) { (*this)(Paragraph{heading.text}); }

    void operator()(const Paragraph& paragraph) {
        begin_block();
        out.print("{}\n", paragraph.text);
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

}  // namespace

void write_text(Output& out, const Document& document) {
    TextPrinter printer{out};
    for (const Block& block : document) std::visit(printer, block);
}

}  // namespace id3::doc

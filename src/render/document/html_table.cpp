#include "render/document/html_table.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "text/number.hpp"
#include "text/xml.hpp"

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
        if (is_rule && column == 0) {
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

}  // namespace

void write_html_table(Output& out, const Table& table) {
    HtmlTable(out, table).write();
}

}  // namespace id3::doc

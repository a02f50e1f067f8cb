#include "render/document/document.hpp"

#include <algorithm>
#include <iterator>

#include "text/phrase.hpp"

namespace id3::doc {

std::size_t Table::columns() const {
    std::size_t most = headings.size();
    for (const Row& row : rows) most = std::max(most, row.cells.size());
    return most;
}

bool Table::is_to_the_right(std::size_t column) const {
    return alignments[std::min(column, alignments.size() - 1)] == 'r';
}

void append(Document& document, Document more) {
    std::ranges::move(more, std::back_inserter(document));
}

void add_paragraph(Document& document, std::string text, Tone tone) {
    if (!text.empty()) document.emplace_back(Paragraph{std::move(text), tone});
}

Cell count_cell(std::size_t count) {
    return {with_commas(count), static_cast<double>(count)};
}

Cell share_cell(double share, std::string colour) {
    Cell cell(short_percent(share), share, share);
    cell.colour = std::move(colour);
    return cell;
}

std::string on_one_line(std::string_view text) {
    std::string line(text);
    std::ranges::replace(line, '\n', ' ');
    return line;
}

std::vector<std::string_view> lines_of(std::string_view text) {
    std::vector<std::string_view> lines;
    for (std::size_t start = 0; start < text.size(); start += lines.back().size() + 1)
        lines.push_back(text.substr(start, text.find('\n', start) - start));
    return lines;
}

}  // namespace id3::doc

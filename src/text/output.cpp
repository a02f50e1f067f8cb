#include "text/output.hpp"

#include <algorithm>

#include "text/unicode.hpp"

namespace id3 {

std::vector<std::string> grid_lines(const std::vector<GridRow>& rows, std::string_view alignments) {
    std::vector<std::size_t> widths;
    for (const GridRow& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], display_width(row[i]));
    }
    std::vector<std::string> lines;
    lines.reserve(rows.size());
    for (const GridRow& row : rows) {
        std::string& line = lines.emplace_back();
        for (std::size_t i = 0; i < row.size(); ++i) {
            const std::string gap(widths[i] - display_width(row[i]), ' ');
            const bool to_the_right = alignments[std::min(i, alignments.size() - 1)] == 'r';
            line.append(to_the_right ? gap + row[i] : row[i] + gap).append("  ");
        }
        line.erase(line.find_last_not_of(' ') + 1);
    }
    return lines;
}

void write_grid(Output& out, const std::vector<GridRow>& rows, std::string_view alignments,
                std::size_t indent) {
    for (const std::string& line : grid_lines(rows, alignments))
        out.print("{:{}}{}\n", "", line.empty() ? 0 : indent, line);
}

std::string padded(std::string_view text, std::size_t width) {
    return std::string(text).append(width - std::min(width, display_width(text)), ' ');
}

}  // namespace id3

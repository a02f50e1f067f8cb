#include "render/picture/typesetting.hpp"

#include <algorithm>
#include <cmath>

#include "text/unicode.hpp"

namespace id3 {
namespace {

constexpr std::size_t most_lines = 8;

// In hundredths of the font's size. A character of several bytes is charged to its first.
int advance(char letter) {
    const auto byte = static_cast<unsigned char>(letter);
    const auto is_among = [&](std::string_view letters) {
        return letters.find(letter) != std::string_view::npos;
    };
    if (byte >= 0xF0) return 130;  // emoji
    if (byte >= 0xE0) return 102;  // Chinese, Japanese, Korean and most symbols
    if (byte >= 0xC0) return 80;   // accented Latin, Greek, Cyrillic
    if (byte >= 0x80) return 0;
    if (is_among(" !'(),-./:;I[\\]fijlrt|")) return 36;
    if (is_among("%@MWmw")) return 98;
    if ((letter >= 'A' && letter <= 'Z') || is_among("#&+<=>^~")) return 78;
    return 62;
}

std::string_view first_line(std::string_view text, std::size_t columns) {
    const std::string_view fits = leading_columns(text, columns);
    if (fits.size() == text.size()) return fits;
    const std::size_t space = text.rfind(' ', fits.size());
    if (space != std::string_view::npos && space > 0) return text.substr(0, space);
    const std::size_t joint = fits.find_last_of("_-/");
    return joint == std::string_view::npos ? fits : fits.substr(0, joint + 1);
}

}  // namespace

int text_width(std::string_view text, Font font) {
    double hundredths = 0;
    for (const char letter : text) hundredths += advance(letter);
    return static_cast<int>(std::ceil(hundredths * font.size * (font.bold ? 1.08 : 1.0) / 100));
}

int text_width(std::span<const std::string> lines, Font font) {
    int widest = 0;
    for (const std::string& line : lines) widest = std::max(widest, text_width(line, font));
    return widest;
}

int text_height(std::span<const std::string> lines, Font font) {
    return static_cast<int>(lines.size()) * font.line_height();
}

Lines wrapped(std::string_view text, std::size_t columns) {
    const std::string visible = printable(text);
    std::string_view rest = visible;
    Lines lines;
    while (!rest.empty() && lines.size() < most_lines) {
        rest.remove_prefix(lines.emplace_back(first_line(rest, columns)).size());
        rest.remove_prefix(std::min(rest.find_first_not_of(' '), rest.size()));
    }
    if (!rest.empty()) lines.back() += "…";
    return lines;
}

}  // namespace id3

#include "read/formats/aligned.hpp"

#include <algorithm>

namespace id3 {
namespace {

bool is_gap(char letter) {
    return letter == ' ' || letter == '\t';
}

// Of the field that starts the text. A quote that stays open takes the rest, for the CSV reader to judge.
std::size_t field_length(std::string_view text) {
    std::size_t length = 0;
    while (length < text.size() && text[length] == '"')
        length = std::min(text.find('"', length + 1), text.size() - 1) + 1;
    while (length < text.size() && !is_gap(text[length])) ++length;
    return length;
}

}  // namespace

std::size_t append_aligned_line(std::string_view line, std::string& csv) {
    for (std::size_t fields = 0;; ++fields) {
        while (!line.empty() && is_gap(line.front())) line.remove_prefix(1);
        if (line.empty()) return fields;
        if (fields > 0) csv += ' ';
        const std::size_t length = field_length(line);
        csv += line.substr(0, length);
        line.remove_prefix(length);
    }
}

}  // namespace id3

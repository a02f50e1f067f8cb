#include "read/formats/arff_tokens.hpp"

#include <algorithm>

namespace id3 {
namespace {

bool parts_words(char letter) {
    return letter == ',' || static_cast<unsigned char>(letter) <= ' ';
}

bool is_brace(char letter) {
    return letter == '{' || letter == '}';
}

char unescaped(char letter) {
    switch (letter) {
        case 'n': return '\n';
        case 'r': return '\r';
        case 't': return '\t';
        default: return letter;
    }
}

// `line` starts with the quote. False if no other closes it.
bool take_quoted(std::string_view& line, std::string& text) {
    for (std::size_t i = 1; i < line.size(); ++i) {
        if (line[i] == line.front()) {
            line.remove_prefix(i + 1);
            return true;
        }
        text += line[i] == '\\' && i + 1 < line.size() ? unescaped(line[++i]) : line[i];
    }
    return false;
}

std::string_view take_word(std::string_view& line) {
    const auto ends_word = [](char letter) {
        return parts_words(letter) || is_brace(letter) || letter == '%';
    };
    const auto length = static_cast<std::size_t>(std::ranges::find_if(line, ends_word) - line.begin());
    const std::string_view word = line.substr(0, std::max<std::size_t>(length, 1));
    line.remove_prefix(word.size());
    return word;
}

}  // namespace

bool split_arff_line(std::string_view line, std::vector<ArffToken>& tokens) {
    tokens.clear();
    while (!line.empty() && line.front() != '%') {
        if (parts_words(line.front())) {
            line.remove_prefix(1);
        } else if (line.front() == '\'' || line.front() == '"') {
            if (!take_quoted(line, tokens.emplace_back(ArffToken{"", true}).text)) return false;
        } else {
            tokens.push_back({std::string(take_word(line))});
        }
    }
    return true;
}

}  // namespace id3

// The words of one line of an ARFF file.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace id3 {

struct ArffToken {
    std::string text;  // without its quotes, and with its escapes undone
    bool quoted = false;

    [[nodiscard]] bool is(std::string_view bare) const { return !quoted && text == bare; }
};

// Spaces, tabs and commas part the words, a brace is a word of its own, and % starts a comment.
// False if a quote stays open. `tokens` is an argument so that its memory serves again.
bool split_arff_line(std::string_view line, std::vector<ArffToken>& tokens);

}  // namespace id3

#include "render/code/booleans.hpp"

#include <algorithm>
#include <array>

#include "text/unicode.hpp"

namespace id3 {
namespace {

struct BooleanWords {
    std::string_view yes;
    std::string_view no;
    int telling;  // how many of the two make a column boolean, whatever else it holds
};

constexpr int never_telling = 3;

// What databases and CSV readers take for booleans, the plainest first.
constexpr std::array<BooleanWords, 7> boolean_words{{{"true", "false", 1},
                                                     {"yes", "no", 2},
                                                     {"t", "f", 2},
                                                     {"y", "n", 2},
                                                     {"on", "off", 2},
                                                     {"1", "0", never_telling},
                                                     {"1.0", "0.0", never_telling}}};

// In any letter case, with the word as it is given first.
std::vector<std::string> values_like(std::string_view word, const ColumnInfo& column) {
    std::vector<std::string> alike;
    for (const std::string& value : column.values) {
        if (value.size() == word.size() && case_folded(value) == word)
            alike.insert(value == word ? alike.begin() : alike.end(), value);
    }
    return alike;
}

}  // namespace

std::vector<std::string> spellings_of(bool truth, const ColumnInfo& column) {
    if (!column.lists_all_values()) return {};
    std::vector<std::string> spellings;
    std::size_t boolean_values = 0;
    bool is_told = false;
    for (const BooleanWords& words : boolean_words) {
        const std::vector<std::string> yes = values_like(words.yes, column);
        const std::vector<std::string> no = values_like(words.no, column);
        boolean_values += yes.size() + no.size();
        is_told = is_told || (yes.empty() ? 0 : 1) + (no.empty() ? 0 : 1) >= words.telling;
        std::ranges::copy(truth ? yes : no, std::back_inserter(spellings));
    }
    if (!is_told && boolean_values < column.values.size()) spellings.clear();
    return spellings;
}

}  // namespace id3

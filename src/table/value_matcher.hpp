// Which spellings are one category, in training and when a model is applied.
#pragma once

#include <map>

#include "table/schema.hpp"
#include "table/text_index.hpp"

namespace id3 {

// For each value, the index of its commonest spelling, or among equals of the first in sort order. Spellings
// of one value differ in letter case, width or a final period, or as 1 and 1.0 do.
Buffer<Code> commonest_spellings(std::span<const std::string> values, std::span<const std::size_t> counts,
                                 const MissingMarkers& missing);

// The values that differ from another only as spellings do, or as 01 and 1 do. None if there are over a
// thousand.
std::vector<std::string> look_alikes_among(std::span<const std::string> values);

// Whether reading would merge some of these values, or take a class for none, unless they are declared
// categories.
bool need_declaring(std::span<const std::string> values, bool are_classes);

// Finds a value among the categories of a model's column.
class ValueMatcher {
public:
    explicit ValueMatcher(const ColumnInfo& column);

    [[nodiscard]] std::optional<Code> exactly(std::string_view value) const {
        return by_text_.exactly(value);
    }
    // The one category that is the same number, as 1 is for 1.0, or else differs only in letter case, width
    // or a final period.
    [[nodiscard]] std::optional<Code> nearly(std::string_view value) const;

private:
    NameIndex by_text_;
    std::map<std::string, std::optional<Code>> by_folded_text_;  // for values that folding changes
    bool is_basic_;
    std::map<double, std::optional<Code>> by_number_;  // empty where several values share the number
};

}  // namespace id3

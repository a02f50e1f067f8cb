// How the training file wrote a column's cells, so that an export can read them as training did. It keeps
// symbols and patterns, and no cell that is not one of the model's values.
#pragma once

#include <id3/options.hpp>
#include <map>
#include <set>
#include <string>

#include "text/number.hpp"

namespace id3 {

struct Notation {
    using Texts = std::set<std::string, std::less<>>;

    Texts padding{};  // besides the plain space

    // Of categories: each value by another way in which it was written, as with its accent apart from its
    // letter.
    std::map<std::string, std::string> variants{};

    // Of numbers:
    DecimalMark mark = DecimalMark::point;
    Texts units{};        // with any space that parts them from the digits: "$", " €", "%"
    Texts separators{};   // between thousands
    Texts minus_signs{};  // besides the hyphen: "−", or "(" for brackets

    // Of dates, as date_pattern_of gives them.
    Texts date_patterns{};

    // Of both:
    bool has_invalid_cells = false;  // a cell had a digit, and yet counted as missing
    bool is_irregular = false;       // some cell is written in a way that the members above cannot describe

    // These take a value that is not a missing marker.
    void add_number(std::string_view value);
    void add_date(std::string_view value, std::optional<DateOrder> order);

    // Takes what a reader found in the written cells: their padding and variants.
    void add_written(const Notation& more);

    bool operator==(const Notation&) const = default;
};

// The characters that an amount may have before its first digit or after its last, and those between.
const std::string& characters_around_amounts();
const std::string& characters_inside_amounts();

}  // namespace id3

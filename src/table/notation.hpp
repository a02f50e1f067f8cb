// How the training file wrote a column's cells, so that scoring and the exports read them as training did. It
// keeps symbols and patterns, and no cell that is not one of the model's values.
#pragma once

#include <id3/options.hpp>
#include <map>
#include <set>
#include <string>

#include "text/amount.hpp"
#include "text/date.hpp"

namespace id3 {

// What all of a column's numbers were, which tells what a later cell cannot mean.
enum class NumberScale { any, whole, fractions, percentages };

struct Notation {
    using Texts = std::set<std::string, std::less<>>;

    // The column is of a model that id3 2.0 or 1.0 saved, and so takes only the spellings which they knew.
    bool is_basic = false;
    Texts padding{};  // besides the plain space

    // Of categories: each value by another way in which it was written, as with its accent apart from its
    // letter.
    std::map<std::string, std::string> variants{};

    // Of numbers:
    DecimalMark mark = DecimalMark::point;
    NumberScale scale = NumberScale::any;
    Texts units{};        // with any space that parts them from the digits: "$", " €", "%", " mm"
    Texts qualifiers{};   // the signs of bounds, and flags: "<", "+", " p"
    Texts separators{};   // between thousands
    Texts minus_signs{};  // besides a hyphen in front: "−", "(" for brackets, or "-" for a hyphen behind

    // Of dates, as date_pattern_of gives them.
    Texts date_patterns{};

    // Of both:
    bool has_invalid_cells = false;  // a cell had a digit, and yet counted as missing
    bool is_irregular = false;       // some cell is written in a way that the members above cannot describe

    // Whether a cell that is written so holds a number of this column, and not one in another unit.
    [[nodiscard]] bool takes(const Quantity& quantity) const;
    // Such as " mm". Empty if it has no units but currencies and the percent sign.
    [[nodiscard]] std::string_view measure() const;
    // Those that one of the column's numbers may have before its first digit or after its last.
    [[nodiscard]] std::string characters_around_amounts() const;

    // These take a value that is not a missing marker. A column's measure must be among its units already.
    void add_number(std::string_view value);
    void add_date(std::string_view value, const DateReadings& readings, const DateConvention& convention);

    // Takes what a reader found in the written cells: their padding and variants.
    void add_written(const Notation& more);

    bool operator==(const Notation&) const = default;
};

// The characters that an amount may have between its first digit and its last.
const std::string& characters_inside_amounts();

}  // namespace id3

// One record of a scanned text.
#pragma once

#include <algorithm>

#include "read/scan/cell.hpp"
#include "read/scan/scanner.hpp"

namespace id3 {

struct ScannedRecord {
    const char* text;
    const Fields& fields;
    std::size_t index;

    [[nodiscard]] std::size_t width() const { return fields.width(index); }
    [[nodiscard]] std::size_t line() const { return fields.records[index].line; }

    // Both as written.
    [[nodiscard]] std::string_view whole() const {
        return {text + fields.offset(index), text + fields.offset(index + 1) - 1};
    }
    [[nodiscard]] std::string_view cell(std::size_t column) const {
        return fields.field(text, fields.records[index].first_field + column);
    }

    [[nodiscard]] bool is_empty_from(std::size_t column) const {
        for (; column < width(); ++column) {
            if (starts_plainly(cell(column)) || !bare_cell(cell(column)).empty()) return false;
        }
        return true;
    }

    [[nodiscard]] std::vector<std::string> values(std::size_t most) const {
        std::vector<std::string> first(std::min(width(), most));
        for (std::size_t column = 0; column < first.size(); ++column)
            first[column] = cell_value(cell(column));
        return first;
    }
};

}  // namespace id3

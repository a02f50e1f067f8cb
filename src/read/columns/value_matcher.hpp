// Finds a value among those that a model's column knows.
#pragma once

#include <map>
#include <optional>

#include "read/columns/text_index.hpp"
#include "table/schema.hpp"

namespace id3 {

class ValueMatcher {
public:
    explicit ValueMatcher(const ColumnInfo& column);

    [[nodiscard]] std::optional<Code> exactly(std::string_view value) const;

    // The one known value that is the same number, as 1 is for 1.0.
    [[nodiscard]] std::optional<Code> as_number(std::string_view value) const;

private:
    TextIndex by_text_;
    std::map<double, std::optional<Code>> by_number_;  // empty where several values share the number
};

}  // namespace id3

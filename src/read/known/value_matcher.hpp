// Finds a value among those that a model's column knows.
#pragma once

#include <map>
#include <optional>

#include "table/name_index.hpp"
#include "table/schema.hpp"

namespace id3 {

class ValueMatcher {
public:
    explicit ValueMatcher(const ColumnInfo& column);

    [[nodiscard]] std::optional<Code> exactly(std::string_view value) const {
        return by_text_.exactly(value);
    }

    // The one known value that is the same number, as 1 is for 1.0, or else differs in letter case alone.
    [[nodiscard]] std::optional<Code> nearly(std::string_view value) const;

private:
    NameIndex by_text_;
    std::map<double, std::optional<Code>> by_number_;  // empty where several values share the number
};

}  // namespace id3

// Finds many names among many, by the rule of find_name, without searching through them each time.
#pragma once

#include <span>

#include "table/text_index.hpp"

namespace id3 {

class NameIndex {
public:
    // The names must all differ.
    explicit NameIndex(std::span<const std::string> names);

    // Both take a name that is trimmed and composed, and give its position.
    [[nodiscard]] std::optional<Code> exactly(std::string_view name) const { return written_.find(name); }
    [[nodiscard]] std::optional<Code> in_any_case(std::string_view name) const;  // if only one fits

    // Of a name as it was typed.
    [[nodiscard]] std::optional<std::size_t> find(std::string_view wanted) const;

private:
    TextIndex written_;
    TextIndex folded_;
    std::vector<std::optional<Code>> position_of_folded_;  // empty where several names fold alike
};

}  // namespace id3

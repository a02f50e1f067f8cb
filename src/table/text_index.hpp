// Numbers distinct texts in the order in which they are added.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "table/codes.hpp"

namespace id3 {

// Flat arrays, since with 100,000 values a map of nodes spends most of a load waiting for memory.
class TextIndex {
public:
    [[nodiscard]] std::optional<Code> find(std::string_view text) const;

    // `text` must be new.
    Code add(std::string_view text);

    // The code of each text, which is added if it is new. Much quicker than one by one, if the index is
    // large.
    void find_or_add(std::span<const std::string_view> texts, std::span<Code> codes);

private:
    struct Slot {
        std::uint32_t hash = 0;
        Code code = missing_code;  // if vacant
    };

    [[nodiscard]] std::optional<Code> find(std::string_view text, std::uint32_t hash) const;
    void place(Slot slot);
    [[nodiscard]] std::size_t wrapped(std::size_t position) const { return position & (slots_.size() - 1); }

    std::vector<Slot> slots_ = std::vector<Slot>(8);  // a power of two, and at most half full
    std::string texts_;                               // end to end
    std::vector<std::size_t> starts_{0};              // by code, and then the end
};

}  // namespace id3

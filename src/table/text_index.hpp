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
    TextIndex() = default;
    explicit TextIndex(std::size_t expected);  // texts, for which it then need not grow

    [[nodiscard]] std::optional<Code> find(std::string_view text) const;

    // `text` must be new.
    Code add(std::string_view text);

    // The code of each text, which is added if it is new. Much quicker than one by one, if the index is
    // large.
    void find_or_add(std::span<const std::string_view> texts, std::span<Code> codes);

private:
    // The place of a record in its low bits, and the top of its text's hash above them. 0 is vacant.
    using Slot = std::uint64_t;

    struct Header {
        Code code;
        std::uint32_t size;
    };

    [[nodiscard]] std::optional<Code> find(std::string_view text, std::uint64_t hash) const;
    [[nodiscard]] Header header_at(std::size_t place) const;
    [[nodiscard]] std::string_view text_at(std::size_t place) const;
    void enter(std::size_t place);
    [[nodiscard]] std::size_t wrapped(std::size_t position) const { return position & (slots_.size() - 1); }

    std::vector<Slot> slots_ = std::vector<Slot>(8);        // a power of two, and at most half full
    std::string records_ = std::string(sizeof(Header), 0);  // each a Header and its text; the first is spare
    Code size_ = 0;
};

// Finds many names among many, by the rule of find_name, without searching through them each time.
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

// Numbers the distinct spellings in one column of one chunk. Every categorical cell passes through here.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <vector>

namespace id3 {

// Each text lies in a chunk, so 16 bytes from its start can be read, and none of its own is NUL.
class Dictionary {
public:
    // A short text padded with zeros, which two comparisons then tell from any other. Of a long one, a hash.
    struct Key {
        std::uint64_t head = 0, tail = 0;

        bool operator==(const Key& other) const { return ((head ^ other.head) | (tail ^ other.tail)) == 0; }
    };

    struct Entry {
        Key key;
        std::string_view text;
        std::uint32_t first_row = 0;
        std::uint32_t cells = 1;
    };

    void clear();
    [[nodiscard]] std::span<const Entry> entries() const { return entries_; }

    // The index in entries().
    std::uint32_t intern(std::string_view text, std::uint32_t row);

    // As intern() for each row in turn.
    template <typename Texts>
    void intern_all(Texts texts, std::span<std::uint32_t> indexes) {
        for (std::size_t row = 0; row < indexes.size(); ++row) {
            row = find_familiar(texts, row, indexes);
            if (row < indexes.size()) indexes[row] = intern(texts[row], static_cast<std::uint32_t>(row));
        }
    }

private:
    static constexpr std::uint32_t vacant = UINT32_MAX;

    // Goes on from `row` while each text is short and in its first slot. With no call in it, this loop
    // keeps all that it needs in registers.
    template <typename Texts>
    std::size_t find_familiar(Texts texts, std::size_t row, std::span<std::uint32_t> indexes) {
        const std::uint32_t* const slots = slots_.data();
        Entry* const entries = entries_.data();
        for (const std::size_t shift = shift_; row < indexes.size(); ++row) {
            const std::string_view text = texts[row];
            if (text.size() > sizeof(Key)) break;
            const Key key = short_key(text);
            const std::uint32_t index = slots[hash_of(key) >> shift];
            if (index == vacant || entries[index].key != key) break;
            ++entries[index].cells;
            indexes[row] = index;
        }
        return row;
    }

    static Key short_key(std::string_view text) {
        static constexpr auto masks = [] {
            std::array<Key, sizeof(Key) + 1> kept{};
            for (std::size_t bytes = 1; bytes < kept.size(); ++bytes) {
                kept[bytes] = kept[bytes - 1];
                std::uint64_t& word = bytes <= 8 ? kept[bytes].head : kept[bytes].tail;
                word = word << 8 | 255;
            }
            return kept;
        }();
        const auto word_at = [&](std::size_t offset) {
            std::uint64_t word = 0;
            std::memcpy(&word, text.data() + offset, sizeof word);
            return word;
        };
        return {word_at(0) & masks[text.size()].head, word_at(8) & masks[text.size()].tail};
    }

    static std::uint64_t hash_of(Key key) {
        return key.head * 0x9E3779B97F4A7C15U + key.tail * 0xD6E8FEB86659FD93U;
    }

    [[nodiscard]] std::size_t next_slot(std::size_t slot) const { return (slot + 1) & (slots_.size() - 1); }
    void grow();

    std::vector<Entry> entries_;
    std::vector<std::uint32_t> slots_;
    std::size_t shift_ = 64 - 6;  // leaves as many bits of a hash as number the slots
};

}  // namespace id3

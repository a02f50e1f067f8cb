// Numbers the distinct spellings in one column of one chunk. Every categorical cell passes through here.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

namespace id3 {

class Dictionary {
public:
    struct Entry {
        // The first 16 bytes settle most comparisons without a loop or a call.
        std::uint64_t head = 0, tail = 0;
        std::string_view text;
        std::uint32_t first_row = 0;
        std::uint32_t cells = 1;
    };

    void clear();
    [[nodiscard]] std::span<const Entry> entries() const { return entries_; }

    // The index in entries(). `text` lies in a chunk, so 16 bytes from its start can be read.
    std::uint32_t intern(std::string_view text, std::uint32_t row) {
        const std::size_t kept = std::min<std::size_t>(text.size(), 16);
        const Entry wanted{word_at(text.data()) & word_at(&keep_then_drop[16 - kept]),
                           word_at(text.data() + 8) & word_at(&keep_then_drop[24 - kept]), text, row};
        for (std::size_t slot = first_slot(wanted);; slot = (slot + 1) & (slots_.size() - 1)) {
            const std::uint32_t index = slots_[slot];
            if (index == vacant) return insert(wanted, slot);
            Entry& entry = entries_[index];
            const bool same_start = ((entry.head ^ wanted.head) | (entry.tail ^ wanted.tail) |
                                     (entry.text.size() ^ text.size())) == 0;
            if (same_start && (text.size() <= 16 || entry.text == text)) {
                ++entry.cells;
                return index;
            }
        }
    }

private:
    static constexpr std::uint32_t vacant = UINT32_MAX;
    static constexpr std::array<unsigned char, 32> keep_then_drop{255, 255, 255, 255, 255, 255, 255, 255,
                                                                  255, 255, 255, 255, 255, 255, 255, 255};

    static std::uint64_t word_at(const void* bytes) {
        std::uint64_t word = 0;
        std::memcpy(&word, bytes, sizeof word);
        return word;
    }

    [[nodiscard]] std::size_t first_slot(const Entry& entry) const {
        if (entry.text.size() > 16) return std::hash<std::string_view>{}(entry.text) >> shift_;
        return (entry.head * 0x9E3779B97F4A7C15U + entry.tail * 0xD6E8FEB86659FD93U) >> shift_;
    }

    std::uint32_t insert(Entry entry, std::size_t slot);

    std::vector<Entry> entries_;
    std::vector<std::uint32_t> slots_;
    std::size_t shift_ = 64 - 6;  // leaves as many bits of a hash as number the slots
};

}  // namespace id3

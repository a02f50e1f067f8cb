#include "read/csv/dictionary.hpp"

#include <functional>

namespace id3 {

// The table keeps its size, since the next chunk is likely to need as much.
void Dictionary::clear() {
    entries_.clear();
    slots_.assign(std::size_t{1} << (64 - shift_), vacant);
}

std::uint32_t Dictionary::intern(std::string_view text, std::uint32_t row) {
    // No short text has a tail after an empty head.
    const bool is_short = text.size() <= sizeof(Key);
    const Key key = is_short ? short_key(text) : Key{0, std::hash<std::string_view>{}(text) | 1};
    std::size_t slot = hash_of(key) >> shift_;
    for (; slots_[slot] != vacant; slot = next_slot(slot)) {
        Entry& entry = entries_[slots_[slot]];
        if (entry.key != key || (!is_short && entry.text != text)) continue;
        ++entry.cells;
        return slots_[slot];
    }

    const auto index = static_cast<std::uint32_t>(entries_.size());
    entries_.push_back({key, text, row});
    slots_[slot] = index;
    // A collision costs a mispredicted branch on every later cell, so a small table is kept very sparse.
    const std::size_t sparseness = entries_.size() <= 32 ? 32 : 4;
    if (entries_.size() * sparseness > slots_.size()) grow();
    return index;
}

void Dictionary::grow() {
    --shift_;
    slots_.assign(2 * slots_.size(), vacant);
    for (std::uint32_t index = 0; index < entries_.size(); ++index) {
        std::size_t slot = hash_of(entries_[index].key) >> shift_;
        while (slots_[slot] != vacant) slot = next_slot(slot);
        slots_[slot] = index;
    }
}

}  // namespace id3

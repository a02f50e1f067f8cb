#include "csv/dictionary.hpp"

namespace id3 {

// The table keeps its size, since the next chunk is likely to need as much.
void Dictionary::clear() {
    entries_.clear();
    slots_.assign(std::size_t{1} << (64 - shift_), vacant);
}

std::uint32_t Dictionary::insert(Entry entry, std::size_t slot) {
    const auto index = static_cast<std::uint32_t>(entries_.size());
    entries_.push_back(entry);
    slots_[slot] = index;
    // A collision costs a mispredicted branch on every later cell, so a small table is kept very sparse.
    const std::size_t sparseness = entries_.size() <= 32 ? 32 : 4;
    if (entries_.size() * sparseness <= slots_.size()) return index;

    --shift_;
    slots_.assign(2 * slots_.size(), vacant);
    for (std::uint32_t i = 0; i <= index; ++i) {
        std::size_t place = first_slot(entries_[i]);
        while (slots_[place] != vacant) place = (place + 1) & (slots_.size() - 1);
        slots_[place] = i;
    }
    return index;
}

}  // namespace id3

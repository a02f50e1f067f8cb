#include "read/csv/dictionary.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>

namespace id3 {

// The table keeps its size, since the next chunk is likely to need as much.
void Dictionary::clear() {
    entries_.clear();
    slots_.resize(std::size_t{1} << (64 - shift_));
    for (const std::uint32_t slot : taken_) slots_[slot] = {};
    taken_.clear();
}

std::vector<std::uint32_t> Dictionary::count(std::span<const std::uint32_t> indexes) const {
    // Cells take turns among several counts, so that a run of one value does not wait on its own last step.
    constexpr std::size_t turns = 4;
    std::vector<std::array<std::uint32_t, turns>> parts(entries_.size());
    for (; indexes.size() >= turns; indexes = indexes.subspan(turns)) {
        std::array<std::uint32_t, turns> some{};
        std::ranges::copy(indexes.first<turns>(), some.begin());
        for (std::size_t turn = 0; turn < turns; ++turn) ++parts[some[turn]][turn];
    }
    for (const std::uint32_t index : indexes) ++parts[index].front();
    std::vector<std::uint32_t> counts(parts.size());
    std::ranges::transform(parts, counts.begin(),
                           [](const auto& own) { return std::reduce(own.begin(), own.end()); });
    return counts;
}

std::uint32_t Dictionary::intern(std::string_view text, std::uint32_t row) {
    // No short text has a tail after an empty head.
    const bool is_short = text.size() <= sizeof(Key);
    const Key key = is_short ? short_key(text) : Key{0, std::hash<std::string_view>{}(text) | 1};
    std::size_t place = hash_of(key) >> shift_;
    for (; !slots_[place].is_vacant(); place = next_slot(place)) {
        const Slot& slot = slots_[place];
        if (slot.key == key && (is_short || entries_[slot.index].text == text)) return slot.index;
    }

    const auto index = static_cast<std::uint32_t>(entries_.size());
    entries_.push_back({text, row});
    slots_[place] = {key, index};
    taken_.push_back(static_cast<std::uint32_t>(place));
    // A collision costs a mispredicted branch on every later cell, so a small table grows to be rid of one.
    const bool has_collided = place != hash_of(key) >> shift_;
    const std::size_t sparseness = has_collided && entries_.size() <= 32 ? 128 : 4;
    if (entries_.size() * sparseness > slots_.size()) grow();
    return index;
}

void Dictionary::grow() {
    --shift_;
    const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(2 * slots_.size()));
    for (std::uint32_t& taken : taken_) {
        std::size_t place = hash_of(old[taken].key) >> shift_;
        while (!slots_[place].is_vacant()) place = next_slot(place);
        slots_[place] = old[std::exchange(taken, static_cast<std::uint32_t>(place))];
    }
}

}  // namespace id3

#include "table/text_index.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace id3 {
namespace {

std::uint32_t hash_of(std::string_view text) {
    return static_cast<std::uint32_t>(std::hash<std::string_view>{}(text));
}

}  // namespace

std::optional<Code> TextIndex::find(std::string_view text) const {
    return find(text, hash_of(text));
}

std::optional<Code> TextIndex::find(std::string_view text, std::uint32_t hash) const {
    for (std::size_t i = wrapped(hash); slots_[i].code != missing_code; i = wrapped(i + 1)) {
        if (slots_[i].hash != hash) continue;
        const Code code = slots_[i].code;
        if (text == std::string_view(texts_.data() + starts_[code], starts_[code + 1] - starts_[code]))
            return code;
    }
    return std::nullopt;
}

Code TextIndex::add(std::string_view text) {
    const auto code = static_cast<Code>(starts_.size() - 1);
    texts_ += text;
    starts_.push_back(texts_.size());
    if (2 * starts_.size() > slots_.size()) {
        for (const Slot slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
            if (slot.code != missing_code) place(slot);
        }
    }
    place({hash_of(text), code});
    return code;
}

// A search waits for memory three times: for its slot, its text's start, and the text. So many take each step
// together, and their waits overlap.
void TextIndex::find_or_add(std::span<const std::string_view> texts, std::span<Code> codes) {
    std::array<std::uint32_t, 64> hashes{};
    for (std::size_t first = 0; first < texts.size(); first += hashes.size()) {
        const std::size_t count = std::min(hashes.size(), texts.size() - first);
        const auto likely_start = [&](std::size_t i) {
            const Slot at = slots_[wrapped(hashes[i])];
            const Slot next = slots_[wrapped(hashes[i] + 1)];
            const std::array<Code, 2> either{next.code, at.code};
            return &starts_[std::min<std::size_t>(either[at.hash == hashes[i] ? 1 : 0], starts_.size() - 1)];
        };
        for (std::size_t i = 0; i < count; ++i) {
            hashes[i] = hash_of(texts[first + i]);
            prefetch(&slots_[wrapped(hashes[i])]);
        }
        for (std::size_t i = 0; i < count; ++i) prefetch(likely_start(i));
        for (std::size_t i = 0; i < count; ++i) prefetch(texts_.data() + *likely_start(i));
        for (std::size_t i = 0; i < count; ++i) {
            const std::optional<Code> known = find(texts[first + i], hashes[i]);
            codes[first + i] = known ? *known : add(texts[first + i]);
        }
    }
}

void TextIndex::place(Slot slot) {
    std::size_t i = wrapped(slot.hash);
    while (slots_[i].code != missing_code) i = wrapped(i + 1);
    slots_[i] = slot;
}

}  // namespace id3

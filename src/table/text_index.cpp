#include "table/text_index.hpp"

#include <utility>

namespace id3 {
namespace {

std::uint32_t hash_of(std::string_view text) {
    return static_cast<std::uint32_t>(std::hash<std::string_view>{}(text));
}

}  // namespace

std::optional<Code> TextIndex::find(std::string_view text) const {
    const std::uint32_t hash = hash_of(text);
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

void TextIndex::place(Slot slot) {
    std::size_t i = wrapped(slot.hash);
    while (slots_[i].code != missing_code) i = wrapped(i + 1);
    slots_[i] = slot;
}

}  // namespace id3

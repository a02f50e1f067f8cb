#include "table/text_index.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "text/unicode.hpp"
#include "text/wide_numbers.hpp"

namespace id3 {
namespace {

constexpr std::uint64_t place_bits = (std::uint64_t{1} << 44) - 1;

// Most values are covered by their first bytes and their last, which spares them two calls to the library.
bool is_short(std::string_view text) {
    return text.size() >= sizeof(std::uint32_t) && text.size() <= 2 * sizeof(std::uint64_t);
}

std::array<std::uint64_t, 2> ends_of_short(std::string_view text) {
    const auto ends_as = [text]<typename Word>(Word first) {
        Word last = 0;
        std::memcpy(&first, text.data(), sizeof(Word));
        std::memcpy(&last, text.data() + text.size() - sizeof(Word), sizeof(Word));
        return std::array<std::uint64_t, 2>{first, last};
    };
    return text.size() >= sizeof(std::uint64_t) ? ends_as(std::uint64_t{}) : ends_as(std::uint32_t{});
}

std::uint64_t hash_of(std::string_view text) {
    if (!is_short(text)) return std::hash<std::string_view>{}(text);
    std::uint64_t hash = text.size() << 59;
    for (const std::uint64_t word : ends_of_short(text)) {
        const auto product = static_cast<UInt128>(hash ^ word) * 0x9E3779B97F4A7C15U;
        hash = static_cast<std::uint64_t>(product ^ product >> 64);
    }
    return hash;
}

bool is_same(std::string_view text, std::string_view other) {
    if (text.size() != other.size() || !is_short(text)) return text == other;
    const auto [first, last] = ends_of_short(text);
    const auto [other_first, other_last] = ends_of_short(other);
    return first == other_first && last == other_last;
}

bool may_match(std::uint64_t slot, std::uint64_t hash) {
    return (slot ^ hash) <= place_bits;
}

}  // namespace

TextIndex::TextIndex(std::size_t expected) : slots_(std::bit_ceil(2 * expected + 2)) {}

std::optional<Code> TextIndex::find(std::string_view text) const {
    return find(text, hash_of(text));
}

std::optional<Code> TextIndex::find(std::string_view text, std::uint64_t hash) const {
    for (std::size_t i = wrapped(hash); slots_[i] != 0; i = wrapped(i + 1)) {
        const std::size_t place = slots_[i] & place_bits;
        if (may_match(slots_[i], hash) && is_same(text, text_at(place))) return header_at(place).code;
    }
    return std::nullopt;
}

Code TextIndex::add(std::string_view text) {
    std::size_t first_to_enter = records_.size();
    const Header header{size_++, static_cast<std::uint32_t>(text.size())};
    records_.append(reinterpret_cast<const char*>(&header), sizeof header).append(text);
    if (2 * std::size_t{size_} > slots_.size()) {
        slots_.assign(2 * slots_.size(), 0);
        first_to_enter = sizeof header;
    }
    for (std::size_t place = first_to_enter; place < records_.size();
         place += sizeof header + header_at(place).size)
        enter(place);
    return header.code;
}

// A search waits for memory twice: for its slot, and for the record. So many take each step together, with no
// branch between them, and their waits overlap. The text is nearly always in its first slot or the next.
void TextIndex::find_or_add(std::span<const std::string_view> texts, std::span<Code> codes) {
    constexpr std::size_t together = 128;
    std::array<std::uint64_t, together> hashes{};
    std::array<std::size_t, together> places{};
    for (std::size_t first = 0; first < texts.size(); first += together) {
        const std::size_t count = std::min(together, texts.size() - first);
        for (std::size_t i = 0; i < count; ++i) {
            hashes[i] = hash_of(texts[first + i]);
            prefetch(&slots_[wrapped(hashes[i])]);
        }
        for (std::size_t i = 0; i < count; ++i) {
            const std::size_t step = may_match(slots_[wrapped(hashes[i])], hashes[i]) ? 0 : 1;
            places[i] = slots_[wrapped(hashes[i] + step)] & place_bits;
            prefetch(records_.data() + places[i]);
            prefetch(records_.data() + std::min(places[i] + 3 * sizeof(Header), records_.size()));
        }
        for (std::size_t i = 0; i < count; ++i) {
            const std::string_view text = texts[first + i];
            codes[first + i] = header_at(places[i]).code;
            if (places[i] != 0 && is_same(text, text_at(places[i]))) continue;
            const std::optional<Code> known = find(text, hashes[i]);
            codes[first + i] = known ? *known : add(text);
        }
    }
}

TextIndex::Header TextIndex::header_at(std::size_t place) const {
    Header header{};
    std::memcpy(&header, &records_[place], sizeof header);
    return header;
}

std::string_view TextIndex::text_at(std::size_t place) const {
    return {records_.data() + place + sizeof(Header), header_at(place).size};
}

void TextIndex::enter(std::size_t place) {
    const std::uint64_t hash = hash_of(text_at(place));
    std::size_t i = wrapped(hash);
    while (slots_[i] != 0) i = wrapped(i + 1);
    slots_[i] = (hash & ~place_bits) | place;
}

NameIndex::NameIndex(std::span<const std::string> names) {
    for (const std::string& name : names) {
        const Code position = written_.add(name);
        const std::string folded = case_folded(name);
        if (const auto twin = folded_.find(folded)) {
            position_of_folded_[*twin].reset();
        } else {
            folded_.add(folded);
            position_of_folded_.emplace_back(position);
        }
    }
}

std::optional<Code> NameIndex::in_any_case(std::string_view name) const {
    const auto folded = folded_.find(case_folded(name));
    return folded ? position_of_folded_[*folded] : std::nullopt;
}

std::optional<std::size_t> NameIndex::find(std::string_view wanted) const {
    const std::string name = composed(trimmed(wanted));
    const auto position = exactly(name);
    return position ? position : in_any_case(name);
}

}  // namespace id3

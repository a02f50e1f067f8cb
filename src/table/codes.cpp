#include "table/codes.hpp"

#include <algorithm>
#include <optional>

#include "table/vector_lookup.hpp"

namespace id3 {
namespace {

template <typename Stored>
using ItemOf = typename std::remove_reference_t<Stored>::value_type;

template <typename Narrow, typename Wide, typename Storage>
void widen_if_needed(Storage& storage, Code stored_value) {
    const auto* narrow = std::get_if<Buffer<Narrow>>(&storage);
    if (narrow == nullptr || stored_value <= std::numeric_limits<Narrow>::max()) return;
    Buffer<Wide> wide;
    wide.reserve(narrow->capacity());
    wide.assign(narrow->begin(), narrow->end());
    storage = std::move(wide);
}

// What is stored for each code, from that index on; or nothing if they are too many.
std::optional<ByteTable> table_of(std::span<const Code> codes, std::size_t first) {
    ByteTable table{};
    if (first + codes.size() > table.size()) return std::nullopt;
    std::ranges::transform(codes, table.data() + first,
                           [](Code code) { return static_cast<std::uint8_t>(code + 1); });
    return table;
}

}  // namespace

std::size_t Codes::size() const {
    return std::visit([](const auto& stored) { return stored.size(); }, stored_);
}

void Codes::reserve(std::size_t rows) {
    std::visit([rows](auto& stored) { stored.reserve(rows); }, stored_);
}

void Codes::clear() {
    std::visit([](auto& stored) { stored.clear(); }, stored_);
}

void Codes::push_back(Code code) {
    make_room_for(code);
    std::visit([code](auto& stored) { stored.push_back(static_cast<ItemOf<decltype(stored)>>(code + 1)); },
               stored_);
}

void Codes::append_rows(const Codes& from, std::span<const std::uint32_t> rows) {
    std::visit(
        [&](const auto& given) {
            make_room_for(std::numeric_limits<ItemOf<decltype(given)>>::max() - 1);
            std::visit([&](auto& stored) { append_items(stored, given, rows); }, stored_);
        },
        from.stored_);
}

void Codes::append(std::span<const std::uint32_t> keys, std::span<const Code> code_of) {
    Code most_stored = 0;
    for (const Code code : code_of) most_stored = std::max(most_stored, code + 1);
    make_room_for(most_stored - 1);
    auto* const bytes = std::get_if<Buffer<std::uint8_t>>(&stored_);
    if (const auto table = table_of(code_of, 0); table && bytes != nullptr) {
        bytes->resize(bytes->size() + keys.size());
        const std::span<std::uint8_t> added = std::span(*bytes).last(keys.size());
        std::ranges::transform(keys, added.begin(),
                               [](std::uint32_t key) { return static_cast<std::uint8_t>(key); });
        return look_up_bytes(added, *table);
    }
    std::visit(
        [keys, code_of](auto& stored) {
            stored.resize(stored.size() + keys.size());
            auto* next = stored.data() + stored.size() - keys.size();
            const Code* codes = code_of.data();
            for (const std::uint32_t key : keys)
                *next++ = static_cast<ItemOf<decltype(stored)>>(codes[key] + 1);
        },
        stored_);
}

void Codes::recode(std::span<const Code> new_code) {
    auto* const bytes = std::get_if<Buffer<std::uint8_t>>(&stored_);
    if (const auto table = table_of(new_code, 1); table && bytes != nullptr)
        return look_up_bytes(*bytes, *table);
    std::visit(
        [new_code](auto& stored) {
            const Code* codes = new_code.data();
            for (auto& cell : stored) cell = static_cast<ItemOf<decltype(stored)>>(codes[cell - 1] + 1);
        },
        stored_);
}

void Codes::make_room_for(Code code) {
    widen_if_needed<std::uint8_t, std::uint16_t>(stored_, code + 1);
    widen_if_needed<std::uint16_t, std::uint32_t>(stored_, code + 1);
}

}  // namespace id3

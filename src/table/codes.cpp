#include "table/codes.hpp"

#include <algorithm>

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

void Codes::append(std::span<const std::uint32_t> keys, std::span<const Code> code_of) {
    Code most_stored = 0;
    for (const Code code : code_of) most_stored = std::max(most_stored, code + 1);
    make_room_for(most_stored - 1);
    std::visit(
        [keys, code_of](auto& stored) {
            stored.resize(stored.size() + keys.size());
            auto* next = stored.data() + stored.size() - keys.size();
            const Code* codes = code_of.data();
#pragma GCC unroll 8
            for (const std::uint32_t key : keys)
                *next++ = static_cast<ItemOf<decltype(stored)>>(codes[key] + 1);
        },
        stored_);
}

void Codes::recode(std::span<const Code> new_code) {
    std::visit(
        [new_code](auto& stored) {
            const Code* codes = new_code.data();
#pragma GCC unroll 8
            for (auto& cell : stored) cell = static_cast<ItemOf<decltype(stored)>>(codes[cell - 1] + 1);
        },
        stored_);
}

void Codes::make_room_for(Code code) {
    widen_if_needed<std::uint8_t, std::uint16_t>(stored_, code + 1);
    widen_if_needed<std::uint16_t, std::uint32_t>(stored_, code + 1);
}

}  // namespace id3

// Arrays for millions of cells: buffers that are not zeroed, and categories as codes of the narrowest width.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <new>
#include <span>
#include <variant>
#include <vector>

namespace id3 {

template <typename T>
struct BufferAllocator {
    using value_type = T;  // NOLINT(readability-identifier-naming): the standard library's name

    BufferAllocator() = default;
    template <typename Other>
    explicit BufferAllocator(const BufferAllocator<Other>& /*other*/) {}

    T* allocate(std::size_t count) { return std::allocator<T>().allocate(count); }
    void deallocate(T* memory, std::size_t count) noexcept { std::allocator<T>().deallocate(memory, count); }

    template <typename Item>
    void construct(Item* place) {
        ::new (static_cast<void*>(place)) Item;
    }

    bool operator==(const BufferAllocator&) const = default;
};

// Starts to bring that memory into the cache.
inline void prefetch(const void* place) {
    __builtin_prefetch(place);
    asm volatile("");  // or GCC may drop the calls of a function that does nothing else
}

// Unlike std::vector's, its resize() leaves new items uninitialised.
template <typename T>
using Buffer = std::vector<T, BufferAllocator<T>>;

// Appends `from[place]` for each place, or nothing if `from` is empty. A loop of loads alone lets the waits
// for scattered items overlap.
template <typename T, typename From>
void append_items(Buffer<T>& items, const Buffer<From>& from, std::span<const std::uint32_t> places) {
    if (from.empty()) return;
    items.resize(items.size() + places.size());
    std::ranges::transform(
        places, std::span(items).last(places.size()).begin(),
        [first = from.data()](std::uint32_t place) { return static_cast<T>(first[place]); });
}

// A category's position among its column's values.
using Code = std::uint32_t;
constexpr Code missing_code = std::numeric_limits<Code>::max();

// Stores code + 1, so that a missing cell wraps round to 0 at every width.
// The cells of a categorical column, each in as few bytes as the number of values allows.
class Codes {
public:
    [[nodiscard]] Code operator[](std::size_t row) const {
        return std::visit([row](const auto& stored) { return Code{stored[row]} - 1; }, stored_);
    }

    // Calls `use` once with a function from row to code, so that a hot loop does not test the width.
    template <typename Use>
    void with_reader(const Use& use) const {
        std::visit(
            [&](const auto& stored) {
                use([cells = stored.data()](std::size_t row) { return Code{cells[row]} - 1; });
            },
            stored_);
    }

    [[nodiscard]] std::size_t size() const;
    void reserve(std::size_t rows);
    void clear();
    void push_back(Code code);
    void append_rows(const Codes& from, std::span<const std::uint32_t> rows);

    // Appends code_of[key] for each key.
    void append(std::span<const std::uint32_t> keys, std::span<const Code> code_of);

    // Replaces each code by new_code[code]. No cell may be missing yet, and no code may need more bytes.
    void recode(std::span<const Code> new_code);

private:
    void make_room_for(Code code);

    std::variant<Buffer<std::uint8_t>, Buffer<std::uint16_t>, Buffer<std::uint32_t>> stored_;
};

}  // namespace id3

// A vector for per-row data, where zeroing it would cost as much as filling it.
#pragma once

#include <cstddef>
#include <memory>
#include <new>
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

}  // namespace id3

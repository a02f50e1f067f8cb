// A vector for per-row data, where zeroing and page faults would cost as much as filling it.
#pragma once

#include <cstddef>
#include <new>
#include <utility>
#include <vector>

namespace id3 {

void* allocate_buffer(std::size_t bytes);
void free_buffer(void* memory, std::size_t bytes) noexcept;

template <typename T>
struct BufferAllocator {
    using value_type = T;  // NOLINT(readability-identifier-naming): the standard library's name

    BufferAllocator() = default;
    template <typename Other>
    explicit BufferAllocator(const BufferAllocator<Other>& /*other*/) {}

    T* allocate(std::size_t count) { return static_cast<T*>(allocate_buffer(count * sizeof(T))); }
    void deallocate(T* memory, std::size_t count) noexcept { free_buffer(memory, count * sizeof(T)); }

    template <typename Item>
    void construct(Item* place) {
        ::new (static_cast<void*>(place)) Item;
    }

    bool operator==(const BufferAllocator&) const = default;
};

// Unlike std::vector's, its resize() leaves new items uninitialised.
template <typename T>
using Buffer = std::vector<T, BufferAllocator<T>>;

}  // namespace id3

#include "table/buffer.hpp"

#include <sys/mman.h>

namespace id3 {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20;

}  // namespace

void* allocate_buffer(std::size_t bytes) {
    if (bytes < huge_page) return ::operator new(bytes);
    void* memory = ::operator new (bytes, std::align_val_t{huge_page});
#ifdef MADV_HUGEPAGE
    madvise(memory, bytes, MADV_HUGEPAGE);  // only a hint, so a refusal is harmless
#endif
    return memory;
}

void free_buffer(void* memory, std::size_t bytes) noexcept {
    if (bytes < huge_page) {
        ::operator delete(memory);
    } else {
        ::operator delete (memory, std::align_val_t{huge_page});
    }
}

}  // namespace id3

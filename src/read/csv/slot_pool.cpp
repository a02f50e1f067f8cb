#include "read/csv/slot_pool.hpp"

#include <algorithm>
#include <numeric>

namespace id3 {

SlotPool::SlotPool(std::size_t slots) : free_(slots), takers_(slots) {
    std::iota(free_.begin(), free_.end(), 0);
}

std::size_t SlotPool::take() {
    const std::scoped_lock lock(mutex_);
    const std::thread::id taker = std::this_thread::get_id();
    const auto own =
        std::find_if(free_.rbegin(), free_.rend(), [&](std::size_t slot) { return takers_[slot] == taker; });
    const std::size_t slot = own != free_.rend() ? *own : free_.front();
    std::erase(free_, slot);
    takers_[slot] = taker;
    return slot;
}

void SlotPool::give_back(std::size_t slot) {
    const std::scoped_lock lock(mutex_);
    free_.push_back(slot);
}

}  // namespace id3

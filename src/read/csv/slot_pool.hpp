// Lends out the slots for chunks in flight.
#pragma once

#include <cstddef>
#include <mutex>
#include <thread>
#include <vector>

namespace id3 {

class SlotPool {
public:
    explicit SlotPool(std::size_t slots);

    // One must be free. A thread gets the slot that it had last, if it can: that one's memory is in its own
    // cache, and writing to memory that lies in another core's can take twice as long.
    std::size_t take();
    void give_back(std::size_t slot);

private:
    std::mutex mutex_;
    std::vector<std::size_t> free_;        // in the order that they came back
    std::vector<std::thread::id> takers_;  // by slot: the last
};

}  // namespace id3

// The source for CSV, and what is rewritten as CSV. It finds the layout, and then parses chunks in parallel.
#pragma once

#include <id3/input.hpp>
#include <memory>
#include <mutex>
#include <thread>

#include "read/csv/csv_text.hpp"
#include "read/csv/scanner.hpp"

namespace id3 {

// Lends out the slots for chunks in flight.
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
    std::vector<std::thread::id> takers_;  // by slot: the thread that had it last
};

// What is read never depends on these. Tests vary them to show it.
struct ReadTuning {
    std::optional<std::size_t> chunk_bytes{};
    Scanner scanner = Scanner::vector;
};

std::unique_ptr<BatchSource> open_csv(CsvInput input, ReadFor purpose, const Feedback& feedback,
                                      ReadTuning tuning);

}  // namespace id3

// Adds up the workers' progress, and tells a handler each time that the percentage rises.
#pragma once

#include <atomic>
#include <cstdint>
#include <exception>
#include <id3/context.hpp>
#include <mutex>

namespace id3 {

class ProgressMeter {
public:
    // The handler is called under `turn`. It refers to both.
    ProgressMeter(const ProgressHandler& handler, std::mutex& turn) : handler_(handler), turn_(turn) {}

    // While no worker runs. Throws what the handler has thrown.
    void begin_stage(const char* name, std::uint64_t total);

    // From any thread. It never throws, since oneTBB would cut short the other workers' loops, and leave them
    // to go on with half a result.
    void advance(std::uint64_t amount);

    void throw_if_stopped() const;

private:
    [[nodiscard]] int percent_of(std::uint64_t done) const;

    const ProgressHandler& handler_;
    std::mutex& turn_;
    const char* stage_ = "";
    std::uint64_t total_ = 0;
    std::atomic<std::uint64_t> done_{0};
    int told_ = 0;
    std::exception_ptr stop_;
};

}  // namespace id3

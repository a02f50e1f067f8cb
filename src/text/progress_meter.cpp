#include "text/progress_meter.hpp"

#include <algorithm>

namespace id3 {

void ProgressMeter::begin_stage(const char* name, std::uint64_t total) {
    throw_if_stopped();
    const std::scoped_lock lock(turn_);
    stage_ = name;
    total_ = total;
    done_ = 0;
    told_ = 0;
    handler_({name, total == 0 ? std::nullopt : std::optional(0)});
}

void ProgressMeter::advance(std::uint64_t amount) {
    if (total_ == 0) return;
    const std::uint64_t before = done_.fetch_add(amount, std::memory_order_relaxed);
    const int percent = percent_of(before + amount);
    if (percent == percent_of(before)) return;

    const std::scoped_lock lock(turn_);
    if (percent <= told_ || stop_) return;
    told_ = percent;
    try {
        handler_({stage_, percent});
    } catch (...) {
        stop_ = std::current_exception();
    }
}

void ProgressMeter::throw_if_stopped() const {
    if (stop_) std::rethrow_exception(stop_);
}

int ProgressMeter::percent_of(std::uint64_t done) const {
    return static_cast<int>(100 * std::min(done, total_) / total_);
}

}  // namespace id3

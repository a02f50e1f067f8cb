#include "text/feedback.hpp"

#include <algorithm>

namespace id3 {

void ProgressMeter::begin_stage(const char* name, std::uint64_t total) {
    throw_if_stopped();
    if (!context_.on_progress) return;
    const std::scoped_lock lock(handler_mutex_);
    stage_ = name;
    total_ = total;
    done_ = 0;
    told_ = 0;
    context_.on_progress({name, total == 0 ? std::nullopt : std::optional(0)});
}

void ProgressMeter::advance(std::uint64_t amount) {
    if (total_ == 0) return;
    const std::uint64_t before = done_.fetch_add(amount, std::memory_order_relaxed);
    const int percent = percent_of(before + amount);
    if (percent == percent_of(before)) return;
    const std::scoped_lock lock(handler_mutex_);
    if (percent <= told_ || thrown_) return;
    told_ = percent;
    try {
        context_.on_progress({stage_, percent});
    } catch (...) {
        thrown_ = std::current_exception();
    }
}

void ProgressMeter::throw_if_stopped() const {
    const std::scoped_lock lock(handler_mutex_);  // another worker's `advance` may be setting `thrown_`
    if (thrown_) std::rethrow_exception(thrown_);
    if (context_.stop.stop_requested()) throw Error(Error::Kind::stopped, "the call was stopped");
}

int ProgressMeter::percent_of(std::uint64_t done) const {
    return static_cast<int>(100 * std::min(done, total_) / total_);
}

void Feedback::pass_on(const Note& note) const {
    if (on_note_) on_note_(note);
}

void Feedback::tell(const Topic& topic, const Message& text, bool is_warning) const {
    const auto& [words, options] = text.worded(names_);
    pass_on({words, is_warning, topic.cells, topic.code, topic.column, options});
}

}  // namespace id3

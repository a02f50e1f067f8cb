// What long work tells its caller on the way: notes, warnings and progress.
#pragma once

#include <fmt/format.h>

#include <atomic>
#include <cstdint>
#include <id3/error.hpp>
#include <utility>

namespace id3 {

// Workers write it and a display polls it, so that reporting costs the workers next to nothing.
struct Progress {
    std::atomic<const char*> stage{nullptr};  // null between stages
    std::atomic<std::uint64_t> done{0};
    std::atomic<std::uint64_t> total{0};  // 0 if unknown
};

// A default Feedback is silent.
class Feedback {
public:
    Feedback() = default;
    explicit Feedback(NoteHandler on_note, Progress* progress = nullptr)
        : on_note_(std::move(on_note)), progress_(progress) {}

    template <typename... Args>
    void note(fmt::format_string<Args...> format, Args&&... args) const {
        pass_on({fmt::format(format, std::forward<Args>(args)...), false});
    }

    template <typename... Args>
    void warn(fmt::format_string<Args...> format, Args&&... args) const {
        pass_on({fmt::format(format, std::forward<Args>(args)...), true});
    }

    [[nodiscard]] bool is_heard() const { return static_cast<bool>(on_note_); }

    void pass_on(const Note& note) const {
        if (on_note_) on_note_(note);
    }

    void begin_stage(const char* name, std::uint64_t total) const {
        if (progress_ == nullptr) return;
        progress_->done = 0;
        progress_->total = total;
        progress_->stage = name;
    }

    void advance(std::uint64_t amount) const {
        if (progress_ != nullptr) progress_->done.fetch_add(amount, std::memory_order_relaxed);
    }

private:
    NoteHandler on_note_;
    Progress* progress_ = nullptr;
};

}  // namespace id3

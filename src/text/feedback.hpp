// What long work tells its caller on the way: notes, warnings and progress.
#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <id3/error.hpp>
#include <utility>

#include "text/option.hpp"
#include "text/progress_meter.hpp"

namespace id3 {

// A default Feedback is silent.
class Feedback {
public:
    Feedback() = default;
    explicit Feedback(NoteHandler on_note, ProgressMeter* progress = nullptr)
        : on_note_(std::move(on_note)), progress_(progress) {}

    template <typename... Args>
    void note(fmt::format_string<Args...> format, Args&&... args) const {
        pass_on({fmt::format(format, std::forward<Args>(args)...), false});
    }

    template <typename... Args>
    void warn(fmt::format_string<Args...> format, Args&&... args) const {
        pass_on({fmt::format(format, std::forward<Args>(args)...), true});
    }

    // For one note that quotes these cells.
    [[nodiscard]] Feedback quoting(std::vector<std::string> cells) const {
        return Feedback([this, cells = std::move(cells)](const Note& note) {
            pass_on({note.text, note.is_warning, cells});
        });
    }

    [[nodiscard]] bool is_heard() const { return static_cast<bool>(on_note_); }

    void pass_on(const Note& note) const {
        if (on_note_) on_note_(note);
    }

    // `total` is 0 if unknown.
    void begin_stage(const char* name, std::uint64_t total) const {
        if (progress_ != nullptr) progress_->begin_stage(name, total);
    }

    void advance(std::uint64_t amount) const {
        if (progress_ != nullptr) progress_->advance(amount);
    }

private:
    NoteHandler on_note_;
    ProgressMeter* progress_ = nullptr;
};

}  // namespace id3

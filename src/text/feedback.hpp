// What long work tells its caller on the way: notes, warnings and progress.
#pragma once

#include <atomic>
#include <cstdint>
#include <exception>
#include <id3/context.hpp>
#include <mutex>

#include "text/message.hpp"

namespace id3 {

// Adds up the workers' progress, and tells the context's handler each time that the percentage rises.
class ProgressMeter {
public:
    // The handler is called under `turn`. The meter refers to both arguments.
    ProgressMeter(const Context& context, std::mutex& handler_mutex)
        : context_(context), handler_mutex_(handler_mutex) {}

    // Call it while no worker runs. It throws as throw_if_stopped does.
    void begin_stage(const char* name, std::uint64_t total);

    // Call it from any thread. It never throws, since oneTBB would cut short the other workers' loops, and
    // leave them to go on with half a result.
    void advance(std::uint64_t amount);

    // Throws what the handler has thrown, or an Error if the context's token asks for a stop.
    void throw_if_stopped() const;

    [[nodiscard]] const std::stop_token& stop_token() const { return context_.stop; }

private:
    [[nodiscard]] int percent_of(std::uint64_t done) const;

    const Context& context_;
    std::mutex& handler_mutex_;
    const char* stage_ = "";
    std::uint64_t total_ = 0;
    std::atomic<std::uint64_t> done_{0};
    int told_ = 0;
    std::exception_ptr thrown_;
};

// What a note is about.
struct Topic {
    Topic(Note::Code kind, std::optional<std::string> name = {}, std::vector<std::string> quoted = {})
        : code(kind), column(std::move(name)), cells(std::move(quoted)) {}

    Note::Code code;
    std::optional<std::string> column;
    std::vector<std::string> cells;  // that the text quotes
};

// A default Feedback is silent.
class Feedback {
public:
    Feedback() = default;
    explicit Feedback(NoteHandler on_note, OptionNames names = OptionNames::fields,
                      ProgressMeter* progress = nullptr)
        : on_note_(std::move(on_note)), names_(names), progress_(progress) {
        if (progress != nullptr) stop_ = progress->stop_token();
    }

    // Silent, but for passing on a request to stop.
    explicit Feedback(std::stop_token stop) : stop_(std::move(stop)) {}

    template <typename... Args>
    void note(const Topic& topic, MessageFormat<Args...> format, Args&&... args) const {
        tell(topic, message<Args...>(format, std::forward<Args>(args)...), false);
    }

    template <typename... Args>
    void warn(const Topic& topic, MessageFormat<Args...> format, Args&&... args) const {
        tell(topic, message<Args...>(format, std::forward<Args>(args)...), true);
    }

    // The same feedback, whose notes go to another handler.
    [[nodiscard]] Feedback diverted_to(NoteHandler on_note) const {
        return Feedback(std::move(on_note), names_, progress_);
    }

    [[nodiscard]] bool has_handler() const { return static_cast<bool>(on_note_); }
    void pass_on(const Note& note) const;

    // `total` is 0 if unknown.
    void begin_stage(const char* name, std::uint64_t total) const {
        if (progress_ != nullptr) progress_->begin_stage(name, total);
    }
    void advance(std::uint64_t amount) const {
        if (progress_ != nullptr) progress_->advance(amount);
    }

    // Nested parallel loops must not throw, as ProgressMeter::advance says. On a request to stop they end
    // early with a poor but valid result, and the next stage throws before anyone sees that.
    [[nodiscard]] const std::stop_token& stop_token() const { return stop_; }
    void throw_if_stopped() const {
        if (progress_ != nullptr) progress_->throw_if_stopped();
    }

private:
    void tell(const Topic& topic, const Message& text, bool is_warning) const;

    NoteHandler on_note_;
    OptionNames names_ = OptionNames::fields;
    ProgressMeter* progress_ = nullptr;
    std::stop_token stop_;
};

}  // namespace id3

// One call of the library, under its Context.
#pragma once

#include <id3/context.hpp>
#include <iosfwd>
#include <type_traits>
#include <vector>

#include "text/feedback.hpp"
#include "text/output.hpp"

namespace id3 {

// A page lists the notes of its run, so they are kept even if no handler listens.
enum class Notes { pass_on, keep };

class Call {
public:
    // It refers to the context.
    explicit Call(const Context& context, Notes notes = Notes::pass_on);
    Call(const Call&) = delete;  // its feedback points at it
    Call& operator=(const Call&) = delete;

    [[nodiscard]] const Feedback& feedback() const { return feedback_; }
    [[nodiscard]] const std::vector<Note>& notes() const { return notes_; }  // so far, if they are kept

    // Throws if the context asks for a stop, by its token or from its handler of progress.
    void throw_if_stopped() const { progress_.throw_if_stopped(); }

    // On the context's threads. An error comes out with the context's names for options.
    template <typename Work>
    auto run(const Work& work) {
        if constexpr (std::is_void_v<decltype(work())>) {
            execute(work);
        } else {
            std::optional<decltype(work())> result;
            execute([&] { result.emplace(work()); });
            return std::move(result).value();
        }
    }

    // The same, for work that writes.
    void write(std::ostream& stream, const std::function<void(Output&)>& work);

    // For work with no parallel loop, which is spared the cost of a task.
    void run_here(const std::function<void()>& work) const;

private:
    void execute(const std::function<void()>& work);

    const Context& context_;
    std::mutex handler_mutex_;
    std::vector<Note> notes_;
    ProgressMeter progress_{context_, handler_mutex_};
    Feedback feedback_;
};

}  // namespace id3

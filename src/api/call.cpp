#include "api/call.hpp"

#include <tbb/global_control.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <ostream>

#include "text/fail.hpp"

namespace id3 {
namespace {

// If the caller's own tasks were cancelled, the loops of this work would otherwise end half done.
void run_apart(const std::function<void()>& work) {
    tbb::task_group_context apart(tbb::task_group_context::isolated);
    tbb::task_group(apart).run_and_wait(work);
}

// An arena belongs to the call. More threads than the process allows would need a setting that is global.
void run_on(std::optional<std::size_t> threads, const std::function<void()>& work) {
    if (!threads) return run_apart(work);

    const std::size_t allowed =
        tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
    tbb::task_arena(static_cast<int>(std::min(*threads, allowed))).execute(work);
}

}  // namespace

std::string_view version() {
    return ID3_VERSION;
}

Call::Call(const Context& context, Notes notes) : context_(context) {
    if (context.threads == 0) throw usage_error("Context::threads must be at least 1");
    NoteHandler on_note;
    if (context.on_note || notes == Notes::keep)
        on_note = [this, notes](const Note& note) { take(note, notes); };
    feedback_ = Feedback(std::move(on_note), context.on_progress ? &progress_ : nullptr);
}

void Call::take(const Note& note, Notes notes) {
    const Note told{worded(note.text), note.is_warning, note.cells};
    const std::scoped_lock lock(turn_);
    if (notes == Notes::keep) notes_.push_back(told);
    if (context_.on_note) context_.on_note(told);
}

void Call::execute(const std::function<void()>& work) {
    run_here([&] { run_on(context_.threads, work); });
}

void Call::run_here(const std::function<void()>& work) const {
    try {
        work();
    } catch (const Error& error) {
        throw_if_stopped();
        const std::string message = worded(error.what());
        if (message == error.what()) throw;  // a handler's own error keeps its type
        throw Error(error.kind(), message);
    }
    throw_if_stopped();
}

void Call::write(std::ostream& stream, const std::function<void(Output&)>& work) {
    execute([&] {
        const auto require = [](const std::ostream& written) {
            if (!written) throw data_error("cannot write to the stream");
        };
        Output out([&](std::string_view text) { require(stream.write(text.data(), std::ssize(text))); });
        work(out);
        out.flush();
        require(stream.flush());
    });
}

}  // namespace id3

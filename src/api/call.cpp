#include "api/call.hpp"

#include <tbb/global_control.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <ostream>

#include "text/message.hpp"

namespace id3 {
namespace {

// If the caller's own tasks were cancelled, the loops of this work would otherwise end half done.
void run_isolated(const std::function<void()>& work) {
    tbb::task_group_context isolated(tbb::task_group_context::isolated);
    tbb::task_group(isolated).run_and_wait(work);
}

// An arena belongs to the call. More threads than the process allows would need a setting that is global.
void run_on(std::optional<std::size_t> threads, const std::function<void()>& work) {
    if (!threads) return run_isolated(work);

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
    const auto take = [this, notes](const Note& note) {
        if (context_.stop.stop_requested()) return;  // the note may be about a model that was cut short
        const std::scoped_lock lock(handler_mutex_);
        if (notes == Notes::keep) notes_.push_back(note);
        if (context_.on_note) context_.on_note(note);
    };
    const bool has_handler = context.on_note || notes == Notes::keep;
    feedback_ = Feedback(has_handler ? take : NoteHandler(), context.option_names, &progress_);
}

void Call::execute(const std::function<void()>& work) {
    run_here([&] { run_on(context_.threads, work); });
}

void Call::run_here(const std::function<void()>& work) const {
    throw_if_stopped();
    try {
        work();
    } catch (const Error& error) {
        throw_if_stopped();
        const std::optional<Error> reworded = Message::reworded(error, context_.option_names);
        if (!reworded) throw;  // a handler's own error keeps its type
        throw Error(*reworded);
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

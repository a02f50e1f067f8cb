// One call of the library, which runs without the GIL on one thread while another watches it.
#pragma once

#include <nanobind/nanobind.h>

#include <id3/context.hpp>
#include <mutex>
#include <utility>

namespace id3::python {

namespace nb = nanobind;

// The library's threads never call into Python. They leave their notes and their progress here.
class Job {
public:
    Job(std::optional<std::size_t> threads, std::string command)
        : threads_(threads), command_(std::move(command)) {}

    // `work` gets the Context, and must not touch any Python object.
    template <typename Work>
    auto run(const Work& work) {
        const auto keep_note = [this](const Note& note) {
            const std::scoped_lock lock(mutex_);
            notes_.push_back(note);
        };
        const auto keep_progress = [this](const Progress& progress) {
            const std::scoped_lock lock(mutex_);
            progress_ = progress;
        };
        const nb::gil_scoped_release unlocked;
        return work(
            Context{threads_, keep_note, keep_progress, OptionNames::keywords, command_, stop_.get_token()});
    }

    void stop() { stop_.request_stop(); }

    [[nodiscard]] std::vector<Note> take_notes() {
        const std::scoped_lock lock(mutex_);
        return std::exchange(notes_, {});
    }

    [[nodiscard]] std::pair<std::string_view, std::optional<int>> progress() {
        const std::scoped_lock lock(mutex_);
        return {progress_.stage, progress_.percent};
    }

private:
    std::optional<std::size_t> threads_;
    std::string command_;
    std::stop_source stop_;
    std::mutex mutex_;
    std::vector<Note> notes_;
    Progress progress_;
};

}  // namespace id3::python

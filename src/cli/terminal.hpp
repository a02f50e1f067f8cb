// Standard output for results, and standard error for notes, errors and progress.
#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "text/feedback.hpp"
#include "text/output.hpp"

namespace id3::cli {

class Terminal {
public:
    // `quiet` silences notes and progress, but not warnings.
    explicit Terminal(bool quiet);
    Terminal(const Terminal&) = delete;
    Terminal& operator=(const Terminal&) = delete;
    ~Terminal();

    Output& out() { return out_; }
    [[nodiscard]] const Feedback& feedback() const { return feedback_; }
    [[nodiscard]] const std::vector<Note>& notes() const { return notes_; }

private:
    void show_note(const Note& note);
    void write_result(std::string_view bytes);
    void show_progress_until_done();
    void erase_progress();

    bool quiet_;
    bool results_on_screen_;
    Progress progress_;
    Feedback feedback_;
    Output out_;
    std::vector<Note> notes_;

    std::mutex screen_;
    std::condition_variable finishing_;
    bool finished_ = false;
    bool progress_on_screen_ = false;
    std::thread progress_thread_;
};

// Allocates nothing, so it can report that memory ran out.
void show_error(std::string_view message);

}  // namespace id3::cli

// Standard output for results, and standard error for notes, errors and progress.
#pragma once

#include <condition_variable>
#include <id3/context.hpp>
#include <mutex>
#include <thread>

#include "io/output_file.hpp"

namespace id3::cli {

class Terminal {
public:
    // `quiet` silences notes and progress, but not warnings.
    explicit Terminal(bool quiet);
    Terminal(const Terminal&) = delete;
    Terminal& operator=(const Terminal&) = delete;
    ~Terminal();

    std::ostream& out() { return out_; }
    [[nodiscard]] bool has_results_on_screen() const { return results_on_screen_; }
    void show_note(const Note& note);

    // Only if the run lasts long enough.
    void show_progress(const Progress& progress);

private:
    void write_result(std::string_view bytes);
    void show_progress_until_done();
    void erase_progress();

    bool quiet_;
    bool results_on_screen_;
    SinkStream out_;

    std::mutex screen_;
    std::condition_variable finishing_;
    Progress progress_;
    bool finished_ = false;
    bool progress_on_screen_ = false;
    std::thread progress_thread_;
};

// Allocates nothing, so it can report that memory ran out.
void show_error(std::string_view message);

}  // namespace id3::cli

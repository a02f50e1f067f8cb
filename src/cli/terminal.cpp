#include "cli/terminal.hpp"

#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>

#include "io/output_file.hpp"

namespace id3::cli {
namespace {

using namespace std::chrono_literals;

bool is_capable_terminal(int descriptor) {
    const char* kind = std::getenv("TERM");
    return isatty(descriptor) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

// A message that cannot be shown has nowhere else to go, so failures here are ignored.
void show_line(const char* label, const char* colour, std::string_view text) {
    const char* no_colour = std::getenv("NO_COLOR");
    const bool coloured = is_capable_terminal(STDERR_FILENO) && (no_colour == nullptr || *no_colour == '\0');
    std::fprintf(stderr, "%s%s:%s %.*s\n", coloured ? colour : "", label, coloured ? "\033[0m" : "",
                 static_cast<int>(text.size()), text.data());
}

}  // namespace

Terminal::Terminal(bool quiet)
    : quiet_(quiet),
      results_on_screen_(isatty(STDOUT_FILENO) != 0),

      out_([this](std::string_view bytes) { write_result(bytes); }) {
    if (!quiet && is_capable_terminal(STDERR_FILENO))
        progress_thread_ = std::thread([this] { show_progress_until_done(); });
}

Terminal::~Terminal() {
    if (!progress_thread_.joinable()) return;
    {
        const std::scoped_lock lock(screen_);
        finished_ = true;
        erase_progress();
    }
    finishing_.notify_one();
    progress_thread_.join();
}

void Terminal::show_note(const Note& note) {
    const std::scoped_lock lock(screen_);

    if (quiet_ && !note.is_warning) return;
    erase_progress();
    note.is_warning ? show_line("warning", "\033[1;33m", note.text)
                    : show_line("note", "\033[36m", note.text);
}

void Terminal::show_progress(const Progress& progress) {
    const std::scoped_lock lock(screen_);
    progress_ = progress;
}

void Terminal::write_result(std::string_view bytes) {
    if (results_on_screen_) {
        const std::scoped_lock lock(screen_);
        finished_ = true;  // the results now show that work goes on
        erase_progress();
    }
    write_all(STDOUT_FILENO, bytes, "standard output");
}

void Terminal::show_progress_until_done() {
    std::unique_lock lock(screen_);
    for (auto pause = 500ms; !finishing_.wait_for(lock, pause, [this] { return finished_; }); pause = 100ms) {
        if (progress_.stage.empty()) continue;
        const std::string share = progress_.percent ? fmt::format(" {}%", *progress_.percent) : "";
        std::fputs(fmt::format("\r\033[K{}…{}", progress_.stage, share).c_str(), stderr);
        progress_on_screen_ = true;
    }
}

void Terminal::erase_progress() {
    if (std::exchange(progress_on_screen_, false)) std::fputs("\r\033[K", stderr);
}

void show_error(std::string_view message) {
    show_line("id3", "\033[1;31m", message);
}

}  // namespace id3::cli

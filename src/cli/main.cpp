#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <cstdlib>

#include "cli/command_line.hpp"
#include "cli/signals.hpp"
#include "text/unicode.hpp"

namespace id3::cli {
namespace {

enum ExitCode { success = 0, bad_data = 1, bad_usage = 2 };

void run(const std::vector<std::string>& words) {
    const CommandLine line(words);
    Terminal terminal(line.quiet);
    const auto run_command = [&] {
        line.command->run({terminal.out(), terminal.feedback(), line.json, words, terminal.notes()});
    };
    if (line.command == nullptr) {
        terminal.out().write(line.reply);
    } else if (line.threads) {
        const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, *line.threads);
        tbb::task_arena(static_cast<int>(*line.threads)).execute(run_command);
    } else {
        run_command();
    }
    terminal.out().flush();
}

ExitCode report_current_exception() {
    try {
        if (std::current_exception()) throw;
        show_error("stopped by an internal fault");
    } catch (const Error& error) {
        show_error(error.what());
        if (error.kind() == Error::Kind::usage) return bad_usage;
    } catch (const std::bad_alloc&) {
        show_error(
            "out of memory; use fewer rows or columns (--ignore), fewer --threads, or a larger machine");
    } catch (const std::exception& error) {
        show_error(printable(error.what()));
    }
    return bad_data;
}

}  // namespace
}  // namespace id3::cli

int main(int argc, char** argv) {
    id3::cli::set_up_signals();
    // oneTBB throws on a thread of its own when memory is too short to start another.
    std::set_terminate([] { std::_Exit(id3::cli::report_current_exception()); });
    try {
        id3::cli::run({argv + 1, argv + argc});
        return id3::cli::success;
    } catch (...) {
        return id3::cli::report_current_exception();
    }
}

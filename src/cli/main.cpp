#include <csignal>
#include <cstdlib>

#include "cli/command_line.hpp"
#include "cli/terminal.hpp"
#include "text/unicode.hpp"

namespace id3::cli {
namespace {

enum ExitCode { success = 0, bad_data = 1, bad_usage = 2 };

void run(const std::vector<std::string>& words) {
    const CommandLine line(words);
    Terminal terminal(line.quiet);
    // --threads is left out of the command, so that the bytes of a report do not depend on it.
    const Context context{.threads = line.threads,
                          .on_note = [&](const Note& note) { terminal.show_note(note); },
                          .on_progress = [&](const Progress& progress) { terminal.show_progress(progress); },
                          .option_names = OptionNames::flags,
                          .command = as_typed(words, "--threads")};
    if (line.command == nullptr) {
        terminal.out() << line.reply;
    } else {
        line.command->run({terminal.out(), context, line.json, words, terminal.has_results_on_screen()});
    }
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
    std::signal(SIGPIPE, SIG_DFL);  // `| head` ends quietly, whatever the parent had set
    std::signal(SIGXFSZ, SIG_IGN);  // a limit on file size becomes an ordinary failed write
    // oneTBB throws on a thread of its own when memory is too short to start another.
    std::set_terminate([] { std::_Exit(id3::cli::report_current_exception()); });
    try {
        id3::cli::run({argv + 1, argv + argc});
        return id3::cli::success;
    } catch (...) {
        return id3::cli::report_current_exception();
    }
}

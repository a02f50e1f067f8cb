#include "cli/signals.hpp"

#include <pthread.h>

#include <csignal>
#include <initializer_list>

namespace id3::cli {
namespace {

pthread_t main_thread;

// While the main thread holds signals back to finish a file, the system gives them to any other thread.
void die_on_main_thread(int signal) {
    if (pthread_equal(pthread_self(), main_thread) != 0) std::signal(signal, SIG_DFL);
    pthread_kill(main_thread, signal);
}

}  // namespace

void set_up_signals() {
    std::signal(SIGPIPE, SIG_DFL);  // `| head` ends quietly, whatever the parent had set
    std::signal(SIGXFSZ, SIG_IGN);  // a limit on file size becomes an ordinary failed write
    main_thread = pthread_self();
    for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM}) {
        struct sigaction inherited {};
        sigaction(signal, nullptr, &inherited);
        if (inherited.sa_handler != SIG_IGN) std::signal(signal, die_on_main_thread);  // nohup ignores one
    }
}

}  // namespace id3::cli

// The results of a command: on standard output, and in the file of --report, which a colleague gets.
#pragma once

#include <id3/report.hpp>

#include "cli/command.hpp"
#include "cli/paths.hpp"
#include "cli/saved_files.hpp"

namespace id3::cli {

class ReportFile {
public:
    void declare(const Flags& flags);
    void declare_verbose(const Flags& flags);

    // Throws if its name suggests another format, or is that of a file that the command also uses.
    void check(Paths inputs, Paths other_outputs = {}) const;

    [[nodiscard]] bool is_wanted() const { return path_.has_value(); }
    [[nodiscard]] bool is_verbose() const { return options_.verbose; }

    // The file comes first, since a reader that closes the pipe ends the program.
    template <typename Results>
    void save_and_print(const Results& results, SavedFiles& files, const Invocation& invocation) const {
        const Context& context = invocation.context;
        files.save("report", path_, [&](std::ostream& out) {
            write_report(out, results,
                         extension_of(path_.value()) == ".md" ? ReportStyle::markdown : ReportStyle::html,
                         context, options_);
        });
        context.on_progress({"writing"});
        write_report(invocation.out, results, invocation.json ? ReportStyle::json : ReportStyle::text,
                     context);
    }

private:
    std::optional<std::string> path_;
    ReportOptions options_;
};

}  // namespace id3::cli

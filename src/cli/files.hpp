// The files that a command line names. They are checked before any long work, and saved as soon as they are
// ready.
#pragma once

#include <id3/context.hpp>
#include <id3/fit.hpp>
#include <id3/report.hpp>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/command.hpp"
#include "io/output_file.hpp"

namespace id3::cli {

using Paths = std::initializer_list<std::optional<std::string>>;

// With its dot and in small letters, or empty.
std::string extension_of(const std::string& path);

// Throws if a name is empty, or if standard input would have to serve twice.
void check_inputs(Paths inputs);

struct OutputFlag {
    std::string_view name;
    FileKind kind;
};

// Throws if writing to `output` would destroy another file, or clearly cannot work.
void check_output(const OutputFlag& flag, const std::optional<std::string>& output, Paths inputs,
                  Paths other_outputs = {});

// Saves a command's files, and says so if the command fails afterwards.
class SavedFiles {
public:
    explicit SavedFiles(const Context& context) : context_(context) {}

    // Does nothing without a path. `what` is a noun, such as "model".
    void save(std::string_view what, const std::optional<std::string>& path,
              const std::function<void(std::ostream&)>& write);

    void save_model(const std::optional<std::string>& path, const Fit& fit);

    void mention_if_fails(const std::function<void()>& work);

private:
    void save_with(std::string_view what, const std::optional<std::string>& path,
                   const std::function<void(const std::string&)>& save_at);

    const Context& context_;
    std::vector<std::string> saved_;  // a clause for each
};

// The results of a command: on standard output, and in the file of --report, which a colleague gets.
class ReportFile {
public:
    void declare(const Flags& flags);
    void declare_verbose(const Flags& flags);

    // Throws if its name suggests another format, or is that of a file that the command also uses.
    void check(Paths inputs, Paths other_outputs = {}) const;

    [[nodiscard]] bool is_wanted() const { return path_.has_value(); }

    // For a command in which --verbose has no other use.
    void refuse_needless_verbose() const;

    // The file comes first, since a reader that closes the pipe ends the program.
    template <typename Results>
    void save_and_print(const Results& results, SavedFiles& files, const Invocation& invocation,
                        std::optional<std::size_t> first_rules = {}) const {
        const Context& context = invocation.context;
        files.save("report", path_, [&](std::ostream& out) {
            write_report(out, results,
                         extension_of(path_.value()) == ".md" ? ReportStyle::markdown : ReportStyle::html,
                         context, options_);
        });
        context.on_progress({"writing"});
        write_report(invocation.out, results, invocation.json ? ReportStyle::json : ReportStyle::text,
                     context, {.first_rules = first_rules});
    }

private:
    std::optional<std::string> path_;
    ReportOptions options_;
};

}  // namespace id3::cli

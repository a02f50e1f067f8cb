// --report: the file that a colleague gets.
#pragma once

#include "cli/command.hpp"
#include "cli/paths.hpp"
#include "cli/saved_files.hpp"
#include "render/page/findings.hpp"

namespace id3::cli {

// The command and its notes so far.
Provenance origin_of(const Context& context);

class ReportFile {
public:
    void declare(const Flags& flags);

    // Throws if its name suggests another format, or is that of a file that the command also uses.
    void check(Paths inputs, Paths other_outputs = {}) const;

    [[nodiscard]] bool is_wanted() const { return path_.has_value(); }

    // Before anything is printed, since a reader that closes the pipe ends the program.
    void save(SavedFiles& files, const TrainedModel& model, Findings findings) const;

private:
    [[nodiscard]] std::string extension() const;

    std::optional<std::string> path_;
};

}  // namespace id3::cli

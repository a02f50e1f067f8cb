// Parses the command line, and says which command it asks for.
#pragma once

#include "cli/command.hpp"

namespace id3::cli {

class CommandLine {
public:
    // Throws a usage error for a bad one.
    explicit CommandLine(std::vector<std::string> words);

    Command* command = nullptr;  // null if `reply` is all that was asked for
    std::string reply;           // the help or the version
    bool json = false;
    bool quiet = false;
    std::optional<std::size_t> threads;

private:
    void declare_common_flags(CLI::App& app);
    void lift_columns(std::vector<std::string>& words, const CLI::App& predict);
    void refuse_ambiguous_columns() const;

    ColumnFlags columns_;
    std::vector<std::unique_ptr<Command>> commands_;
};

// The command for a shell, less any one option with its value.
std::string as_typed(std::span<const std::string> words, std::optional<std::string_view> without);

}  // namespace id3::cli

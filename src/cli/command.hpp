// What main needs from each command.
#pragma once

#include <id3/context.hpp>
#include <iosfwd>
#include <memory>

#include "cli/column_flags.hpp"
#include "cli/flags.hpp"

namespace id3::cli {

struct CommandHelp {
    std::string name;
    std::string summary;
    std::string examples;
};

struct Invocation {
    std::ostream& out;
    const Context& context;
    bool json = false;
    std::span<const std::string> words{};  // as they were typed
    bool is_on_screen = false;             // `out` is a terminal, and no pipe or file
};

class Command {
public:
    Command() = default;
    Command(const Command&) = delete;  // its flags point at its members
    Command& operator=(const Command&) = delete;
    virtual ~Command() = default;

    [[nodiscard]] virtual CommandHelp help() const = 0;
    virtual void declare(const Flags& flags) = 0;
    virtual void run(const Invocation& invocation) = 0;
};

std::unique_ptr<Command> describe_command();
std::unique_ptr<Command> train_command();
std::unique_ptr<Command> predict_command(ColumnFlags& columns);  // which are filled in before it runs
std::unique_ptr<Command> evaluate_command();
std::unique_ptr<Command> refit_command();
std::unique_ptr<Command> compare_command();
std::unique_ptr<Command> drift_command();
std::unique_ptr<Command> show_command();
std::unique_ptr<Command> regress_command();

}  // namespace id3::cli

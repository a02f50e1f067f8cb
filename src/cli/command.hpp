// What main needs from each command.
#pragma once

#include <memory>

#include "cli/flags.hpp"
#include "cli/terminal.hpp"
#include "text/json_writer.hpp"

namespace id3::cli {

struct CommandHelp {
    std::string name;
    std::string summary;
    std::string examples;
};

struct Context {
    Output& out;
    const Feedback& feedback;
    bool json = false;
    std::span<const std::string> words;  // of the command line
    const std::vector<Note>& notes;      // so far, shown or not

    template <typename Fields>
    void write_json(const Fields& write_fields) const {
        JsonWriter writer(out);
        writer.object([&] { write_fields(writer); });
    }
};

class Command {
public:
    Command() = default;
    Command(const Command&) = delete;  // its flags point at its members
    Command& operator=(const Command&) = delete;
    virtual ~Command() = default;

    [[nodiscard]] virtual CommandHelp help() const = 0;
    virtual void declare(const Flags& flags) = 0;
    virtual void run(const Context& context) = 0;
};

std::unique_ptr<Command> train_command();
std::unique_ptr<Command> evaluate_command();
std::unique_ptr<Command> show_command();
std::unique_ptr<Command> regress_command();

}  // namespace id3::cli

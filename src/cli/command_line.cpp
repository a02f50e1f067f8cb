#include "cli/command_line.hpp"

#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <id3/read.hpp>
#include <sstream>

#include "text/escapes.hpp"
#include "text/message.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3::cli {
namespace {

constexpr std::size_t most_threads = 256;

// Only options that every command has can come before it.
std::size_t command_position(std::span<const std::string> words) {
    std::size_t position = 0;
    while (position < words.size() && words[position].starts_with('-'))
        position += words[position] == "--threads" ? 2 : 1;
    return position;
}

std::vector<const CLI::App*> commands_of(const CLI::App& app) {
    return app.get_subcommands(std::function<bool(const CLI::App*)>());
}

const CLI::App& command_called(const CLI::App& app, const std::string& word) {
    std::vector<std::string> names;
    for (const CLI::App* command : commands_of(app)) {
        if (command->check_name(word)) return *command;
        names.push_back(command->get_name());
    }
    const std::string hint = did_you_mean(word, names);
    throw usage_error("{} is not a command{}", in_quotes(word),
                      hint.empty() ? "; the commands are " + list_of(names, names.size()) : hint);
}

std::vector<std::string> option_names(const CLI::App& command) {
    std::vector<std::string> names;
    for (const CLI::Option* option : command.get_options()) names.push_back(option->get_name());
    return names;
}

std::string hint_for_option(const CLI::App& app, const CLI::App& command, const std::string& flag) {
    if (flag == "--as" || flag == "--plot")
        return "; id3 show MODEL --as FORMAT draws or exports a model that -o saved";
    if (flag == "-o" || flag == "--output") return "; it writes to standard output, so add > FILE";
    for (const CLI::App* other : commands_of(app)) {
        if (other->get_option_no_throw(flag) != nullptr)
            return fmt::format(", which is an option of {}", other->get_name());
    }
    return flag.starts_with("--") ? did_you_mean(flag, option_names(command)) : "";
}

bool takes_value(const CLI::App& command, const std::string& word) {
    const CLI::Option* option = word.starts_with('-') ? command.get_option_no_throw(word) : nullptr;
    return option != nullptr && option->get_items_expected_max() > 0;
}

bool is_option(const CLI::App& command, const std::string& word) {
    return word.starts_with('-') && command.get_option_no_throw(word.substr(0, word.find('='))) != nullptr;
}

// CLI11 takes the word after an option for its value, even if that word is another option, or if the first
// was written as `--flag=`.
void settle_values(const CLI::App& command, std::vector<std::string>& words) {
    for (auto word = words.begin(); word != words.end() && *word != "--"; ++word) {
        if (word->ends_with('=') && takes_value(command, word->substr(0, word->size() - 1))) {
            word->pop_back();
            word = words.emplace(word + 1);
        } else if (takes_value(command, *word)) {
            const std::string& flag = *word;
            if (++word == words.end() || is_option(command, *word))
                throw usage_error("{0} needs a value: {0} {1}", flag,
                                  command.get_option(flag)->get_type_name());
        }
    }
}

// CLI11 would name the unknown arguments, but not the option that was probably meant.
void refuse_unknown_arguments(const CLI::App& app, const CLI::App& command) {
    const std::vector<std::string> remaining = app.remaining(true);
    const auto unknown =
        std::ranges::find_if(remaining, [](const std::string& word) { return word != "--"; });
    if (unknown == remaining.end()) return;
    const std::string hint = unknown->starts_with('-')
                                 ? hint_for_option(app, command, unknown->substr(0, unknown->find('=')))
                                 : "";
    throw usage_error("{} does not take {}{}", command.get_name(), in_quotes(*unknown),
                      hint.empty() ? fmt::format("; see id3 {} --help", command.get_name()) : hint);
}

}  // namespace

std::string as_typed(std::span<const std::string> words, std::optional<std::string_view> without) {
    std::string command = "id3";
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (words[i] == without) {
            ++i;
        } else if (std::string_view(words[i]).substr(0, words[i].find('=')) != without) {
            command += " " + quoted_for_shell(words[i]);
        }
    }
    return command;
}

CommandLine::CommandLine(std::vector<std::string> words) {
    commands_.push_back(train_command());
    commands_.push_back(describe_command());
    commands_.push_back(predict_command(columns_));
    commands_.push_back(evaluate_command());
    commands_.push_back(refit_command());
    commands_.push_back(compare_command());
    commands_.push_back(drift_command());
    commands_.push_back(show_command());
    commands_.push_back(regress_command());

    CLI::App app("id3 turns a table into rules that you can read, check by hand and ship.", "id3");
    app.allow_extras()->require_subcommand(0, 1);
    app.get_formatter()->column_width(28);
    for (const auto& each : commands_) {
        const CommandHelp help = each->help();
        CLI::App& subcommand =
            *app.add_subcommand(help.name, help.summary)->footer("Examples:\n" + help.examples);
        each->declare(Flags(subcommand));
        declare_common_flags(subcommand);
    }
    declare_common_flags(app);
    app.footer(
        "Examples:\n  id3 describe data/subscriptions.csv\n  id3 train data/play_tennis.csv\n\nEach command "
        "has its own --help.");
    const CLI::App& predict = *app.get_subcommand("predict")->alias("classify");

    const std::size_t position = command_position(words);
    const CLI::App& named = position < words.size() ? command_called(app, words[position]) : app;
    if (&named == &predict) lift_columns(words, predict);
    try {
        settle_values(named, words);
        app.parse(std::vector<std::string>(words.rbegin(), words.rend()));
    } catch (const CLI::ParseError& outcome) {
        refuse_ambiguous_columns();
        if (outcome.get_exit_code() != 0) throw usage_error("{}; see --help", printable(outcome.what()));
        std::ostringstream text;
        app.exit(outcome, text);
        reply = text.str();
        // CLI11 ends each heading with a colon, also one that is a question.
        for (std::size_t at = 0; (at = reply.find("?:\n", at)) != std::string::npos;) reply.erase(at + 1, 1);
        return;
    } catch (const Error&) {
        refuse_ambiguous_columns();
        throw;
    }

    if (app.get_subcommands().empty())
        throw usage_error("name a command, as in: id3 train DATA.csv; id3 --help lists them");
    const CLI::App& chosen = *app.get_subcommands().front();
    if (app.remaining_size(true) > 0) {
        refuse_ambiguous_columns();
        columns_.refuse_loose_words();
    }
    refuse_unknown_arguments(app, chosen);
    command = std::ranges::find(commands_, chosen.get_name(), [](const auto& each) {
                  return each->help().name;
              })->get();
}

void CommandLine::declare_common_flags(CLI::App& app) {
    const Flags flags(app, "Everywhere");
    flags.toggle("--json", "Print the result as JSON", json);
    flags.toggle("--quiet", "Print no notes and no progress", quiet);
    flags.number({"--threads", "N", "Use at most N threads (default: every core)"}, {1, most_threads},
                 threads);
    app.set_help_flag("-h,--help", "Print this help")->group("Everywhere");
    app.set_version_flag("--version",
                         fmt::format("id3 {}\nReads {}", version(), fmt::join(input_formats(), ", ")))
        ->description("Print the version, and the formats that it reads")
        ->group("Everywhere");
}

void CommandLine::lift_columns(std::vector<std::string>& words, const CLI::App& predict) {
    columns_.lift_from(
        words, command_position(words) + 1, option_names(predict), [&](const std::string& flag) {
            const CLI::Option* option = predict.get_option_no_throw(flag);
            if (option == nullptr) return FlagKind::not_an_option;
            return option->get_items_expected_max() == 0 ? FlagKind::toggle : FlagKind::takes_value;
        });
}

// For a command line that will not run: `--version 2` may be about a column called version.
void CommandLine::refuse_ambiguous_columns() const {
    if (columns_.positionals.empty() || columns_.positionals.front() == "-") return;
    try {
        columns_.refuse_ambiguity(read_model(columns_.positionals.front()).columns());
    } catch (const Error& error) {
        if (error.kind() == Error::Kind::usage) throw;
    }
}

}  // namespace id3::cli

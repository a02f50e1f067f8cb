// Declares options. It is the one header between the commands and CLI11, which is slow to compile.
#pragma once

#include <cstdint>
#include <functional>
#include <id3/options.hpp>
#include <span>
#include <string>
#include <string_view>

namespace CLI {  // NOLINT(readability-identifier-naming): CLI11's name
class App;
}

namespace id3::cli {

// `names` is as CLI11 takes it: "-o,--output" for an option, "MODEL" for a positional argument.
struct Flag {
    std::string names;
    std::string placeholder;
    std::string help;
};

struct Bounds {
    std::uint64_t least = 0;
    std::uint64_t most = UINT64_MAX;
};

// Splits a list at its commas. An item that holds one goes in double quotes, as in CSV.
std::vector<std::string> items_in(std::string_view list);

class Flags {
public:
    explicit Flags(CLI::App& command, std::string group = "Options")
        : command_(&command), group_(std::move(group)) {}

    // The same command, under another heading of its help.
    [[nodiscard]] Flags in_group(std::string group) const { return Flags(*command_, std::move(group)); }

    void argument(const std::string& name, const std::string& help, std::string& into) const;
    void toggle(const std::string& names, const std::string& help, bool& into, bool value = true) const;
    void text(const Flag& flag, const std::function<void(const std::string&)>& take) const;
    void text(const Flag& flag, std::optional<std::string>& into) const;
    void repeated(const Flag& flag, const std::function<void(const std::string&)>& take) const;
    void list(const Flag& flag, std::vector<std::string>& into) const;  // A,B
    void number(const Flag& flag, Bounds bounds, const std::function<void(std::uint64_t)>& take) const;
    void number(const Flag& flag, Bounds bounds, std::optional<std::size_t>& into) const;

    // `choices` are in the order of the enum.
    template <typename Enum>
    void choice(const std::string& names, const std::string& help, std::span<const std::string_view> choices,
                std::optional<Enum>& into) const {
        choice_index(names, help, choices, [&into](std::size_t index) { into = static_cast<Enum>(index); });
    }

private:
    void choice_index(const std::string& names, const std::string& help,
                      std::span<const std::string_view> choices,
                      const std::function<void(std::size_t)>& take) const;

    CLI::App* command_;
    std::string group_;
};

}  // namespace id3::cli

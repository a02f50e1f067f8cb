#include "cli/flags.hpp"

#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <charconv>

#include "text/message.hpp"
#include "text/phrase.hpp"
#include "text/unicode.hpp"

namespace id3::cli {
namespace {

std::string long_name(const std::string& names) {
    return names.substr(names.find(',') + 1);
}

}  // namespace

std::vector<std::string> items_in(std::string_view list) {
    std::vector<std::string> items(1);
    bool is_quoted = false;
    for (std::size_t i = 0; i < list.size(); ++i) {
        const std::string_view rest = list.substr(i + 1);
        const bool is_quote = list[i] == '"';
        if (is_quote && is_quoted && rest.starts_with('"')) {
            items.back() += list[++i];
        } else if (is_quote && (is_quoted || (trimmed(items.back()).empty() &&
                                              rest.find('"') != std::string_view::npos))) {
            is_quoted = !is_quoted;
        } else if (list[i] == ',' && !is_quoted) {
            items.emplace_back();
        } else {
            items.back() += list[i];
        }
    }
    return items;
}

void Flags::argument(const std::string& name, const std::string& help, std::string& into) const {
    command_->add_option(name, into, help)->required()->type_name("");
}

void Flags::toggle(const std::string& names, const std::string& help, bool& into, bool value) const {
    command_
        ->add_flag_callback(
            names, [&into, value] { into = value; }, help)
        ->group(group_)
        ->disable_flag_override();
}

void Flags::text(const Flag& flag, const std::function<void(const std::string&)>& take) const {
    command_->add_option_function<std::string>(flag.names, take, flag.help)
        ->type_name(flag.placeholder)
        ->group(group_);
}

void Flags::text(const Flag& flag, std::optional<std::string>& into) const {
    text(flag, [&into](const std::string& value) { into = value; });
}

void Flags::repeated(const Flag& flag, const std::function<void(const std::string&)>& take) const {
    const auto take_each = [take](const CLI::results_t& values) {
        for (const std::string& value : values) take(value);
        return true;
    };
    command_->add_option(flag.names, CLI::callback_t(take_each), flag.help)
        ->take_all()
        ->type_name(flag.placeholder)
        ->group(group_);
}

void Flags::list(const Flag& flag, std::vector<std::string>& into) const {
    repeated(flag, [&into](const std::string& items) {
        for (const std::string& item : items_in(items)) into.push_back(item);
    });
}

void Flags::number(const Flag& flag, Bounds bounds, const std::function<void(std::uint64_t)>& take) const {
    text(flag, [name = long_name(flag.names), bounds, take](const std::string& typed) {
        std::uint64_t value = 0;
        const char* end = typed.data() + typed.size();
        const auto parsed = std::from_chars(typed.data(), end, value);
        if (parsed.ec != std::errc{} || parsed.ptr != end || value < bounds.least || value > bounds.most) {
            throw usage_error("{} needs a whole number from {}{}, not {}", name, bounds.least,
                              bounds.most == UINT64_MAX ? " up" : fmt::format(" to {}", bounds.most),
                              in_quotes(typed));
        }
        take(value);
    });
}

void Flags::number(const Flag& flag, Bounds bounds, std::optional<std::size_t>& into) const {
    number(flag, bounds, [&into](std::uint64_t value) { into = value; });
}

void Flags::choice_index(const std::string& names, const std::string& help,
                         std::span<const std::string_view> choices,
                         const std::function<void(std::size_t)>& take) const {
    const std::string all = fmt::format("{}", fmt::join(choices, "|"));
    text({names, all, help}, [names, choices, all, take](const std::string& typed) {
        const auto found = std::ranges::find(choices, typed);
        if (found == choices.end()) {
            const std::vector<std::string> known(choices.begin(), choices.end());
            throw usage_error("{} takes {}, not {}{}", names, all, in_quotes(typed),
                              did_you_mean(typed, known));
        }
        take(static_cast<std::size_t>(found - choices.begin()));
    });
}

}  // namespace id3::cli

// The text of a note or an error. It names options as flags for the command, as fields for a program, and as
// keywords for Python.
#pragma once

#include <fmt/format.h>

#include <array>
#include <id3/context.hpp>
#include <string>
#include <type_traits>
#include <vector>

#include "text/option.hpp"

namespace id3 {

// Code that reports something cannot know who will read it, so a message is worded in every way.
class Message {
public:
    struct Wording {
        std::string text{};
        std::vector<std::string> options{};  // those that the text names
    };

    Message() = default;
    Message(const char* text);
    Message(const std::string& text);
    Message(Option option);
    Message(Wording with_fields, Wording with_flags, Wording with_keywords);

    [[nodiscard]] const Wording& worded(OptionNames names) const {
        return wordings_.at(static_cast<std::size_t>(names));
    }

    // The error names options as fields, and keeps this message so that a call can word it anew.
    [[nodiscard]] Error as_error(Error::Kind kind) const;

    // The message that the error was made from, or else its text.
    static Message of(const Error& error) { return error.source_ ? *error.source_ : Message(error.what()); }
    // None for an error that was not made from a message.
    static std::optional<Error> reworded(const Error& error, OptionNames names);

private:
    std::array<Wording, 3> wordings_;  // in the order of OptionNames
};

// With a value, as in --skip 3, CsvOptions::skip = 3 and skip=3.
Message set_to(Option option, std::size_t value);

// With a placeholder, as in --skip N and skip=N. The field stands alone. `in_python` replaces the
// placeholder there.
Message with_placeholder(Option option, std::string_view placeholder, std::string_view in_python = "");

template <typename Argument>
concept NamesOptions = std::is_same_v<std::remove_cvref_t<Argument>, Option> ||
    std::is_same_v<std::remove_cvref_t<Argument>, Message>;

// A format string whose arguments may be Options and Messages. Plain fmt::format refuses both, so that no
// option can lose one of its names on the way.
template <typename... Args>
using MessageFormat = fmt::format_string<std::conditional_t<NamesOptions<Args>, std::string, Args>...>;

// The text of one argument. It adds the options that the argument names to `options`.
std::string word_argument(const Message& argument, OptionNames names, std::vector<std::string>& options);

template <typename Argument>
requires(!NamesOptions<Argument>) Argument &&
    word_argument(Argument&& argument, OptionNames /*names*/, std::vector<std::string>& /*options*/) {
    return std::forward<Argument>(argument);
}

template <typename... Args>
[[nodiscard]] Message message(MessageFormat<Args...> format, Args&&... args) {
    if constexpr ((NamesOptions<Args> || ...)) {
        const auto worded = [&](OptionNames names) {
            Message::Wording wording;
            wording.text =
                fmt::format(format, word_argument(std::forward<Args>(args), names, wording.options)...);
            return wording;
        };
        return {worded(OptionNames::fields), worded(OptionNames::flags), worded(OptionNames::keywords)};
    } else {
        return fmt::format(format, std::forward<Args>(args)...);
    }
}

template <typename... Args>
[[nodiscard]] Error data_error(MessageFormat<Args...> format, Args&&... args) {
    return message<Args...>(format, std::forward<Args>(args)...).as_error(Error::Kind::data);
}

template <typename... Args>
[[nodiscard]] Error usage_error(MessageFormat<Args...> format, Args&&... args) {
    return message<Args...>(format, std::forward<Args>(args)...).as_error(Error::Kind::usage);
}

}  // namespace id3

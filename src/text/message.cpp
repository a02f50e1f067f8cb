#include "text/message.hpp"

#include <algorithm>

namespace id3 {
namespace {

Message::Wording naming(std::string_view option, std::string_view ending) {
    return {fmt::format("{}{}", option, ending), {std::string(option)}};
}

}  // namespace

Message::Message(const char* text) : Message(std::string(text)) {}

Message::Message(const std::string& text) : Message({text}, {text}, {text}) {}

Message::Message(Wording with_fields, Wording with_flags, Wording with_keywords)
    : wordings_{std::move(with_fields), std::move(with_flags), std::move(with_keywords)} {}

Message::Message(Option option)
    : Message(naming(option.field, ""), naming(option.flag, ""), naming(option.keyword, "")) {}

Error Message::as_error(Error::Kind kind) const {
    const auto& [text, options] = worded(OptionNames::fields);
    Error error(kind, text, options);
    error.source_ = std::make_shared<const Message>(*this);
    return error;
}

std::optional<Error> Message::reworded(const Error& error, OptionNames names) {
    if (!error.source_) return std::nullopt;
    const auto& [text, options] = error.source_->worded(names);
    return Error(error.kind(), text, options);
}

Message set_to(Option option, std::size_t value) {
    return {naming(option.field, fmt::format(" = {}", value)), naming(option.flag, fmt::format(" {}", value)),
            naming(option.keyword, std::to_string(value))};
}

Message with_placeholder(Option option, std::string_view placeholder, std::string_view in_python) {
    return {naming(option.field, ""), naming(option.flag, fmt::format(" {}", placeholder)),
            naming(option.keyword, in_python.empty() ? placeholder : in_python)};
}

std::string word_argument(const Message& argument, OptionNames names, std::vector<std::string>& options) {
    // Compilers evaluate arguments in different orders, so the options are kept sorted.
    for (const std::string& option : argument.worded(names).options) {
        const auto place = std::ranges::lower_bound(options, option);
        if (place == options.end() || *place != option) options.insert(place, option);
    }
    return argument.worded(names).text;
}

}  // namespace id3

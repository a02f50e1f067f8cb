#include "text/option.hpp"

namespace id3 {
namespace {

constexpr char flag_follows = '\x01';
constexpr char field_follows = '\x02';
constexpr char option_ends = '\x03';

}  // namespace

std::string Option::marked() const {
    return fmt::format("{}{}{}{}{}", flag_follows, flag, field_follows, field, option_ends);
}

std::string Option::set_to(std::size_t value) const {
    return Option{fmt::format("{} {}", flag, value), fmt::format("{} = {}", field, value)}.marked();
}

std::string Option::taking(std::string_view placeholder) const {
    return Option{fmt::format("{} {}", flag, placeholder), field}.marked();
}

std::string with_names(std::string_view message, OptionNames names) {
    const char unwanted_follows = names == OptionNames::flags ? field_follows : flag_follows;
    std::string worded;
    bool is_wanted = true;
    for (const char letter : message) {
        if (letter == flag_follows || letter == field_follows || letter == option_ends) {
            is_wanted = letter != unwanted_follows;
        } else if (is_wanted) {
            worded += letter;
        }
    }
    return worded;
}

}  // namespace id3

#include "model/file/json_screen.hpp"

#include "model/file/json_fields.hpp"
#include "table/limits.hpp"
#include "text/fail.hpp"

namespace id3 {
namespace {

// Far more than any number, with any indentation.
constexpr std::size_t most_bytes_between_punctuation = std::size_t{1} << 20;

bool is_json_blank(char letter) {
    return letter == ' ' || letter == '\n' || letter == '\r' || letter == '\t';
}

bool is_of_number_or_word(char letter) {
    constexpr std::string_view others = ".+-Etruefalsenull";
    return (letter >= '0' && letter <= '9') || others.find(letter) != std::string_view::npos;
}

}  // namespace

void JsonScreen::check(std::string_view part) {
    for (const char letter : part) in_string_ ? check_in_string(letter) : check_outside_strings(letter);
}

void JsonScreen::check_in_string(char letter) {
    require(static_cast<unsigned char>(letter) >= ' ', invalid_json);
    in_string_ = escaped_ || letter != '"';
    escaped_ = !escaped_ && letter == '\\';
}

void JsonScreen::check_outside_strings(char letter) {
    require(!has_ended_ || is_json_blank(letter), invalid_json);
    if (letter == '"') {
        in_string_ = true;
    } else if (letter == '[' || letter == '{') {
        if (++depth_ > limits::model_nesting)
            throw data_error("it nests over {} levels deep", limits::model_nesting);
    } else if (letter == ']' || letter == '}') {
        has_ended_ = --depth_ == 0;
    } else if (letter == ',' || letter == ':') {
        bytes_since_punctuation_ = 0;
    } else {
        require(is_json_blank(letter) || is_of_number_or_word(letter), invalid_json);
        require(++bytes_since_punctuation_ <= most_bytes_between_punctuation, invalid_json);
    }
}

}  // namespace id3

#include "model/file/json_fields.hpp"

#include <cmath>

#include "table/limits.hpp"
#include "text/message.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

std::string checked_text(const Json& value, const char* what) {
    if (!value.is_string() || find_invalid_text(value.get_ref<const std::string&>())) {
        throw data_error("\"{}\" must hold text", what);
    }
    return value.get<std::string>();
}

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

void require(bool holds, const char* problem) {
    if (!holds) throw data_error("{}", problem);
}

const Json& field_of(const Json& object, const char* key) {
    const auto found = object.find(key);
    if (found == object.end()) throw data_error("\"{}\" is absent", key);
    return *found;
}

const Json::array_t& array_of(const Json& object, const char* key) {
    const Json& value = field_of(object, key);
    if (!value.is_array()) throw data_error("\"{}\" must be a list", key);
    return value.get_ref<const Json::array_t&>();
}

bool flag_of(const Json& object, const char* key) {
    const auto found = object.find(key);
    if (found == object.end()) return false;
    if (!found->is_boolean()) throw data_error("\"{}\" must be true or false", key);
    return found->get<bool>();
}

std::string text_of(const Json& object, const char* key) {
    return checked_text(field_of(object, key), key);
}

std::vector<std::string> texts_of(const Json& object, const char* key) {
    std::vector<std::string> texts;
    for (const Json& item : array_of(object, key)) texts.push_back(checked_text(item, key));
    return texts;
}

std::vector<double> numbers_of(const Json& object, const char* key) {
    std::vector<double> numbers;
    for (const Json& item : array_of(object, key)) numbers.push_back(finite_number(item, key));
    return numbers;
}

std::uint32_t whole_number_below(const Json& value, std::size_t limit, const char* what) {
    if (!value.is_number_unsigned() || value.get<std::uint64_t>() >= limit) {
        throw data_error("\"{}\" must hold whole numbers below {}", what, limit);
    }
    return value.get<std::uint32_t>();
}

double finite_number(const Json& value, const char* what) {
    if (!value.is_number() || !std::isfinite(value.get<double>()))
        throw data_error("\"{}\" must hold numbers", what);
    return value.get<double>();
}

const Json& Items::next() {
    if (used_ == items_.size()) throw data_error("\"{}\" is too short", key_);
    return items_[used_++];
}

void Items::require_all_used() const {
    if (used_ < items_.size()) throw data_error("\"{}\" is too long", key_);
}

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

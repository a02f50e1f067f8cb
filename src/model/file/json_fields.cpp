#include "model/file/json_fields.hpp"

#include <cmath>

#include "text/fail.hpp"
#include "text/unicode.hpp"

namespace id3 {
namespace {

std::string checked_text(const Json& value, const char* what) {
    if (!value.is_string() || find_invalid_text(value.get_ref<const std::string&>())) {
        throw data_error("\"{}\" must hold text", what);
    }
    return value.get<std::string>();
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

}  // namespace id3

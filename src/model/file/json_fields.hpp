// Checked access to the parsed JSON of a model file.
#pragma once

#include <nlohmann/json.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace id3 {

using Json = nlohmann::json;

// Throws, with `problem` as the reason, unless `holds`.
void require(bool holds, const char* problem);

const Json& field_of(const Json& object, const char* key);
const Json::array_t& array_of(const Json& object, const char* key);
bool flag_of(const Json& object, const char* key);  // false if it is absent
std::string text_of(const Json& object, const char* key);
std::vector<std::string> texts_of(const Json& object, const char* key);
std::vector<double> numbers_of(const Json& object, const char* key);  // all finite

// `what` names the value in the error.
std::uint32_t whole_number_below(const Json& value, std::size_t limit, const char* what);
double finite_number(const Json& value, const char* what);

// Hands out the items of one of a model's parallel arrays in turn.
class Items {
public:
    Items(const Json& arrays, const char* key) : key_(key), items_(array_of(arrays, key)) {}

    const Json& next();
    std::uint32_t next_below(std::size_t limit) { return whole_number_below(next(), limit, key_); }
    double next_number() { return finite_number(next(), key_); }

    void require_all_used() const;

private:
    const char* key_;
    const Json::array_t& items_;
    std::size_t used_ = 0;
};

constexpr const char* invalid_json = "its JSON is invalid or cut short";

// Looks over JSON as it arrives, so that junk is refused before it is read whole or costs a parser memory.
class JsonScreen {
public:
    // Takes the next part of a text that starts with "{". Throws the reason if it cannot be a model's.
    void check(std::string_view part);

private:
    void check_in_string(char letter);
    void check_outside_strings(char letter);

    std::size_t depth_ = 0;
    std::size_t bytes_since_punctuation_ = 0;
    bool in_string_ = false;
    bool escaped_ = false;
    bool has_ended_ = false;
};

}  // namespace id3

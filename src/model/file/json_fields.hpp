// Checked access to the parsed JSON of a model file.
#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

namespace id3 {

using Json = nlohmann::json;

// Throws, with `problem` as the reason, unless `holds`.
void require(bool holds, const char* problem);

const Json& field_of(const Json& object, const char* key);
const Json::array_t& array_of(const Json& object, const char* key);
std::string text_of(const Json& object, const char* key);
std::vector<std::string> texts_of(const Json& object, const char* key);

// `what` names the value in the error.
std::uint32_t whole_number_below(const Json& value, std::size_t limit, const char* what);
double finite_number(const Json& value, const char* what);

}  // namespace id3

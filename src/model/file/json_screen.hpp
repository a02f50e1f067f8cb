// Looks over JSON as it arrives, so that junk is refused before it is read whole or costs a parser memory.
#pragma once

#include <cstddef>
#include <string_view>

namespace id3 {

constexpr const char* invalid_json = "its JSON is invalid or cut short";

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

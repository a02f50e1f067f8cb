// Lines that start with #, which may as well be a header (#,name) or rows (#ff0000,red).
#pragma once

#include <optional>
#include <string_view>

namespace id3 {

// How many bytes at the start of the text are comments, with the blank lines among them.
std::size_t opening_comment_bytes(std::string_view text, std::optional<char> separator, bool has_header);

// As "# note" and "##" do, and no value would.
bool starts_as_prose(std::string_view line);

}  // namespace id3

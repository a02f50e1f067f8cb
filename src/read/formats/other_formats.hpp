// Files that hold a table in a form that id3 cannot read, and the commands that pipe each one in.
#pragma once

#include <id3/input.hpp>
#include <string>
#include <string_view>

namespace id3 {

constexpr std::size_t signature_bytes = 512;

// Throws if `start`, the first `signature_bytes` of the file, shows a spreadsheet, an archive or the like.
void refuse_other_formats(std::string_view start, const Input& input);

}  // namespace id3

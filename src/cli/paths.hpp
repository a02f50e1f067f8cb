// Checks on the files that a command line names, made before any long work.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace id3::cli {

using Paths = std::initializer_list<std::optional<std::string>>;

// With its dot and in small letters, or empty.
std::string extension_of(const std::string& path);

// Throws if a name is empty, or if standard input would have to serve twice.
void check_inputs(Paths inputs);

// Throws if writing to `output` would destroy one of the other files, or clearly cannot work.
void check_output(std::string_view flag, const std::optional<std::string>& output, Paths inputs,
                  Paths other_outputs = {});

}  // namespace id3::cli

// Checks on the files that a command line names, made before any long work.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "io/output_file.hpp"

namespace id3::cli {

using Paths = std::initializer_list<std::optional<std::string>>;

// With its dot and in small letters, or empty.
std::string extension_of(const std::string& path);

// Throws if a name is empty, or if standard input would have to serve twice.
void check_inputs(Paths inputs);

struct OutputFlag {
    std::string_view name;
    FileKind kind;
};

// Throws if writing to `output` would destroy another file, or clearly cannot work.
void check_output(const OutputFlag& flag, const std::optional<std::string>& output, Paths inputs,
                  Paths other_outputs = {});

}  // namespace id3::cli

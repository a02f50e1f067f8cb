// Writes a file as a plain write would, but so that a failure or a signal leaves the old one whole.
#pragma once

#include <string>

#include "io/output_file.hpp"

namespace id3 {

// It may call `write` twice. docs/model-format.md says what holds for each kind of file.
void write_atomically(const std::string& path, const WriteContent& write);

}  // namespace id3

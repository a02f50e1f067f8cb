// Writes a file so that a failure or a kill leaves the old one whole.
#pragma once

#include <functional>
#include <string>

#include "text/output.hpp"

namespace id3 {

void write_atomically(const std::string& path, const std::function<void(Output&)>& write);

// Writes all of `bytes`, or throws an error that gives `name`.
void write_all(int descriptor, std::string_view bytes, const std::string& name);

}  // namespace id3

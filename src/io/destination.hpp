// What the name of an output leads to, once its symbolic links are followed.
#pragma once

#include <filesystem>
#include <string>

namespace id3 {

struct Destination {
    enum class Kind {
        new_file,
        old_file,
        stream,          // a device, a pipe or another process's descriptor, which a file must not replace
        own_descriptor,  // such as /dev/stdout
    };

    Kind kind;
    std::filesystem::path path;  // absolute
    int descriptor = -1;         // of an own_descriptor
};

// Throws if it is clear already that nothing can be written there. Opens nothing, since it may be a pipe.
Destination destination_of(const std::string& path);

}  // namespace id3

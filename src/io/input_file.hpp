// A file or standard input, read as bytes.
#pragma once

#include <cstdio>
#include <memory>
#include <optional>
#include <span>
#include <string>

namespace id3 {

// How messages name `path`.
std::string file_label(const std::string& path);

// Throws as InputFile would, but without opening the file, since it may be a pipe.
void check_readable(const std::string& path);

class InputFile {
public:
    explicit InputFile(const std::string& path);  // "-" is standard input

    [[nodiscard]] const std::string& name() const { return name_; }

    // Known only for a regular file, and only such a file can be rewound.
    [[nodiscard]] std::optional<std::size_t> size() const { return size_; }

    // Fills `into` unless the file ends first, and returns how much it read.
    std::size_t read(std::span<char> into);
    void rewind();

private:
    std::string name_;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
    std::optional<std::size_t> size_;
    long start_ = 0;
};

}  // namespace id3

// A file, a stream or standard input, read as bytes.
#pragma once

#include <cstdio>
#include <id3/input.hpp>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "io/byte_source.hpp"

namespace id3 {

// How messages name it.
std::string label_of(const Input& input);

// Throws as InputFile would, but without opening the file, since it may be a pipe.
void check_readable(const Input& input);

// The path itself, or for "-" the system's name for standard input.
std::string place_of_input(const std::string& path);

class InputFile final : public ByteSource {
public:
    explicit InputFile(const Input& input);

    [[nodiscard]] const std::string& name() const { return name_; }

    // Known only for a regular file, and only such a file can be rewound.
    [[nodiscard]] std::optional<std::size_t> size() const override { return size_; }
    std::size_t read(std::span<char> into) override;
    void rewind() override { seek(0); }
    void seek(std::size_t offset) override;

private:
    void open(const std::string& path);
    std::size_t read_stream(std::span<char> into);

    std::string name_;
    std::istream* stream_ = nullptr;  // in place of a file
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{
        nullptr, [](std::FILE* file) { return file == stdin ? 0 : std::fclose(file); }};
    std::optional<std::size_t> size_;
    long start_ = 0;  // standard input may have been read in part
};

}  // namespace id3

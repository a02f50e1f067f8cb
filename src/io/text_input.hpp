// Bytes as UTF-8. What cannot be decoded comes out as invalid UTF-8, so that it is reported with its line,
// and in its turn among the file's other faults.
#pragma once

#include <iconv.h>

#include <string>
#include <type_traits>

#include "io/byte_source.hpp"

namespace id3 {

class TextInput {
public:
    // An empty encoding is UTF-8.
    TextInput(std::shared_ptr<ByteSource> bytes, std::string name, const std::string& encoding);

    [[nodiscard]] const std::string& name() const { return name_; }

    // These are as in a ByteSource. The size is that before decoding.
    [[nodiscard]] std::optional<std::size_t> size() const { return bytes_->size(); }
    std::size_t read(std::span<char> into);
    void rewind();

private:
    bool decode_more();

    std::shared_ptr<ByteSource> bytes_;
    std::string name_;
    std::unique_ptr<std::remove_pointer_t<iconv_t>, int (*)(iconv_t)> decoder_{nullptr, iconv_close};
    std::string undecoded_;
    std::string decoded_;
};

}  // namespace id3

// Unpacks a gzip stream as it is read, and passes any other bytes on as they are.
#pragma once

#include <zlib.h>

#include <functional>
#include <span>
#include <string>

namespace id3 {

// Fills the span unless the input ends first, and returns how much it read.
using ByteReader = std::function<std::size_t(std::span<char>)>;

// zlib's own gzread would drop in silence whatever follows the packed data, such as rows that >> added.
class Gunzip {
public:
    Gunzip(ByteReader input, std::string file_name);
    Gunzip(const Gunzip&) = delete;  // zlib points at the stream
    Gunzip& operator=(const Gunzip&) = delete;
    ~Gunzip() { inflateEnd(&stream_); }

    [[nodiscard]] bool is_packed() const { return is_packed_; }

    // As a ByteReader. Throws if the packed data are cut short or damaged.
    std::size_t read(std::span<char> into);

private:
    std::size_t unpack(std::span<char> into);
    bool refill();

    ByteReader input_;
    std::string file_name_;
    std::string block_;
    std::string_view unread_;  // of the block
    bool is_packed_ = false;
    bool between_members_ = false;  // files that were joined end to end are one stream
    z_stream stream_{};
};

}  // namespace id3

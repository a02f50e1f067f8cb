// The bytes of a file or pipe, unpacked and as UTF-8. What cannot be decoded comes out as invalid UTF-8, so
// that it is reported with its line, and in its turn among the file's other faults.
#pragma once

#include <iconv.h>
#include <zlib.h>

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <type_traits>

#include "io/input_file.hpp"

namespace id3 {

// Fills the span unless the input ends first, and returns how much it read.
using ByteReader = std::function<std::size_t(std::span<char>)>;

// Decompresses a gzip stream as it is read, and passes any other bytes on as they are. zlib's gzread would
// silently drop whatever follows the compressed data, such as appended rows.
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

// A pipe that may be read twice has to be kept in memory.
enum class Passes { one, several };

class TextInput {
public:
    TextInput(const Input& input, Passes passes);

    [[nodiscard]] const std::string& name() const { return file_.name(); }

    // Unknown for a pipe, and for packed data.
    [[nodiscard]] std::optional<std::size_t> size() const {
        return gunzip_->is_packed() ? std::nullopt : file_.size();
    }

    // Fills `into` unless the input ends first, and returns how much it read.
    std::size_t read(std::span<char> into);
    void rewind();

private:
    void start();
    std::size_t read_raw(std::span<char> into);
    bool decode_more();

    InputFile file_;
    bool keeps_copy_;
    std::deque<std::string> kept_;
    std::size_t replay_block_ = 0;
    std::size_t replay_offset_ = 0;

    std::unique_ptr<Gunzip> gunzip_;
    std::string encoding_;
    std::unique_ptr<std::remove_pointer_t<iconv_t>, int (*)(iconv_t)> decoder_{nullptr, iconv_close};
    std::string undecoded_;
    std::string decoded_;
};

}  // namespace id3

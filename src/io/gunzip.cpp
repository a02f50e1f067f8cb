#include "io/gunzip.hpp"

#include <algorithm>
#include <limits>
#include <new>

#include "text/fail.hpp"

namespace id3 {
namespace {

constexpr std::string_view gzip_signature = "\x1F\x8B";
constexpr int gzip_window_bits = MAX_WBITS + 16;

}  // namespace

Gunzip::Gunzip(ByteReader input, std::string file_name)
    : input_(std::move(input)), file_name_(std::move(file_name)), block_(std::size_t{1} << 16, '\0') {
    refill();
    is_packed_ = unread_.starts_with(gzip_signature);
    if (is_packed_ && inflateInit2(&stream_, gzip_window_bits) != Z_OK) throw std::bad_alloc();
}

std::size_t Gunzip::read(std::span<char> into) {
    if (!is_packed_) {
        const std::size_t held = unread_.copy(into.data(), into.size());
        unread_.remove_prefix(held);
        return held + input_(into.subspan(held));
    }
    std::size_t filled = 0;
    while (filled < into.size()) {
        const bool has_input = !unread_.empty() || refill();
        if (between_members_) {
            if (!has_input) break;
            // Tapes and some archivers pad a file with zeros.
            unread_.remove_prefix(std::min(unread_.find_first_not_of('\0'), unread_.size()));
            if (unread_.empty()) continue;
            if (unread_.front() != gzip_signature.front())
                throw data_error("{}: other bytes follow the gzip data; pack the whole file again",
                                 file_name_);
            inflateReset(&stream_);
        }
        filled += unpack(into.subspan(filled));
    }
    return filled;
}

std::size_t Gunzip::unpack(std::span<char> into) {
    const auto room = static_cast<uInt>(std::min<std::size_t>(into.size(), std::numeric_limits<uInt>::max()));
    stream_.next_in = reinterpret_cast<Bytef*>(block_.data() + (unread_.data() - block_.data()));
    stream_.avail_in = static_cast<uInt>(unread_.size());
    stream_.next_out = reinterpret_cast<Bytef*>(into.data());
    stream_.avail_out = room;
    const int status = inflate(&stream_, Z_NO_FLUSH);
    unread_.remove_prefix(unread_.size() - stream_.avail_in);
    between_members_ = status == Z_STREAM_END;

    if (status == Z_MEM_ERROR) throw std::bad_alloc();
    if (status == Z_BUF_ERROR)
        throw data_error("{}: the gzip data are truncated; copy or download the file again", file_name_);
    if (status != Z_OK && status != Z_STREAM_END) {
        throw data_error("{}: the gzip data are damaged ({}); copy or download the file again", file_name_,
                         stream_.msg != nullptr ? stream_.msg : zError(status));
    }
    return room - stream_.avail_out;
}

bool Gunzip::refill() {
    unread_ = std::string_view(block_).substr(0, input_(block_));
    return !unread_.empty();
}

}  // namespace id3

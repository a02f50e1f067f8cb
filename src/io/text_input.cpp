#include "io/text_input.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <limits>
#include <new>

#include "text/message.hpp"
#include "text/phrase.hpp"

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

TextInput::TextInput(const Input& input, Passes passes)
    : file_(input), keeps_copy_(passes == Passes::several && !file_.size()), encoding_(input.csv.encoding) {
    if (!encoding_.empty()) {
        iconv_t decoder = iconv_open("UTF-8", encoding_.c_str());
        if (reinterpret_cast<std::intptr_t>(decoder) == -1) {
            throw usage_error("{}: {} is not a known encoding; `iconv -l` lists them", option::encoding,
                              in_quotes(encoding_));
        }
        decoder_.reset(decoder);
    }
    start();
}

void TextInput::start() {
    gunzip_ = std::make_unique<Gunzip>([this](std::span<char> into) { return read_raw(into); }, name());
}

std::size_t TextInput::read(std::span<char> into) {
    if (!decoder_) return gunzip_->read(into);
    while (decoded_.size() < into.size() && decode_more()) {
    }
    const std::size_t bytes = decoded_.copy(into.data(), into.size());
    decoded_.erase(0, bytes);
    return bytes;
}

void TextInput::rewind() {
    if (!keeps_copy_) file_.rewind();
    replay_block_ = replay_offset_ = 0;
    undecoded_.clear();
    decoded_.clear();
    if (decoder_) iconv(decoder_.get(), nullptr, nullptr, nullptr, nullptr);
    start();
}

std::size_t TextInput::read_raw(std::span<char> into) {
    std::size_t filled = 0;
    while (replay_block_ < kept_.size() && filled < into.size()) {
        const std::string& block = kept_[replay_block_];
        const std::size_t bytes = block.copy(into.data() + filled, into.size() - filled, replay_offset_);
        filled += bytes;
        replay_offset_ += bytes;
        if (replay_offset_ == block.size()) {
            ++replay_block_;
            replay_offset_ = 0;
        }
    }
    const std::size_t fresh = file_.read(into.subspan(filled));
    if (keeps_copy_ && fresh > 0) {
        kept_.emplace_back(into.data() + filled, fresh);
        replay_block_ = kept_.size();
    }
    return filled + fresh;
}

bool TextInput::decode_more() {
    std::string block(std::size_t{1} << 16, '\0');
    const std::size_t fresh = gunzip_->read(block);
    undecoded_.append(block, 0, fresh);
    if (undecoded_.empty()) {
        // Hebrew and Vietnamese decoders hold each letter back, in case an accent follows.
        char* end = block.data();
        std::size_t room = block.size();
        iconv(decoder_.get(), nullptr, nullptr, &end, &room);
        decoded_.append(block.data(), end);
        return false;
    }

    std::string text(4 * undecoded_.size(), '\0');
    char* in = undecoded_.data();
    char* out = text.data();
    std::size_t in_left = undecoded_.size();
    std::size_t out_left = text.size();
    while (iconv(decoder_.get(), &in, &in_left, &out, &out_left) == static_cast<std::size_t>(-1)) {
        const bool invalid = errno == EILSEQ || (errno == EINVAL && fresh == 0);
        if (!invalid || out_left == 0) break;
        *out++ = '\xFF';
        --out_left;
        if (in_left == 0) break;  // glibc's cp949 steps over some of what it refuses
        ++in;
        --in_left;
    }
    decoded_.append(text.data(), out);
    undecoded_.erase(0, undecoded_.size() - in_left);
    return true;
}

}  // namespace id3

#include "io/text_input.hpp"

#include <cerrno>
#include <cstdint>

#include "text/message.hpp"
#include "text/phrase.hpp"

namespace id3 {

TextInput::TextInput(std::shared_ptr<ByteSource> bytes, std::string name, const std::string& encoding)
    : bytes_(std::move(bytes)), name_(std::move(name)) {
    if (encoding.empty()) return;
    iconv_t decoder = iconv_open("UTF-8", encoding.c_str());
    if (reinterpret_cast<std::intptr_t>(decoder) == -1) {
        throw usage_error("{}: {} is not a known encoding; `iconv -l` lists them", option::encoding,
                          in_quotes(encoding));
    }
    decoder_.reset(decoder);
}

std::size_t TextInput::read(std::span<char> into) {
    if (!decoder_) return bytes_->read(into);
    while (decoded_.size() < into.size() && decode_more()) {
    }
    const std::size_t bytes = decoded_.copy(into.data(), into.size());
    decoded_.erase(0, bytes);
    return bytes;
}

void TextInput::rewind() {
    bytes_->rewind();
    undecoded_.clear();
    decoded_.clear();
    if (decoder_) iconv(decoder_.get(), nullptr, nullptr, nullptr, nullptr);
}

bool TextInput::decode_more() {
    std::string block(std::size_t{1} << 16, '\0');
    const std::size_t fresh = bytes_->read(block);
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

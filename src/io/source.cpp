#include "io/source.hpp"

#include <cerrno>
#include <cstdint>

#include "text/fail.hpp"
#include "text/phrase.hpp"

namespace id3 {

Source::Source(const Input& input, Passes passes)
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

void Source::start() {
    gunzip_ = std::make_unique<Gunzip>([this](std::span<char> into) { return read_raw(into); }, name());
}

std::size_t Source::read(std::span<char> into) {
    if (!decoder_) return gunzip_->read(into);
    while (decoded_.size() < into.size() && decode_more()) {
    }
    const std::size_t bytes = decoded_.copy(into.data(), into.size());
    decoded_.erase(0, bytes);
    return bytes;
}

void Source::rewind() {
    if (!keeps_copy_) file_.rewind();
    replay_block_ = replay_offset_ = 0;
    undecoded_.clear();
    decoded_.clear();
    if (decoder_) iconv(decoder_.get(), nullptr, nullptr, nullptr, nullptr);
    start();
}

std::size_t Source::read_raw(std::span<char> into) {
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

bool Source::decode_more() {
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

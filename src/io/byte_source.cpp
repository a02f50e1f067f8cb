#include "io/byte_source.hpp"

#include <algorithm>

namespace id3 {
namespace {

constexpr std::size_t kept_block_bytes = std::size_t{1} << 20;

}  // namespace

void ByteSource::seek(std::size_t offset) {
    rewind();
    skip(*this, offset);
}

std::size_t KeptBytes::read(std::span<char> into) {
    std::size_t old = 0;
    while (old < into.size() && position_ < kept_) {
        const std::size_t bytes = blocks_[position_ / kept_block_bytes].copy(
            into.data() + old, into.size() - old, position_ % kept_block_bytes);
        old += bytes;
        position_ += bytes;
    }
    if (old == into.size() || is_whole_) return old;

    const std::size_t fresh = source_->read(into.subspan(old));
    if (is_keeping_) {
        keep({into.data() + old, fresh});
        is_whole_ = old + fresh < into.size();
    }
    return old + fresh;
}

void KeptBytes::keep(std::string_view bytes) {
    position_ = kept_ += bytes.size();
    while (!bytes.empty()) {
        if (blocks_.empty() || blocks_.back().size() == kept_block_bytes)
            blocks_.emplace_back().reserve(kept_block_bytes);
        const std::string_view part = bytes.substr(0, kept_block_bytes - blocks_.back().size());
        blocks_.back() += part;
        bytes.remove_prefix(part.size());
    }
}

std::optional<std::size_t> KeptBytes::size() const {
    return is_whole_ ? std::optional(kept_) : std::nullopt;
}

void KeptBytes::seek(std::size_t offset) {
    position_ = std::min(offset, kept_);
    skip(*this, offset - position_);
}

std::size_t skip(ByteSource& source, std::size_t bytes) {
    std::vector<char> block(std::min(bytes, std::size_t{1} << 16));
    std::size_t passed = 0;
    while (passed < bytes) {
        const std::size_t more = source.read(std::span(block).first(std::min(block.size(), bytes - passed)));
        if (more == 0) break;
        passed += more;
    }
    return passed;
}

}  // namespace id3

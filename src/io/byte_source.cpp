#include "io/byte_source.hpp"

#include <algorithm>
#include <vector>

namespace id3 {

void ByteSource::seek(std::size_t offset) {
    rewind();
    skip(*this, offset);
}

std::size_t KeptBytes::read(std::span<char> into) {
    const std::size_t old = std::min(into.size(), kept_.size() - position_);
    std::copy_n(kept_.begin() + static_cast<std::ptrdiff_t>(position_), old, into.begin());
    position_ += old;
    if (old == into.size() || is_whole_) return old;

    const std::span<const char> fresh = into.subspan(old, source_->read(into.subspan(old)));
    if (is_keeping_) {
        kept_.insert(kept_.end(), fresh.begin(), fresh.end());
        position_ = kept_.size();
        is_whole_ = old + fresh.size() < into.size();
    }
    return old + fresh.size();
}

std::optional<std::size_t> KeptBytes::size() const {
    return is_whole_ ? std::optional(kept_.size()) : std::nullopt;
}

void KeptBytes::seek(std::size_t offset) {
    position_ = std::min(offset, kept_.size());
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

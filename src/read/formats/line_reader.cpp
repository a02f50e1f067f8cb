#include "read/formats/line_reader.hpp"

#include <algorithm>
#include <utility>

#include "read/formats/complaints.hpp"
#include "table/limits.hpp"

namespace id3 {
namespace {

constexpr std::size_t block_bytes = std::size_t{1} << 16;

}  // namespace

std::optional<std::string_view> LineReader::next() {
    if (used_ >= block_bytes) held_.erase(0, std::exchange(used_, 0));
    const std::size_t end = line_end(used_);
    if (used_ == held_.size()) return std::nullopt;
    ++number_;
    if (end - used_ > limits::record_bytes) throw long_record_error(file_name(), number_);
    const std::string_view line = std::string_view(held_).substr(used_, end - used_);
    used_ = std::min(end + (held_.compare(end, 2, "\r\n") == 0 ? 2 : 1), held_.size());
    return line;
}

std::string_view LineReader::peek(std::size_t bytes) {
    while (held_.size() - used_ < bytes && hold_more()) {
    }
    return std::string_view(held_).substr(used_, bytes);
}

std::string_view LineReader::look_for(bool (*is_wanted)(std::string_view line)) {
    for (std::size_t start = used_; start <= held_.size() && start - used_ <= limits::record_bytes;) {
        const std::size_t end = line_end(start);
        const std::string_view line = std::string_view(held_).substr(start, end - start);
        if (is_wanted(line)) return line;
        start = end + 1;
    }
    return {};
}

std::size_t LineReader::read(std::span<char> into) {
    const std::size_t bytes = held_.copy(into.data(), into.size(), used_);
    used_ += bytes;
    return bytes + source_->read(into.subspan(bytes));
}

std::size_t LineReader::line_end(std::size_t start) {
    const auto ends_a_line = [](char letter) { return letter == '\n' || letter == '\r'; };
    for (std::size_t end = start;;) {
        const std::string_view rest = std::string_view(held_).substr(end);
        end += static_cast<std::size_t>(std::ranges::find_if(rest, ends_a_line) - rest.begin());
        // The byte after a CR must be here too, since it may be an LF.
        if (end + 1 < held_.size() || end - start > limits::record_bytes || !hold_more()) return end;
    }
}

bool LineReader::hold_more() {
    const std::size_t size = held_.size();
    held_.resize(size + block_bytes);
    held_.resize(size + source_->read(std::span(held_).subspan(size)));
    return held_.size() > size;
}

}  // namespace id3

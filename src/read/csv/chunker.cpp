#include "read/csv/chunker.hpp"

#include <algorithm>

#include "table/limits.hpp"

namespace id3 {
namespace {

// Reading this far past each cut keeps the end of the file in the last chunk.
constexpr std::size_t look_ahead = 1024;
static_assert(look_ahead > footer_bytes + 2);

// A longer run than that of blank rows, such as spreadsheets leave at the end, must not be cut off either.
bool could_be_footer(std::string_view text, char separator) {
    return text.find_first_not_of(std::string(" \t\r\n\"`") + separator) == std::string_view::npos;
}

}  // namespace

bool Chunker::next(Chunk& chunk) {
    if (finished_) return false;
    Buffer<char>& bytes = chunk.bytes;
    std::size_t filled = 0;
    chunk.size = 0;
    chunk.overlong = false;
    for (std::size_t window = chunk_bytes_; chunk.size == 0;
         window = std::min(2 * window, limits::record_bytes)) {
        const std::size_t wanted = window + look_ahead;
        bytes.resize(wanted + chunk_padding + 1);
        const std::size_t reused = carried_.copy(bytes.data() + filled, wanted - filled);
        carried_.erase(0, reused);
        filled += reused;
        filled += source_.read(std::span(bytes).subspan(filled, wanted - filled));
        if (filled < wanted) {
            bytes[filled] = '\n';
            const bool has_line_end = filled > 0 && bytes[filled - 1] == '\n';
            chunk.size = filled = has_line_end ? filled : filled + 1;
            finished_ = true;
            break;
        }
        if (window < limits::record_bytes && could_be_footer({bytes.data() + window, look_ahead}, separator_))
            continue;
        const bool splits_crlf = bytes[window - 1] == '\r' && bytes[window] == '\n';
        chunk.size = end_of_last_record({bytes.data(), window + (splits_crlf ? 1 : 0)});
        if (chunk.size == 0 && window >= limits::record_bytes) {
            chunk.size = window;
            chunk.overlong = finished_ = true;
        }
    }
    carried_.insert(0, bytes.data() + chunk.size, filled - chunk.size);
    std::fill_n(bytes.data() + chunk.size, chunk_padding, '\0');
    chunk.is_last = finished_;
    return true;
}

std::size_t Chunker::end_of_last_record(std::string_view text) {
    const std::size_t lines_end = text.find_last_of("\r\n") + 1;
    const std::string_view lines = text.substr(0, lines_end);
    if (lines.find('"') == std::string_view::npos) return lines_end;
    scan(lines, separator_, fields_, scanner_);
    return fields_.offset(fields_.record_count());
}

}  // namespace id3

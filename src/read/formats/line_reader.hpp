// Reads a source a line at a time or as it is, and can look ahead in it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "io/source.hpp"

namespace id3 {

class LineReader {
public:
    explicit LineReader(Source& source) : source_(&source) {}

    [[nodiscard]] const std::string& file_name() const { return source_->name(); }

    // Of the line that next() gave last, from 1.
    [[nodiscard]] std::size_t number() const { return number_; }

    // Without its LF, CRLF or CR, and valid until the next call. Throws if it passes the limit for a record.
    std::optional<std::string_view> next();

    // The next bytes, or all that are left. They are not used up.
    std::string_view peek(std::size_t bytes);

    // The first line for which `is_wanted` holds. None is used up, so the search gives up, with an empty
    // result, at the limit for a record.
    std::string_view look_for(bool (*is_wanted)(std::string_view line));

    // The rest as it is, as from a ByteReader.
    std::size_t read(std::span<char> into);

private:
    // The offset of the end of the line at `start`, or else of all that there is or that may be held.
    std::size_t line_end(std::size_t start);
    bool hold_more();

    Source* source_;
    std::string held_;
    std::size_t used_ = 0;  // of held_
    std::size_t number_ = 0;
};

}  // namespace id3

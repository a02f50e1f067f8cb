// Tells a file's format from its first bytes, and takes off any compression and archive around it.
#pragma once

#include <id3/input.hpp>

#include "io/byte_source.hpp"
#include "text/feedback.hpp"

namespace id3 {

struct Content {
    enum class Format { text, workbook, parquet };

    std::string name;                   // for messages
    std::shared_ptr<ByteSource> bytes;  // at their start, and of a known size unless they are text
    Format format = Format::text;
    std::size_t most_held = 0;  // the limit for a part of it that must be in memory at once
};

// For a path or a stream. Throws for an archive of several tables, and for a format that this build cannot
// read. What it takes for text may be anything.
Content open_content(const Input& input, Passes passes, const Feedback& feedback);

}  // namespace id3

// Buffered text on its way to a file or stream, so that 90 MB of rules are never held whole.
#pragma once

#include <fmt/format.h>

#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace id3 {

class Output {
public:
    // Takes the bytes or throws.
    using Sink = std::function<void(std::string_view)>;

    explicit Output(Sink sink) : sink_(std::move(sink)) {}

    template <typename... Args>
    void print(fmt::format_string<Args...> format, Args&&... args) {
        fmt::format_to(fmt::appender(buffer_), format, std::forward<Args>(args)...);
        flush_if_full();
    }

    void write(std::string_view text) {
        buffer_.append(text.data(), text.data() + text.size());
        flush_if_full();
    }

    // All the bytes so far.
    [[nodiscard]] std::size_t size() const { return flushed_ + buffer_.size(); }

    // The owner calls this at the end, because a destructor could not report a failed write.
    void flush() {
        const std::string_view text(buffer_.data(), buffer_.size());
        flushed_ += text.size();
        buffer_.clear();
        if (!text.empty()) sink_(text);
    }

private:
    void flush_if_full() {
        if (buffer_.size() >= std::size_t{1} << 16) flush();
    }

    Sink sink_;
    fmt::memory_buffer buffer_;
    std::size_t flushed_ = 0;
};

// All that `write` puts out, as a string.
inline std::string captured(const std::function<void(Output&)>& write) {
    std::string text;
    Output out([&](std::string_view part) { text += part; });
    write(out);
    out.flush();
    return text;
}

// Text in columns that line up on a terminal, whatever the script.

using GridRow = std::vector<std::string>;

// `alignments` has a letter for each column, l or r. Its last letter serves for any further columns.
void write_grid(Output& out, const std::vector<GridRow>& rows, std::string_view alignments,
                std::size_t indent = 0);

// The same, as a string for each row.
std::vector<std::string> grid_lines(const std::vector<GridRow>& rows, std::string_view alignments);

// With spaces after it, up to `width` columns.
std::string padded(std::string_view text, std::size_t width);

}  // namespace id3

// Columns in memory as CSV text, a line for a row.
#pragma once

#include <id3/input.hpp>

namespace id3 {

class FrameText {
public:
    // Throws unless the columns have names, one kind of cell each, and one length. It refers to the frame.
    FrameText(const Frame& frame, std::string name);

    // Goes back to the first row.
    void append_header(std::string& text);

    // Some more rows. False if none were left.
    bool append_rows(std::string& text);

private:
    void append_row(std::size_t row, std::string& text) const;
    void require_text() const;

    const Frame* frame_;
    std::string name_;
    std::size_t rows_ = 0;
    std::size_t next_row_ = 0;
};

}  // namespace id3

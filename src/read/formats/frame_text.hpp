// Columns in memory as CSV text, a line for a row.
#pragma once

#include <id3/input.hpp>

#include "text/number.hpp"

namespace id3 {

class FrameText {
public:
    // Throws unless the columns have names of their own, one kind of cell each, and one length. It refers to
    // the frame, whose numbers it writes with the `mark` of its text.
    FrameText(const Frame& frame, std::string name, DecimalMark mark);

    // Goes back to the first row.
    void append_header(std::string& text);

    // Some more rows. False if none were left.
    bool append_rows(std::string& text);

private:
    void append_row(std::size_t row, std::string& text) const;
    void require_text() const;

    const Frame* frame_;
    std::string name_;
    DecimalMark mark_;
    std::size_t rows_ = 0;
    std::size_t next_row_ = 0;
};

}  // namespace id3

// Any table that id3 reads, as CSV text. ARFF, aligned text and columns in memory are rewritten on the way, a
// line for a line, so that one reader serves every format and its messages give the file's own lines.
#pragma once

#include <id3/input.hpp>

#include "read/formats/arff.hpp"
#include "read/formats/frame_text.hpp"

namespace id3 {

class CsvText {
public:
    CsvText(const Input& input, Passes passes);
    CsvText(const CsvText&) = delete;  // its parts point at each other
    CsvText& operator=(const CsvText&) = delete;

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] std::optional<std::size_t> size() const;

    // The user's, with all that the format settles filled in.
    [[nodiscard]] const CsvOptions& options() const { return input_.csv; }

    // For a format whose layout is fixed. The text then starts with a header, which counts as this line.
    [[nodiscard]] std::optional<std::size_t> fixed_header_line() const;

    // Null for another format.
    [[nodiscard]] const Arff* arff() const { return arff_ ? &*arff_ : nullptr; }

    // As a ByteReader.
    std::size_t read(std::span<char> into);
    void rewind();

private:
    void open_bytes(Passes passes);
    void fix_layout(std::string_view format);
    void open_arff();
    bool rewrite_line();

    Input input_;
    std::string name_;
    // A frame, or else the other two.
    std::optional<FrameText> frame_;
    std::optional<Source> source_;
    std::optional<LineReader> lines_;

    std::optional<Arff> arff_;
    std::string rewritten_;
};

}  // namespace id3

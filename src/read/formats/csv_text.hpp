// Any table that id3 reads, as CSV text. ARFF and aligned text are rewritten on the way, a line for a line,
// so that one reader serves every format and its messages give the file's own lines.
#pragma once

#include <id3/options.hpp>

#include "read/formats/arff.hpp"

namespace id3 {

class CsvText {
public:
    CsvText(const std::string& path, const CsvOptions& options, Passes passes);
    CsvText(const CsvText&) = delete;  // its parts point at each other
    CsvText& operator=(const CsvText&) = delete;

    [[nodiscard]] const std::string& name() const { return source_.name(); }
    [[nodiscard]] std::optional<std::size_t> size() const { return source_.size(); }

    // The user's, with all that the format settles filled in.
    [[nodiscard]] const CsvOptions& options() const { return options_; }

    // Null for another format. The text then starts with a header, in place of the line with @data.
    [[nodiscard]] const Arff* arff() const { return arff_ ? &*arff_ : nullptr; }

    // As a ByteReader.
    std::size_t read(std::span<char> into);
    void rewind();

private:
    void open_arff();
    bool rewrite_line();

    Source source_;
    CsvOptions options_;
    LineReader lines_{source_};
    std::optional<Arff> arff_;
    std::string rewritten_;
};

}  // namespace id3

// Where rows come from: a file, a stream, or columns in memory.
#pragma once

#include <cstddef>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace id3 {

/// How a CSV file is written. What is left unset is worked out from the file.
struct CsvOptions {
    std::optional<char> separator{};  ///< A punctuation mark, a space or a tab.
    bool decimal_comma = false;
    std::string encoding{};              ///< A name that iconv knows. Empty means UTF-8.
    std::optional<std::size_t> skip{};   ///< Lines above the header. When set, no other row is set aside.
    bool header = true;                  ///< Without one, the columns are c1, c2…
    std::vector<std::string> missing{};  ///< Spellings of a missing value, besides the empty cell and "?".
    bool aligned = false;  ///< Runs of spaces and tabs part the fields. `separator` must then be unset.

    bool operator==(const CsvOptions&) const = default;
};

/// A column in memory. Fill `numbers` or `text`.
struct Series {
    std::string name{};
    std::vector<double> numbers{};    ///< NaN is a missing value.
    std::vector<std::string> text{};  ///< UTF-8, read as the cells of a file are: labels, dates or numbers.
};

/// Columns of one length. Every row is data, and where a message gives a line, that is the row, from 1.
using Frame = std::vector<Series>;

/// Pass a path, a stream or a Frame wherever one of these is asked for.
struct Input {
    /// CSV or ARFF, which may be packed with gzip. "-" is standard input.
    Input(std::string path, CsvOptions options = {}) : source(std::move(path)), csv(std::move(options)) {}
    Input(const char* path, CsvOptions options = {}) : Input(std::string(path), std::move(options)) {}

    /// The same formats, from where the stream stands to its end. It must outlive the call that reads it.
    Input(std::istream& stream, CsvOptions options = {}) : source(&stream), csv(std::move(options)) {}

    /// Move the frame in to spare a copy. Of `csv`, only `missing` applies.
    Input(Frame frame) : source(std::make_shared<const Frame>(std::move(frame))) {}

    std::variant<std::string, std::istream*, std::shared_ptr<const Frame>> source;
    CsvOptions csv{};
    std::string name{};  ///< For messages and reports, in place of the path, "the stream" or "the frame".
};

}  // namespace id3

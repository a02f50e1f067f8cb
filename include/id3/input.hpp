// Where rows come from: a file, a stream, columns in memory, or an Arrow stream.
#pragma once

#include <concepts>
#include <id3/arrow.hpp>
#include <id3/options.hpp>
#include <iosfwd>
#include <memory>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace id3 {

/// Numbers that stay in your own memory, such as a column of a matrix. They must outlive the call that reads
/// them. A float is read as its shortest decimal, so the one nearest to 1.1 is 1.1.
struct NumberView {
    std::variant<const double*, const float*> first{};
    std::size_t size = 0;
    std::ptrdiff_t stride = 1;  ///< From one row to the next, in numbers.
};

/// A column in memory. Fill one of `text`, `numbers` and `view`.
struct Series {
    std::string name{};
    std::vector<std::string> text{};  ///< UTF-8, read as the cells of a file are: labels, dates or numbers.
    std::vector<double> numbers{};    ///< NaN is a missing value.
    NumberView view{};                ///< As `numbers`, with no copy.
    /// Makes the numbers timestamps, in seconds since 1970 UTC. It is a name such as "Europe/Paris", or an
    /// offset such as "+05:30".
    std::string time_zone{};
};

/// Columns of one length, each with a name of its own. Every row is data, and where a message gives a line,
/// that is the row, from 1.
using Frame = std::vector<Series>;

/// Pass a path, a stream, a Frame or an Arrow stream wherever one of these is asked for.
struct Input {
    /// A file in one of `input_formats()`. "-" is standard input.
    template <std::convertible_to<std::string> Path>
    Input(const Path& path, CsvOptions options = {}) : source(std::string(path)), csv(std::move(options)) {}

    /// The same formats, from where the stream stands to its end. It must outlive the call that reads it.
    Input(std::istream& stream, CsvOptions options = {}) : source(&stream), csv(std::move(options)) {}

    /// Move the frame in to spare a copy. Of `csv`, only `missing`, the decimal mark and `date_formats`
    /// apply.
    Input(Frame frame, CsvOptions options = {})
        : source(std::make_shared<const Frame>(std::move(frame))), csv(std::move(options)) {}

    /// Takes over a stream of record batches, and marks `stream` as released. It can be read once, and the
    /// call that reads it releases it; otherwise the last copy of this input does. `csv` applies as to a
    /// Frame.
    Input(ArrowArrayStream& stream, CsvOptions options = {});

    std::variant<std::string, std::istream*, std::shared_ptr<const Frame>, std::shared_ptr<ArrowArrayStream>>
        source;
    CsvOptions csv{};
    std::string name{};  ///< For messages and reports, in place of the path or of a name such as "the frame".
};

}  // namespace id3

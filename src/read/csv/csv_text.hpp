// Any text format as CSV text. ARFF and aligned text are rewritten a line for a line, so that one reader
// serves all three and its messages give the file's own line numbers.
#pragma once

#include <id3/error.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "io/text_input.hpp"
#include "read/batch/source.hpp"

namespace id3 {

// Text to read a table from.
struct CsvInput {
    std::string name;
    std::shared_ptr<ByteSource> bytes;
    CsvOptions options;
    // If the text was made from a workbook's sheet: the type and the decimal mark of each of its columns.
    std::vector<SourceColumn> sheet_columns{};
};

// The errors for a badly formed file, which can be met both at its top and further down.
Error invalid_text_error(const std::string& file_name, std::size_t line, const std::string& encoding);
Error unclosed_quote_error(const std::string& file_name, std::size_t line);
Error long_record_error(const std::string& file_name, std::size_t line);

// Reads a source a line at a time or as it is, and can look ahead in it.
class LineReader {
public:
    explicit LineReader(TextInput& source) : source_(&source) {}

    [[nodiscard]] const std::string& file_name() const { return source_->name(); }

    // The number of the line that next() gave last, from 1.
    [[nodiscard]] std::size_t number() const { return number_; }

    // Without its LF, CRLF or CR, and valid until the next call. Throws if it passes the limit for a record.
    std::optional<std::string_view> next();

    // The next bytes, or all that are left. They are not used up.
    std::string_view peek(std::size_t bytes);

    // The first line for which `is_wanted` holds. None is used up, so the search gives up, with an empty
    // result, at the limit for a record.
    std::string_view look_for(bool (*is_wanted)(std::string_view line));

    // The rest as it is, as from a ByteSource.
    std::size_t read(std::span<char> into);

private:
    // The offset of the end of the line at `start`, or else of all that there is or that may be held.
    std::size_t line_end(std::size_t start);
    bool hold_more();

    TextInput* source_;
    std::string held_;
    std::size_t used_ = 0;  // of held_
    std::size_t number_ = 0;
};

// For text whose columns are lined up, as in the UCI .data files.
// Appends the line with one space between its fields, and none around them. Quotes work as in CSV.
// Returns the number of fields.
std::size_t append_aligned_line(std::string_view line, std::string& csv);

struct ArffToken {
    std::string text;  // without its quotes, and with its escapes undone
    bool quoted = false;

    [[nodiscard]] bool is(std::string_view bare) const { return !quoted && text == bare; }
};

// Weka's dense ARFF: attributes are declared at the top, and each line below @data is a row.
class Arff {
public:
    struct Attribute {
        std::string name;
        Declared type = Declared::text;
        std::unordered_set<std::string> values{};  // of a nominal one
        std::string date_format{};
    };

    // Reads up to and including the line with @data.
    Arff(LineReader& lines, std::string encoding);

    [[nodiscard]] const std::vector<Attribute>& attributes() const { return attributes_; }
    [[nodiscard]] std::size_t data_keyword_line() const { return data_keyword_line_; }

    // Each appends one record, with commas and without its line end. A comment gives an empty one.
    void append_header(std::string& csv) const;
    void append_row(std::string_view line, std::string& csv);

private:
    void split(std::string_view line);
    void add_attribute();
    void check_width() const;
    [[nodiscard]] Error fault(const Message& what) const;

    const LineReader& lines_;
    std::string encoding_;
    std::vector<Attribute> attributes_;
    std::size_t data_keyword_line_ = 0;
    std::vector<ArffToken> tokens_;  // of the current line
};

class CsvText {
public:
    explicit CsvText(CsvInput input);
    CsvText(const CsvText&) = delete;  // its parts point at each other
    CsvText& operator=(const CsvText&) = delete;

    [[nodiscard]] const std::string& name() const { return source_.name(); }
    [[nodiscard]] std::optional<std::size_t> size() const { return source_.size(); }

    // The user's options, with all that the format settles filled in.
    [[nodiscard]] const CsvOptions& options() const { return options_; }

    // Null for another format. The text of ARFF starts with a header, which stands for the line of @data.
    [[nodiscard]] const Arff* arff() const { return arff_ ? &*arff_ : nullptr; }

    // Empty for another format.
    [[nodiscard]] std::span<const SourceColumn> sheet_columns() const { return sheet_columns_; }

    // As in a ByteSource.
    std::size_t read(std::span<char> into);
    void rewind();

private:
    void open_arff();
    bool rewrite_line();

    CsvOptions options_;
    std::vector<SourceColumn> sheet_columns_;
    TextInput source_;
    LineReader lines_{source_};
    std::optional<Arff> arff_;
    std::string rewritten_;
};

}  // namespace id3

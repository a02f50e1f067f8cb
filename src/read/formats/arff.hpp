// Weka's dense ARFF: attributes are declared at the top, and each line below @data is a row.
#pragma once

#include <id3/error.hpp>
#include <unordered_set>

#include "read/columns/preview.hpp"
#include "read/formats/arff_tokens.hpp"
#include "read/formats/line_reader.hpp"

namespace id3 {

bool starts_as_arff(LineReader& lines);

class Arff {
public:
    struct Attribute {
        std::string name;
        Declared type = Declared::text;
        std::unordered_set<std::string> values{};  // of a nominal one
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
    [[nodiscard]] Error fault(std::string_view what) const;

    const LineReader& lines_;
    std::string encoding_;
    std::vector<Attribute> attributes_;
    std::size_t data_keyword_line_ = 0;
    std::vector<ArffToken> tokens_;  // of the current line
};

}  // namespace id3

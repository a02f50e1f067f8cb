// What the top of a file tells of its table, whatever its format.
#pragma once

#include <string>
#include <vector>

namespace id3 {

struct HeaderCell {
    std::string name;     // unique, and never empty
    std::string written;  // the cell's own value
    bool unnamed = false;
};

struct Preview {
    using Row = std::vector<std::string>;

    std::string file_name{};
    std::vector<HeaderCell> header{};
    std::vector<Row> first_rows{};  // their values, each as wide as the header
    bool decimal_comma = false;     // by the user's word

    [[nodiscard]] std::size_t width() const { return header.size(); }
    [[nodiscard]] std::vector<std::string> names() const;
};

}  // namespace id3

// What the top of a file tells of its table, whatever its format.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "table/schema.hpp"

namespace id3 {

// What a column is said to hold, by the file or by the user, whatever its cells look like.
enum class Declared {
    nothing,
    numbers,
    categories,
    dates,
    text,  // categories, unless it is an identifier
};

struct HeaderCell {
    std::string name;     // unique, and never empty
    std::string written;  // the cell's own value
    bool unnamed = false;
    Declared type = Declared::nothing;
};

struct Preview {
    using Row = std::vector<std::string>;

    std::string file_name{};
    std::vector<HeaderCell> header{};
    std::vector<Row> first_rows{};             // their values, each as wide as the header
    std::optional<DecimalMark> stated_mark{};  // by the user or by the format
    bool has_semicolons = false;               // as files with decimal commas do
    bool has_fixed_layout = false;  // as ARFF and frames do; a line break in quotes then starts no line
    std::vector<const ColumnInfo*> model_columns{};  // by column, if the file is read for a model

    [[nodiscard]] std::size_t width() const { return header.size(); }
    [[nodiscard]] std::vector<std::string> names() const;
};

}  // namespace id3

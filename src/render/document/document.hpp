// A report as a few kinds of block, which text, Markdown and HTML all print. It holds no markup: every text
// is printable, and a line end in it only says where a line may break.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "render/picture/chart.hpp"

namespace id3::doc {

struct Heading {
    std::string text{};
    std::string_view section{};  // its name in a link; none for the title
};

enum class Tone : std::uint8_t { plain, lead, aside, fair, caution, code };

struct Paragraph {
    std::string text{};
    Tone tone = Tone::plain;
};

// Lines that are laid out already and can run to many megabytes, as a full tree's rules do. They are made
// only as they are printed, so `write` must not outlive what it refers to.
struct Listing {
    std::function<void(Output&)> write{};
    bool ends_with_blank_line = false;
};

struct Cell {
    Cell(const char* words) : text(words) {}
    Cell(std::string words, std::optional<double> number = {}, std::optional<double> share = {})
        : text(std::move(words)), value(number), bar(share) {}

    std::string text;
    std::optional<double> value{};  // unrounded, to sort by and for a spreadsheet
    std::optional<double> bar{};    // from 0 to 1
    std::string colour{};           // of the bar, or else of a swatch
};

struct Row {
    std::vector<Cell> cells{};            // the last may be left out
    std::optional<std::uint32_t> node{};  // of the model, if the row is about one
};

// What a page makes of a table.
enum class Look : std::uint8_t {
    plain,
    folded,  // shut, under its caption
    tiles,   // each row is a name, a figure and a remark
    rules,   // sortable, and its second column starts each line with a keyword
    bars,    // its bars are what it has to say
    matrix,  // a cell is shaded by its bar
};

struct Table {
    std::string caption{};
    std::vector<std::string> headings{};
    std::string_view alignments = "l";  // as write_grid takes them
    std::vector<Row> rows{};
    std::string note{};  // below it
    Look look = Look::plain;
    std::size_t indent = 0;     // in text
    std::size_t set_apart = 0;  // how many of its last columns are about other rows than the rest

    void add(std::vector<Cell> cells) { rows.push_back({std::move(cells)}); }
    [[nodiscard]] std::size_t columns() const;
    [[nodiscard]] bool is_to_the_right(std::size_t column) const;
};

struct Swatch {
    std::string colour{};
    std::string name{};
};

// A tree or a list, a node to a line. Each node's rows are a stretch of one bar, below its parent's.
struct Outline {
    struct Slice {
        std::string colour{};
        double share = 0;  // of the node
    };

    struct Line {
        std::uint32_t node = 0;
        std::size_t depth = 0;
        std::string test{};
        std::string rule{};  // none if further lines stand under it
        std::string answer{};
        std::string rows{};
        double start = 0;  // as shares of all the rows
        double length = 0;
        std::vector<Slice> slices{};
    };

    std::vector<Line> lines{};  // each before those under it
    std::vector<Swatch> legend{};
    std::string footnote{};
    bool is_ordered = false;  // a row passes by each line before its own
};

// A section of its own, in which a reader tries a row.
struct Form {
    enum class Entry : std::uint8_t { choice, number, date, date_and_time };

    struct Choice {
        std::uint32_t code = 0;
        std::string text{};
    };

    struct Field {
        std::uint32_t column = 0;
        std::string label{};
        Entry entry = Entry::number;
        std::vector<Choice> choices{};
    };

    Heading heading{};
    std::string help{};
    std::vector<Field> fields{};
    std::string model{};  // JSON, as assets/model.js reads it
};

// Only a page can show a Chart or a Form. The other formats pass over them.
using Block = std::variant<Heading, Paragraph, Listing, Table, Outline, Chart, Form>;
using Document = std::vector<Block>;

void append(Document& document, Document more);

// It adds nothing if the text is empty.
void add_paragraph(Document& document, std::string text, Tone tone = Tone::plain);

// "1,036"
Cell count_cell(std::size_t count);

// "69%", with its bar.
Cell share_cell(double share, std::string colour = {});

// With a space for each line end.
std::string on_one_line(std::string_view text);

std::vector<std::string_view> lines_of(std::string_view text);

}  // namespace id3::doc

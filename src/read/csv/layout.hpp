// Works out from the start of a file how it is written, what its columns are and where its data begin.
#pragma once

#include "read/batch/source.hpp"
#include "read/csv/csv_text.hpp"
#include "read/csv/totals.hpp"

namespace id3 {

struct Layout : SourceSchema {
    std::string encoding{};

    bool header_could_be_data = false;  // a row that equals it is then not a repeated header
    bool trailing_separators = false;   // rows may end in empty fields that belong to no column
    bool skips_non_data = true;         // totals, comments, a footer or a repeated header are not data
    std::size_t lines_above = 0;        // as --skip would give them
    std::size_t data_offset = 0;
    std::size_t data_line = 1;
    std::size_t first_rows_bytes = 0;
    bool is_aligned = false;  // declared so by the user
    bool is_sheet = false;    // of a workbook, so a record counts as one line, whatever its cells hold
    bool is_scored = false;   // as ReadFor::is_scoring
    bool is_grouped = false;  // by its first column, so that subtotals may have their label in the second
    TotalsDetector totals{};
    // The first rows, down to any blank one. It is empty if a second table would not stop the reading.
    std::vector<SampleRecord> first_block{};
    std::vector<const ColumnInfo*> model_columns{};  // by column, if the file is read for a model

    // Whether training met the value in that column, which makes its row data however odd it looks.
    [[nodiscard]] bool model_has_value(std::size_t column, const std::string& value) const;
};

// For a row that looks like `what`, and could also be data.
Error doubtful_row_error(const Layout& layout, std::size_t line, std::string_view what);

// `head` is the start of `text`: at least a few records, or all of it with a final line end.
Layout find_layout(std::string_view head, const CsvText& text, ReadFor purpose, const Feedback& feedback);

}  // namespace id3

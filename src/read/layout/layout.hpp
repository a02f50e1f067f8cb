// Works out from the start of a file how it is written, what its columns are and where its data begin.
#pragma once

#include <id3/options.hpp>
#include <string>
#include <vector>

#include "read/columns/preview.hpp"
#include "read/formats/csv_text.hpp"
#include "read/layout/totals.hpp"
#include "table/schema.hpp"
#include "text/feedback.hpp"

namespace id3 {

// The model that a file is read for, if any.
struct ReadFor {
    const Schema* model = nullptr;
    bool is_scoring = false;  // each record below the header is then written out, whether it is data or not
};

struct Layout : Preview {
    std::string encoding{};
    char separator = ',';
    bool has_header = true;
    bool header_could_be_data = false;  // so a row that equals it is no repeated header
    bool trailing_separators = false;   // rows may end in empty fields that belong to no column
    bool sets_rows_aside = true;        // totals, comments, a footer or a repeated header are not data
    std::size_t lines_above = 0;        // as --skip would give them
    std::size_t data_offset = 0;
    std::size_t data_line = 1;
    std::size_t first_rows_bytes = 0;
    bool is_aligned = false;  // by the user's word
    bool is_scored = false;   // as ReadFor::is_scoring
    TotalsJudge totals{};

    // Whether training met the value in that column, which makes its row data however odd it looks.
    [[nodiscard]] bool model_knows(std::size_t column, const std::string& value) const;

    // How many of the first rows have the value in that column.
    [[nodiscard]] std::size_t count_in_first_rows(std::size_t column, std::string_view value) const;
};

// `head` is the start of `text`: at least a few records, or all of it with a final line end.
Layout find_layout(std::string_view head, const CsvText& text, ReadFor purpose, const Feedback& feedback);

}  // namespace id3

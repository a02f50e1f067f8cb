// Reads one Row for a model.
#pragma once

#include <id3/row.hpp>

#include "read/conform.hpp"

namespace id3 {

struct Query {
    Cells cells;                     // one row; a column that was not given is missing
    std::vector<std::string> given;  // by column: the value as it was understood, or empty
};

// Indexes the schema's names and values once, for any number of rows and threads. It refers to the schema.
class QueryReader {
public:
    QueryReader(const Schema& schema, std::span<const ColumnId> used_columns);

    // Reads the row as a batch of one row, just as a BatchReader would.
    [[nodiscard]] Cells conform(const Row& row, const Feedback& feedback) const;
    // For values that a person typed. A column that is left out is missing, so any other name is an error,
    // and so is text that cannot be read as its column's type.
    [[nodiscard]] Query read_strictly(const Row& row, std::span<const DateFormat> date_formats,
                                      const Feedback& feedback) const;

private:
    // Fills those columns of `cells`. Returns the row's text for the last, if that is an unseen category.
    std::string conform(const Row& row, std::span<const ColumnId> columns, Cells& cells,
                        const Feedback& feedback) const;
    [[nodiscard]] std::vector<RowCell> cells_by_column(const Row& row) const;
    [[nodiscard]] Code read_category(ColumnId id, const std::string& value, const Feedback& feedback) const;

    const Schema& schema_;
    std::vector<ColumnId> needed_;
    NameIndex names_;
    std::vector<ValueMatcher> matchers_;  // by column
};

}  // namespace id3

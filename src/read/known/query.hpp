// One row from names and values that a person typed.
#pragma once

#include <id3/row.hpp>

#include "read/known/value_matcher.hpp"
#include "table/dataset.hpp"
#include "text/feedback.hpp"

namespace id3 {

struct Query {
    Cells cells;                     // one row; a column that was not given is missing
    std::vector<std::string> given;  // by column: the value as it was understood, or empty
};

// Indexes the schema's names and values once, for any number of rows and threads. It refers to the schema.
class QueryReader {
public:
    explicit QueryReader(const Schema& schema);

    [[nodiscard]] Query read(const Row& row, const Feedback& feedback) const;

private:
    [[nodiscard]] std::vector<std::string> values_by_column(const Row& row) const;
    [[nodiscard]] Code read_category(ColumnId id, const std::string& value, const Feedback& feedback) const;

    const Schema& schema_;
    NameIndex names_;
    std::vector<ValueMatcher> matchers_;  // by column
};

}  // namespace id3

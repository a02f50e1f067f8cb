// One row from names and values that a person typed.
#pragma once

#include "table/dataset.hpp"
#include "text/feedback.hpp"

namespace id3 {

using NamedValues = std::vector<std::pair<std::string, std::string>>;

struct Query {
    Cells cells;                     // one row; a column that was not given is missing
    std::vector<std::string> given;  // by column: the value as it was understood, or empty
};

Query read_query(const Schema& schema, const NamedValues& values, const Feedback& feedback);

}  // namespace id3

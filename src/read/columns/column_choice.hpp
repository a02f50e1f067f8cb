// Finds in a file's header the columns that the options name.
#pragma once

#include <id3/options.hpp>

#include "read/columns/raw_table.hpp"

namespace id3 {

struct ColumnChoice {
    Task task = Task::classification;
    bool may_turn_to_numbers = false;       // its task may yet become regression
    std::vector<ColumnRequest> requests{};  // with the target last
    bool target_is_categorical = false;     // by the user's or the file's word, whatever it looks like
    bool target_is_named = false;
    std::optional<Weighting> weighting{};  // with the column's name as the file spells it
    std::size_t weighting_position = 0;
    bool finds_dates = false;
    std::optional<DateOrder> date_order{};
};

ColumnChoice choose_columns(const Preview& preview, const TableOptions& options);

}  // namespace id3

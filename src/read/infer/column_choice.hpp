// Finds in a source's header the columns that the options name.
#pragma once

#include <id3/options.hpp>

#include "read/infer/date_column.hpp"

namespace id3 {

// A column that rules or a condition name. It is kept even if it looks useless, and is read as they need it
// unless an option gives it a type.
struct NeededColumn {
    std::string name{};
    Declared type = Declared::nothing;
    bool may_hold_dates = false;  // it is read as dates if its cells are such
    bool is_barred = false;       // the target is made from it, so it is left out after all
    std::set<DatePart> parts{};

    // How a model read it:
    DateConvention dates{};
    std::optional<std::vector<double>> missing_codes{};
    std::vector<std::string> order{};

    // An error at the place that names it. If this is unset, the source need not have the column.
    std::function<Error(const Message& problem)> error{};
};

struct ColumnRequest {
    std::size_t position = 0;  // in the source
    Declared type = Declared::nothing;
    bool is_stated = false;            // the user gave its type, and so its cells count as they are written
    std::vector<std::string> order{};  // of its categories, as typed; empty if they have none
    DateHints date_hints{};
    bool is_time = false;  // it puts the rows in order
    std::optional<NeededColumn> need{};

    [[nodiscard]] bool may_be_numeric() const {
        return type == Declared::nothing || type == Declared::numbers;
    }
};

struct ColumnChoice {
    Task task = Task::classification;
    bool may_switch_to_regression = false;  // its task may yet become regression
    std::vector<ColumnRequest> requests{};  // with the target last
    bool target_is_categorical = false;     // declared so by the user or the source, whatever it looks like
    bool target_is_named = false;
    std::optional<Weighting> weighting{};  // with the column's name as the file spells it
    std::size_t weighting_position = 0;
    bool finds_dates = false;
    std::optional<std::size_t> group{};  // the position of the user's column
    bool finds_group = false;
    std::vector<std::size_t> ignored{};  // positions
    bool ignores_time = false;           // so not even its weekday is learned from
    MissingMarkers no_target{};          // the cells for which a row is left out
};

ColumnChoice choose_columns(const SourceSchema& source, const TableOptions& options, const CsvOptions& csv,
                            std::span<const NeededColumn> needed = {});

}  // namespace id3

// Reads the chosen columns of a whole file, each in the cheapest way that keeps all that its type needs.
#pragma once

#include <memory>

#include "read/columns/column_types.hpp"
#include "read/columns/date_column.hpp"
#include "read/columns/decimal_mark.hpp"
#include "read/columns/table_source.hpp"

namespace id3 {

struct ColumnRequest {
    std::size_t position = 0;  // in the file
    Declared type = Declared::nothing;
    std::vector<std::string> order{};  // of its categories, as typed; empty if they have none

    [[nodiscard]] bool may_be_numeric() const {
        return type == Declared::nothing || type == Declared::numbers;
    }
};

struct SurveyedColumn {
    ColumnRequest request;
    std::unique_ptr<RawColumn> raw;
    DecimalMark mark = DecimalMark::point;
    MarkEvidence evidence{};  // of its spellings
    Census census{};
    std::optional<DateColumn> dates{};  // if it is to be read as such

    [[nodiscard]] bool is_numeric() const {
        return request.type == Declared::nothing ? census.is_numeric() : request.type == Declared::numbers;
    }
    [[nodiscard]] bool may_hold_dates() const {
        return !is_numeric() && (request.type == Declared::nothing || request.type == Declared::text);
    }
};

struct RawTable {
    std::vector<SurveyedColumn> columns;  // one for each request
    Cells counted;                        // as in a TablePiece
    Sightings rows_without_target;
    DecimalMark mark = DecimalMark::point;
};

// The last request is the target, and rows without it are left out.
RawTable read_raw_table(const TableSource& source, std::span<const ColumnRequest> requests,
                        const MissingMarkers& missing);

}  // namespace id3

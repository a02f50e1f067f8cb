// Reads the chosen columns of a whole source, each in the cheapest form that its type allows.
#pragma once

#include <memory>

#include "read/infer/column_choice.hpp"
#include "read/infer/column_types.hpp"

namespace id3 {

struct ProfiledColumn {
    ColumnRequest request;
    std::unique_ptr<RawColumn> raw;
    DecimalMark mark = DecimalMark::point;
    MarkEvidence evidence{};  // of its dictionary
    ColumnProfile profile{};
    std::optional<DateColumn> dates{};  // if it is to be read as such

    [[nodiscard]] bool is_numeric() const {
        return request.type == Declared::nothing ? profile.is_numeric() : request.type == Declared::numbers;
    }
    [[nodiscard]] bool may_hold_dates() const {
        return !is_numeric() && (request.type == Declared::nothing || request.type == Declared::text);
    }
};

// Whether a target that was read for classes is better predicted as a number.
bool is_measurement(const ProfiledColumn& target, const SourceSchema& source);

// A column that is read only for which rows share a value.
struct KeyColumn {
    std::size_t position = 0;
    Buffer<GroupKey> keys{};
};

struct RawTable {
    std::vector<ProfiledColumn> columns;  // one for each request
    Cells counted;                        // only the number of rows, and their copies or weights
    Occurrences rows_without_target;
    std::vector<KeyColumn> keys;  // of the user's group, or else of the ignored columns that could be one
    DecimalMark mark = DecimalMark::point;
};

// Rows without the target are left out. Notes about the weights go to `feedback`.
RawTable read_raw_table(BatchSource& source, const ColumnChoice& choice, const MissingMarkers& missing,
                        const Feedback& feedback);

}  // namespace id3

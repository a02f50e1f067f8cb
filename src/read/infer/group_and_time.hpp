// Gives a table's rows their groups and their times, from the columns that hold them.
#pragma once

#include "read/infer/typed_column.hpp"

namespace id3 {

// Finds the column whose values tell which rows belong together, if the user has named none. It refers to its
// arguments.
class GroupFinder {
public:
    GroupFinder(const SourceSchema& source, const ColumnChoice& choice, const MissingMarkers& missing,
                std::vector<KeyColumn> already_read);

    // These offer a column that was left out as an identifier, and one that is named like one.
    void offer(const ProfiledColumn& text);
    void offer(const ProfiledColumn& profiled, const TypedColumn& column);

    // Sets the groups, and takes their column out of those that are learned from. Throws if the user's column
    // makes only one group.
    void apply_to(Dataset& data, const Feedback& feedback);

private:
    [[nodiscard]] bool may_offer(const ColumnRequest& request) const;
    [[nodiscard]] KeyColumn* likeliest_identifier(const Dataset& data);

    const SourceSchema& source_;
    const ColumnChoice& choice_;
    const MissingMarkers& missing_;
    std::vector<KeyColumn> candidates_;
};

// Moves the column's cells into the times. Only one of dates stays, for the sake of its weekday, month and
// hour, unless it `is_ignored`. Throws if all the rows have one time.
void take_times(Dataset& data, const std::string& name, bool is_ignored, const std::string& file_name);

}  // namespace id3

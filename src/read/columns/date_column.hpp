// Whether a column holds dates, and whether their day or their month comes first.
#pragma once

#include "read/columns/date_reader.hpp"
#include "read/columns/typed_column.hpp"

namespace id3 {

// What the cells that have only one reading say of the order.
struct OrderEvidence {
    Examples day_first{};
    Examples month_first{};
    Examples ambiguous{};

    void add(std::string_view value, const DateReadings& readings, const Sightings& cells);

    // A few cells against it are slips. Empty if there is no evidence, or much on both sides.
    [[nodiscard]] std::optional<DateOrder> likeliest() const;
};

struct DateColumn {
    std::vector<DateReadings> by_spelling{};
    OrderEvidence evidence{};
    std::optional<DateOrder> order{};
    std::size_t dates = 0;  // cells

    // What leaves the order open, for a message; with the line that shows it. Empty if nothing does.
    [[nodiscard]] std::optional<Examples> doubt() const;
};

enum class IfFewDates { read_anyway, give_up };

// `raw` must have been read as text, and have that many `filled` cells.
std::optional<DateColumn> survey_dates(const RawColumn& raw, std::size_t filled,
                                       const MissingMarkers& missing, std::optional<DateOrder> stated,
                                       IfFewDates if_few);

TypedColumn as_dates(const RawColumn& raw, const DateColumn& dates, const ColumnContext& context);

}  // namespace id3

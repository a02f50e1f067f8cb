#include "read/csv/outsized_row.hpp"

#include <algorithm>

namespace id3 {
namespace {

constexpr std::size_t most_watched_columns = 3;
constexpr std::size_t least_rows_to_dwarf = 100;
constexpr double dwarfing_share = 0.2;  // of a column's sum; the total of half of its rows has a third

bool holds_numbers(const Layout& layout, std::size_t position) {
    const auto rows = std::span(layout.first_rows).first(std::min<std::size_t>(layout.first_rows.size(), 10));
    const auto numbers =
        std::ranges::count_if(rows, [&](const Preview::Row& row) { return reads_as_number(row[position]); });
    return 2 * numbers > std::ssize(rows);
}

}  // namespace

void OutsizedRow::Bulk::rank(double size, std::size_t line) {
    next_largest = std::max(next_largest, std::min(size, largest));
    if (size <= largest) return;
    largest = size;
    line_of_largest = line;
}

bool OutsizedRow::Bulk::is_dwarfed() const {
    return count >= least_rows_to_dwarf && largest > dwarfing_share * sum;
}

OutsizedRow::OutsizedRow(const Layout& layout, std::span<const PieceRequest> requests, std::size_t slots)
    : layout_(layout) {
    for (std::size_t i = requests.size();
         layout.sets_rows_aside && i-- > 0 && watched_.size() < most_watched_columns;) {
        if (holds_numbers(layout, requests[i].position))
            watched_.push_back({i, requests[i].mark, std::vector<Bulk>(slots)});
    }
}

void OutsizedRow::weigh(std::size_t slot, std::size_t request, const ColumnPiece& piece,
                        const Records& records) {
    const auto watched = std::ranges::find(watched_, request, &Watched::request);
    if (watched == watched_.end()) return;
    Bulk bulk;
    for (std::size_t row = 0; row < piece.numbers.size(); ++row) {
        const double size = std::abs(piece.numbers[row]);
        if (std::isnan(size)) continue;
        bulk.count += size > 0 ? 1 : 0;
        bulk.sum += size;
        if (size > bulk.next_largest) bulk.rank(size, records.rows[row].line);
    }
    for (const auto& [value, cells] : piece.spellings) {
        const double size = std::abs(parse_amount(value, watched->mark).value_or(0));
        if (size == 0) continue;
        bulk.count += cells.count;
        bulk.sum += size * static_cast<double>(cells.count);
        bulk.rank(size, cells.first_line);
        if (cells.count > 1) bulk.rank(size, cells.first_line);
    }
    watched->by_slot[slot] = bulk;
}

void OutsizedRow::commit(std::size_t slot, std::size_t first_line) {
    for (Watched& column : watched_) {
        const Bulk& more = column.by_slot[slot];
        column.all.count += more.count;
        column.all.sum += more.sum;
        for (const double size : {more.largest, more.next_largest})
            column.all.rank(size, first_line + more.line_of_largest);
    }
}

void OutsizedRow::report(const SetAside& set_aside, const Feedback& feedback) const {
    if (set_aside.suspected_totals.count > 0) return;
    for (const Watched& column : watched_) {
        const Bulk& own = column.all;
        if (!own.is_dwarfed()) continue;
        const auto dwarfs_there_too = [&](const Watched& other) {
            return other.all.line_of_largest == own.line_of_largest && other.all.is_dwarfed();
        };
        // An outlier can dwarf one column, but is hardly ever just the sum of the rest.
        const bool is_sum_of_rest =
            own.next_largest < own.largest / 2 && is_about(own.largest, own.sum - own.largest);
        if (is_sum_of_rest || std::ranges::count_if(watched_, dwarfs_there_too) > 1)
            return warn_of_suspected_totals(own.line_of_largest, layout_, feedback);
    }
}

}  // namespace id3

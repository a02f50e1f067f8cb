#include "learn/tally/class_masses.hpp"

namespace id3 {

RowMasses::RowMasses(const Selection& selection, std::span<const double> stakes)
    : by_row(selection.cells().rows) {
    // The total stays under 2^56, which leaves room for its logarithm and for sums of a few.
    constexpr int total_bits = 55;
    const Cells& cells = selection.cells();
    const auto mass_of = [&](RowId row) {
        const long double weight = selection.amount_of(row).weight;
        return stakes.empty() ? weight : weight * stakes[cells.target.codes[row]];
    };
    long double total = 0;
    for (const RowId row : selection.rows()) total += mass_of(row);
    // A power of two, so that whole numbers stay exact.
    const long double scale = std::ldexp(1.0L, total > 0 ? total_bits - std::ilogb(total) : 0);
    for (const RowId row : selection.rows()) {
        const long double exact = mass_of(row) * scale;
        by_row[row] = {selection.copies_of(row), std::max<std::int64_t>(std::llrint(exact), 1)};
        rounded += static_cast<long double>(by_row[row].mass) == exact ? 0 : 1;
    }
}

}  // namespace id3

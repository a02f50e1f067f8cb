#include "learn/split/statistics.hpp"

#include <algorithm>
#include <bit>

#include "text/wide_numbers.hpp"

namespace id3 {
namespace {

// The finest fixed point that leaves room for the largest n·log2(n), and for sums of a few.
double unit_for(std::size_t max_rows) {
    const auto row_bits = static_cast<int>(std::bit_width(max_rows));
    return std::ldexp(1, std::min(44, 56 - row_bits));
}

// The last bits of the maths library must not reach the result, so a close call is settled in WideFloat,
// which is slow.
ScaledImpurity rounded_log(std::uint32_t number, double unit) {
    const double exact = std::log2(number) * unit;
    const auto below = static_cast<ScaledImpurity>(exact);
    const double beyond_half = exact - static_cast<double>(below) - 0.5;
    if (std::abs(beyond_half) > 0x1p-50 * exact) return below + static_cast<int>(beyond_half > 0);
    return std::llround(std::log2(static_cast<WideFloat>(number)) * unit);
}

}  // namespace

LogTable::LogTable(std::size_t max_rows) : unit_(unit_for(max_rows)), n_log_n_(max_rows + 1) {
    // A linear sieve of the odd numbers: only primes are rounded, and every other logarithm is a sum.
    Buffer<ScaledImpurity>& logs = n_log_n_;
    std::ranges::fill(logs, 0);
    std::vector<std::uint32_t> primes;
    for (std::uint32_t n = 3; n <= max_rows; n += 2) {
        if (logs[n] == 0) {
            logs[n] = rounded_log(n, unit_);
            primes.push_back(n);
        }
        for (const std::uint32_t prime : primes) {
            if (std::size_t{prime} * n > max_rows) break;
            logs[std::size_t{prime} * n] = logs[prime] + logs[n];
            if (n % prime == 0) break;
        }
    }
    const auto one_bit = static_cast<ScaledImpurity>(unit_);
    for (std::size_t n = 2; n <= max_rows; n += 2) logs[n] = logs[n / 2] + one_bit;
    for (std::size_t n = 0; n <= max_rows; ++n) logs[n] *= static_cast<ScaledImpurity>(n);
}

RowMasses::RowMasses(const Selection& selection, std::span<const double> class_weights)
    : by_row(selection.cells().rows) {
    // The total stays under 2^56, which leaves room for its logarithm and for sums of a few.
    constexpr int total_bits = 55;
    const Cells& cells = selection.cells();
    const auto mass_of = [&](RowId row) {
        const WideFloat weight = selection.amount_of(row).weight;
        return class_weights.empty() ? weight : weight * class_weights[cells.target.codes[row]];
    };
    WideFloat total = 0;
    for (const RowId row : selection.rows()) total += mass_of(row);
    // A power of two, so that whole numbers stay exact.
    const WideFloat scale = std::ldexp(WideFloat{1}, total > 0 ? total_bits - std::ilogb(total) : 0);
    for (const RowId row : selection.rows()) {
        const WideFloat exact = mass_of(row) * scale;
        by_row[row] = {selection.copies_of(row), std::max<std::int64_t>(std::llrint(exact), 1)};
        rounded += static_cast<WideFloat>(by_row[row].mass) == exact ? 0 : 1;
    }
}

}  // namespace id3

#include "learn/tally/log_table.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace id3 {
namespace {

// As fine as leaves room for the largest n·log2(n), and for sums of a few.
double unit_for(std::size_t most_rows) {
    const auto row_bits = static_cast<int>(std::bit_width(most_rows));
    return std::ldexp(1, std::min(44, 56 - row_bits));
}

}  // namespace

LogTable::LogTable(std::size_t most_rows) : unit_(unit_for(most_rows)), n_log_n_(most_rows + 1) {
    // A linear sieve of the odd numbers: only primes are rounded, and every other logarithm is a sum.
    Buffer<ScaledImpurity>& logs = n_log_n_;
    std::ranges::fill(logs, 0);
    std::vector<std::uint32_t> primes;
    for (std::uint32_t n = 3; n <= most_rows; n += 2) {
        if (logs[n] == 0) {
            // In long double, the last bit of the maths library cannot reach the result.
            logs[n] = std::llround(std::log2(static_cast<long double>(n)) * unit_);
            primes.push_back(n);
        }
        for (const std::uint32_t prime : primes) {
            if (std::size_t{prime} * n > most_rows) break;
            logs[std::size_t{prime} * n] = logs[prime] + logs[n];
            if (n % prime == 0) break;
        }
    }
    const auto one_bit = static_cast<ScaledImpurity>(unit_);
    for (std::size_t n = 2; n <= most_rows; n += 2) logs[n] = logs[n / 2] + one_bit;
    for (std::size_t n = 0; n <= most_rows; ++n) logs[n] *= static_cast<ScaledImpurity>(n);
}

}  // namespace id3

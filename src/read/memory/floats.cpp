#include "read/memory/floats.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstdint>

#include "text/number.hpp"

namespace id3 {
namespace {

double by_printing(double number) {
    if (number == std::trunc(number) || std::isnan(number)) return number;
    std::array<char, 32> digits{};
    const char* const end =
        std::to_chars(digits.data(), digits.data() + digits.size(), static_cast<float>(number)).ptr;
    return parse_number({digits.data(), end}).value_or(number);
}

// The decimals that give one float lie within half a gap of it. Take the most decimal places whose step is
// wider than that gap. If a decimal of so many places is in reach, it is the only one, and so the shortest.
// If not, the nearest with one more place is.
struct DecimalGrid {
    double scale = 1;  // 10 to the power of those places
    double reach = 0;  // half the gap between floats, times the scale
};

// Below 2^-16, a float times its scale would not be exact in a double. From 2^23, every float is whole.
constexpr int least_exponent = -16;
constexpr int fraction_bits = 23;

constexpr auto grid_by_exponent = [] {
    std::array<DecimalGrid, fraction_bits - least_exponent> grids{};
    double gap = 1.0 / static_cast<double>(std::uint64_t{1} << grids.size());
    for (DecimalGrid& grid : grids) {
        while (10 * grid.scale * gap < 1) grid.scale *= 10;
        grid.reach = grid.scale * gap / 2;
        gap *= 2;
    }
    return grids;
}();

// Two at a time take half as long, since the division is most of the work.
using DoublePair = double __attribute__((vector_size(2 * sizeof(double))));

// Adding so large a number pushes the fraction out.
DoublePair nearest_whole(DoublePair numbers) {
    constexpr double large = 0x1.8p52;
    return numbers + large - large;
}

DoublePair on_grids(DoublePair numbers, DecimalGrid first, DecimalGrid second) {
    const DoublePair coarse{first.scale, second.scale};
    const DoublePair reach{first.reach, second.reach};
    const DoublePair distance = numbers * coarse - nearest_whole(numbers * coarse);
    const DoublePair scale = distance * distance < reach * reach ? coarse : 10 * coarse;
    return nearest_whole(numbers * scale) / scale;
}

// It is past the last grid for a number that has none.
std::size_t grid_position(double number) {
    return (std::bit_cast<std::uint64_t>(number) >> 52 & 2047) - (1023 + least_exponent);
}

}  // namespace

void to_shortest_decimals(std::span<double> floats) {
    constexpr std::size_t last_grid = grid_by_exponent.size() - 1;
    for (std::size_t i = 0; i < floats.size(); i += 2) {
        const std::size_t next = std::min(i + 1, floats.size() - 1);
        const DoublePair numbers{floats[i], floats[next]};
        const std::size_t first = grid_position(numbers[0]);
        const std::size_t second = grid_position(numbers[1]);
        const DoublePair decimals = on_grids(numbers, grid_by_exponent[std::min(first, last_grid)],
                                             grid_by_exponent[std::min(second, last_grid)]);
        floats[i] = first <= last_grid ? decimals[0] : by_printing(numbers[0]);
        floats[next] = second <= last_grid ? decimals[1] : by_printing(numbers[1]);
    }
}

}  // namespace id3

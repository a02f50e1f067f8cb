#include "read/memory/floats.hpp"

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

// Adding so large a number pushes the fraction out, without a call to the maths library.
double nearest_whole(double number) {
    constexpr double large = 0x1.8p52;
    return number + large - large;
}

}  // namespace

void to_shortest_decimals(std::span<double> floats) {
    for (double& number : floats) {
        const std::uint64_t place =
            (std::bit_cast<std::uint64_t>(number) >> 52 & 2047) - (1023 + least_exponent);
        if (place >= grid_by_exponent.size()) {
            number = by_printing(number);
            continue;
        }
        const auto [coarse, reach] = grid_by_exponent[place];
        const bool is_in_reach = std::abs(number * coarse - nearest_whole(number * coarse)) < reach;
        // A table, since a branch here would be taken at random.
        const double scale = coarse * std::array{10.0, 1.0}[is_in_reach ? 1 : 0];
        number = nearest_whole(number * scale) / scale;
    }
}

}  // namespace id3

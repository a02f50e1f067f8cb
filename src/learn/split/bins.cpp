#include "learn/split/bins.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace id3 {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

double just_above(double number) {
    return std::nextafter(number, infinity);
}

}  // namespace

std::vector<double> choose_bin_floors(std::span<const double> numbers, std::size_t most_bins) {
    // The bins only steer the search, so a sample is enough and the tree does not depend on it.
    std::vector<double> sample;
    const std::size_t step = numbers.size() / (16 * most_bins) | 1;
    for (std::size_t row = 0; row < numbers.size(); row += step) {
        if (!std::isnan(numbers[row])) sample.push_back(numbers[row]);
    }
    std::ranges::sort(sample);

    std::vector<double> floors{-infinity};
    for (std::size_t bin = 1; bin < most_bins && !sample.empty(); ++bin) {
        const double quantile = sample[bin * sample.size() / most_bins];
        if (quantile > floors.back()) {
            floors.push_back(quantile);
        } else if (quantile == floors.back()) {
            floors.push_back(just_above(quantile));
        }
    }
    return floors;
}

bool holds_one_number(std::span<const double> floors, std::size_t bin) {
    return bin > 0 && bin + 1 < floors.size() && floors[bin + 1] == just_above(floors[bin]);
}

void assign_bins(std::span<const double> floors, std::span<const double> numbers, std::uint8_t* into,
                 std::size_t stride) {
    std::array<double, 256> padded{};
    padded.fill(infinity);
    std::ranges::copy(floors, padded.begin());

    // Binary searches without branches, several in step so that their loads overlap.
    constexpr std::size_t lanes = 8;
    for (std::size_t first = 0; first < numbers.size(); first += lanes) {
        const std::size_t count = std::min(lanes, numbers.size() - first);
        std::array<double, lanes> wanted{};
        std::array<std::size_t, lanes> bin{};
        for (std::size_t lane = 0; lane < lanes; ++lane)
            wanted[lane] = numbers[first + std::min(lane, count - 1)];
        for (std::size_t half = padded.size() / 2; half > 0; half /= 2) {
            for (std::size_t lane = 0; lane < lanes; ++lane) {
                bin[lane] += half * static_cast<std::size_t>(wanted[lane] >= padded[bin[lane] + half]);
            }
        }
        for (std::size_t lane = 0; lane < count; ++lane) {
            into[(first + lane) * stride] =
                static_cast<std::uint8_t>(std::isnan(wanted[lane]) ? floors.size() : bin[lane]);
        }
    }
}

}  // namespace id3

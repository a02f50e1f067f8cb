#include "learn/tally/bins.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace id3 {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

double just_above(double number) {
    return std::nextafter(number, infinity);
}

// Where a bin starts among so many sorted numbers. No two start at one place, unless the numbers are few.
std::size_t start_of(std::size_t bin, std::size_t bins, std::size_t numbers, BinSpacing spacing) {
    if (spacing == BinSpacing::even || numbers < bins) return bin * numbers / bins;
    const double x = static_cast<double>(bin) / static_cast<double>(bins);
    return bin + static_cast<std::size_t>(x * x * (3 - 2 * x) * static_cast<double>(numbers - bins));
}

}  // namespace

std::vector<double> choose_bin_floors(std::span<const double> numbers, std::size_t most_bins,
                                      BinSpacing spacing) {
    // The bins only steer the search, so a sample is enough and the tree does not depend on it.
    std::vector<double> sample;
    const std::size_t step = numbers.size() / (16 * most_bins) | 1;
    for (std::size_t row = 0; row < numbers.size(); row += step) {
        if (!std::isnan(numbers[row])) sample.push_back(numbers[row]);
    }
    std::ranges::sort(sample);

    std::vector<double> floors{-infinity};
    for (std::size_t bin = 1; bin < most_bins && !sample.empty(); ++bin) {
        const double quantile = sample[start_of(bin, most_bins, sample.size(), spacing)];
        if (quantile > floors.back()) {
            floors.push_back(quantile);
        } else if (quantile == floors.back()) {
            floors.push_back(just_above(quantile));
        }
    }
    return floors;
}

BinFinder::BinFinder(std::span<const double> floors) : missing_(static_cast<std::uint8_t>(floors.size())) {
    floors_.fill(infinity);
    std::ranges::copy(floors, floors_.begin());
    if (floors.size() > 2) {
        origin_ = floors[1];
        cells_in_a_unit_ =
            std::min((cells - 1) / (floors.back() - origin_), std::numeric_limits<double>::max());
    }
    std::array<std::size_t, cells> floors_in{};
    for (const double floor : floors.subspan(1)) ++floors_in[cell_of(floor)];
    for (std::size_t cell = 1; cell < cells; ++cell)
        first_bins_[cell] = static_cast<std::uint8_t>(first_bins_[cell - 1] + floors_in[cell - 1]);
    longest_step_ = std::bit_floor(std::ranges::max(floors_in));
}

// It never falls as the number rises, which is all that the search needs of it. What overflows to NaN gets 0.
std::size_t BinFinder::cell_of(double number) const {
    const double place = std::max(0.0, (number - origin_) * cells_in_a_unit_);
    return static_cast<std::size_t>(static_cast<int>(std::min(place, double{cells - 1})));
}

void BinFinder::assign(std::span<const double> numbers, std::uint8_t* into, std::size_t stride) const {
    // A step at a time for many numbers, so that their loads overlap.
    std::array<std::uint32_t, 128> bins{};
    for (; !numbers.empty(); into += bins.size() * stride) {
        const std::size_t count = std::min(bins.size(), numbers.size());
        for (std::size_t i = 0; i < count; ++i) bins[i] = first_bins_[cell_of(numbers[i])];
        for (std::size_t step = longest_step_; step > 0; step /= 2) {
            for (std::size_t i = 0; i < count; ++i)
                bins[i] += static_cast<std::uint32_t>(step) *
                           static_cast<std::uint32_t>(numbers[i] >= floors_[bins[i] + step]);
        }
        for (std::size_t i = 0; i < count; ++i)
            into[i * stride] = std::isnan(numbers[i]) ? missing_ : static_cast<std::uint8_t>(bins[i]);
        numbers = numbers.subspan(count);
    }
}

}  // namespace id3

// Cuts a numeric column's range into a few bins, and finds each number's.
#pragma once

#include <array>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace id3 {

enum class BinSpacing {
    even,  // about equal rows in each
    // A cut can gain much more by luck near an end, so small bins there let a bound rule out more.
    finer_at_ends,
};

// Each bin's lowest possible number, ascending from minus infinity. A frequent number gets a bin to itself.
std::vector<double> choose_bin_floors(std::span<const double> numbers, std::size_t most_bins,
                                      BinSpacing spacing);

// Whether no number lies between its floor and the next.
inline bool holds_one_number(std::span<const double> floors, std::size_t bin) {
    if (bin == 0 || bin + 1 >= floors.size()) return false;
    const double middle = std::midpoint(floors[bin], floors[bin + 1]);
    return (middle == floors[bin]) != (middle == floors[bin + 1]);
}

// A grid of equal cells over the floors tells the first bin that a number can lie in. A binary search does
// the rest, in as many steps as the fullest cell needs: one, unless the column is skewed.
class BinFinder {
public:
    explicit BinFinder(std::span<const double> floors);

    // Writes each number's bin to into[0], into[stride]… A missing number gets floors.size().
    void assign(std::span<const double> numbers, std::uint8_t* into, std::size_t stride) const;

private:
    static constexpr std::size_t cells = 2048;

    [[nodiscard]] std::size_t cell_of(double number) const;

    double origin_ = 0;
    double cells_in_a_unit_ = 0;
    std::size_t longest_step_ = 0;
    std::uint8_t missing_;
    std::array<std::uint8_t, cells> first_bins_{};
    std::array<double, 512> floors_{};  // padded with infinity, so that no step leaves them
};

}  // namespace id3

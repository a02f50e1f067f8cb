// Cuts a numeric column's range into a few bins of about equal rows.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace id3 {

// Each bin's lowest possible number, ascending from minus infinity. A frequent number gets a bin to itself.
std::vector<double> choose_bin_floors(std::span<const double> numbers, std::size_t most_bins);

bool holds_one_number(std::span<const double> floors, std::size_t bin);

// Writes each number's bin to into[0], into[stride]… A missing number gets floors.size().
void assign_bins(std::span<const double> floors, std::span<const double> numbers, std::uint8_t* into,
                 std::size_t stride);

}  // namespace id3

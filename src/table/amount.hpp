// How much of a table something covers.
#pragma once

#include <cstddef>
#include <cstdint>

namespace id3 {

using RowCount = std::uint32_t;

struct Amount {
    std::size_t rows = 0;  // with every copy counted
    double weight = 0;     // equal to the rows, unless they have weights

    Amount& operator+=(const Amount& more) {
        rows += more.rows;
        weight += more.weight;
        return *this;
    }
    bool operator==(const Amount&) const = default;
};

// By weight. Sums of weights differ in their last digits with the unit that they are written in, so a share
// that is not that of the rows keeps twelve digits. It is 0 only for none of the rows, and 1 only for all.
double share_of(Amount part, Amount whole);

}  // namespace id3

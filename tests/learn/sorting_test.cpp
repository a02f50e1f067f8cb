#include "table/sorting.hpp"

#include <cmath>
#include <random>

#include "support/catch.hpp"

namespace id3::test {
namespace {

TEST_CASE("the radix sort gives the order of a stable sort, for ties, close numbers and both zeros") {
    std::mt19937 random(1);
    for (RowId size = 0; size < 400; size += 7) {
        std::vector<NumberedRow> rows;
        for (RowId row = 0; row < size; ++row) {
            const auto small = static_cast<double>(random() % 41) - 20;
            const std::array kinds{small, -small, 1e9 + small, -1 - small * 1e-12,
                                   std::ldexp(small, static_cast<int>(random() % 2080) - 1070)};
            rows.push_back({kinds.at(random() % (1 + size % kinds.size())), row});
        }
        std::vector<NumberedRow> expected = rows;
        std::ranges::stable_sort(expected, {}, &NumberedRow::number);
        sort_by_number(rows);
        REQUIRE(rows == expected);
    }
}

}  // namespace
}  // namespace id3::test

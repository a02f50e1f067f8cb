#include "model/answer/entropy.hpp"

#include <cmath>

namespace id3 {

double entropy(ClassCounts counts) {
    const double rows = total_rows(counts);
    double bits = 0;
    for (const ClassCount& count : counts) bits += count.rows / rows * std::log2(rows / count.rows);
    return bits;
}

double gini(ClassCounts counts) {
    const double rows = total_rows(counts);
    double chance = 0;
    for (const ClassCount& count : counts) chance += count.rows / rows * (1 - count.rows / rows);
    return chance;
}

}  // namespace id3

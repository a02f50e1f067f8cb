#include "model/answer/entropy.hpp"

#include <cmath>

namespace id3 {

double entropy(ClassCounts counts) {
    const double all = total_weight(counts);
    double bits = 0;
    for (const ClassCount& count : counts) {
        const double surprise = std::log2(all / count.weight);  // infinite for a class of next to no weight
        if (std::isfinite(surprise)) bits += count.weight / all * surprise;
    }
    return bits;
}

double gini(ClassCounts counts) {
    const double all = total_weight(counts);
    double chance = 0;
    for (const ClassCount& count : counts) chance += count.weight / all * (1 - count.weight / all);
    return chance;
}

}  // namespace id3

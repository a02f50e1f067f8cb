#include "learn/threshold.hpp"

#include <fmt/format.h>

#include <cmath>

#include "text/number.hpp"

namespace id3 {

std::optional<Cut> best_cut(const Scorer& scorer, Tallies filled, TwoBranches& sides) {
    sides.reset(scorer);
    Cut best;
    Count rivals = 0;
    for (std::size_t i = 0; i + 1 < filled.size(); ++i) {
        sides.move(scorer, filled.subspan(i, 1), 0);
        if (filled[i].code == filled[i + 1].code) continue;
        const Cost cost = sides.cost(scorer);
        rivals += cost == no_split ? 0 : 1;
        if (scorer.is_lower(cost, best.cost))
            best = {filled[i].code, filled[i + 1].code, cost, sides.branches()};
    }
    best.rivals = rivals;
    return rivals == 0 ? std::nullopt : std::optional(best);
}

double threshold_between(double low, double high) {
    // Halving first keeps numbers near the largest double finite.
    const double middle = low / 2 + high / 2;
    const double leeway = (high / 2 - low / 2) / 10;
    const auto fits = [&](double candidate) {
        return low <= candidate && candidate < high && std::abs(candidate - middle) <= leeway;
    };
    if (fits(0)) return 0;
    for (int decimals = 0; decimals < std::numeric_limits<double>::max_digits10; ++decimals) {
        const auto rounded = parse_number(fmt::format("{:.{}e}", middle, decimals));
        if (rounded && fits(*rounded)) return *rounded;
    }
    return low;  // no double lies between the two
}

}  // namespace id3

#include "table/number_patterns.hpp"

#include <tbb/parallel_sort.h>

#include <array>
#include <map>

namespace id3 {
namespace {

// 999, -99 or 9999.9. With `or_near`, also 998 and 997, which surveys use beside them.
bool is_made_of_nines(double number, bool or_near = false) {
    for (double nines = number < 0 ? 99 : 999; nines < 1e15; nines = 10 * nines + 9) {
        const double rest = std::abs(number) - nines;
        if (rest == 0 || std::abs(rest - 0.9) < 1e-6 || (or_near && (rest == -1 || rest == -2))) return true;
        if (rest < 0) break;
    }
    return false;
}

}  // namespace

// Four at a time, so that the comparisons need not wait for each other. NaN fails both.
void include_all(std::span<const double> numbers, Extent& extent) {
    std::array<Extent, 4> parts{extent, extent, extent, extent};
    for (; numbers.size() >= parts.size(); numbers = numbers.subspan(parts.size())) {
        for (std::size_t i = 0; i < parts.size(); ++i)
            parts[i] = {std::min(parts[i].least, numbers[i]), std::max(parts[i].most, numbers[i])};
    }
    for (const double number : numbers) extent.include(number);
    for (const Extent& part : parts)
        extent = {std::min(extent.least, part.least), std::max(extent.most, part.most)};
}

NumberScale scale_of(std::span<const double> numbers, Extent extent) {
    // The first thousand tell, and spare a long column a pass.
    const auto has_fraction = [](double number) { return number > std::floor(number); };
    if (std::ranges::none_of(numbers.first(std::min<std::size_t>(numbers.size(), 1000)), has_fraction))
        return NumberScale::whole;
    return extent.least >= -1 && extent.most <= 1 ? NumberScale::fractions : NumberScale::any;
}

std::vector<double> find_missing_codes(std::span<const double> numbers, Extent extent) {
    constexpr std::size_t least_others = 5;
    constexpr double far = 3;  // times the range of the others
    if (!is_made_of_nines(extent.least) && !is_made_of_nines(extent.most)) return {};
    std::map<double, std::size_t> candidates;
    Extent rest;
    std::size_t others = 0;
    std::size_t prices = 0;  // such as 19 and 4.99, beside which 999 is one more
    for (const double number : numbers) {
        if (std::isnan(number)) continue;
        if (is_made_of_nines(number, true)) {
            ++candidates[number];
            continue;
        }
        rest.include(number);
        ++others;
        prices += std::fmod(std::round(is_whole(number) ? number : 100 * number), 10) == 9 ? 1 : 0;
    }
    const double range = rest.most - rest.least;
    std::vector<double> codes;
    for (const auto& [number, cells] : candidates) {
        const bool is_below = number < 0 && (rest.least >= 0 || rest.least - number > far * range);
        // Where most rows have it, it is no outlier, and a rule can test for it as it is.
        const bool is_above =
            number > 0 && number - rest.most > far * range && cells < others && 2 * prices < others;
        if ((is_below || is_above) && others >= least_others && range > 0) codes.push_back(number);
    }
    return codes;
}

bool counts_rows(std::span<const double> numbers) {
    const auto rows = static_cast<double>(numbers.size());
    const auto is_in_range = [&](double number) { return number >= 0 && number <= rows && is_whole(number); };
    std::vector<bool> seen(numbers.size() + 1);
    for (const double number : numbers) {
        if (!is_in_range(number) || seen[static_cast<std::size_t>(number)]) return false;
        seen[static_cast<std::size_t>(number)] = true;
    }
    return !seen.front() || !seen.back();
}

std::size_t distinct_integers_in(std::span<const double> numbers) {
    std::vector<double> filled;
    for (const double number : numbers) {
        if (number > std::floor(number)) return 0;
        if (!std::isnan(number)) filled.push_back(number);
    }
    if (!std::ranges::is_sorted(filled)) tbb::parallel_sort(filled);
    return filled.size() - std::ranges::unique(filled).size();
}

}  // namespace id3

#include "table/number_patterns.hpp"

#include <algorithm>
#include <array>
#include <map>

namespace id3 {
namespace {

// 999, -99 or 9999.9. With `or_near`, also 998 and 997, which surveys use beside them.
bool is_made_of_nines(double number, bool or_near = false) {
    for (std::int64_t nines = number < 0 ? 99 : 999; nines < 1'000'000'000'000'000; nines = 10 * nines + 9) {
        const double rest = std::abs(number) - static_cast<double>(nines);
        if (rest == 0 || std::abs(rest - 0.9) < 1e-6 || (or_near && (rest == -1 || rest == -2))) return true;
        if (rest < 0) break;
    }
    return false;
}

// The median, and the distance from it within which nine numbers in ten lie.
struct Bulk {
    double median = 0;
    double reach = 0;

    [[nodiscard]] double distance_of(double number) const { return std::abs(number - median); }
};

// A long column is judged by evenly spaced numbers.
Bulk bulk_of(std::span<const double> numbers) {
    constexpr std::size_t enough = 2'000;
    std::vector<double> sample;
    for (std::size_t i = 0; i < numbers.size(); i += numbers.size() / enough + 1)
        sample.push_back(numbers[i]);
    std::ranges::sort(sample);
    Bulk bulk{sample[sample.size() / 2]};
    for (double& number : sample) number = bulk.distance_of(number);
    std::ranges::sort(sample);
    bulk.reach = sample[sample.size() * 9 / 10];
    return bulk;
}

}  // namespace

// Two at a time in each of two vectors, so that the comparisons need not wait for each other. NaN fails both.
void include_all(std::span<const double> numbers, Extent& extent) {
    using Pair = double __attribute__((vector_size(2 * sizeof(double))));
    std::array<Pair, 2> least{Pair{} + extent.least, Pair{} + extent.least};
    std::array<Pair, 2> most{Pair{} + extent.most, Pair{} + extent.most};
    for (; numbers.size() >= 4; numbers = numbers.subspan(4)) {
        for (std::size_t i = 0; i < 2; ++i) {
            const Pair pair{numbers[2 * i], numbers[2 * i + 1]};
            least[i] = pair < least[i] ? pair : least[i];
            most[i] = pair > most[i] ? pair : most[i];
        }
    }
    extent = {std::min({least[0][0], least[0][1], least[1][0], least[1][1]}),
              std::max({most[0][0], most[0][1], most[1][0], most[1][1]})};
    for (const double number : numbers) extent.include(number);
}

NumberScale scale_of(std::span<const double> numbers, Extent extent) {
    // The first thousand tell, and spare a long column a pass.
    if (std::ranges::none_of(numbers.first(std::min<std::size_t>(numbers.size(), 1000)), is_fractional))
        return NumberScale::whole;
    return extent.least >= -1 && extent.most <= 1 ? NumberScale::fractions : NumberScale::any;
}

std::vector<double> find_missing_codes(std::span<const double> numbers, Extent extent) {
    constexpr std::size_t least_others = 5;
    constexpr double far = 3;  // times the range of the others
    std::map<double, std::size_t> candidates;
    Extent rest;
    std::size_t others = 0;
    const auto is_far = [&](double number) {
        const double reach = far * (rest.most - rest.least);
        return number < 0 ? rest.least >= 0 || rest.least - number > reach : number - rest.most > reach;
    };
    const bool may_be_low = extent.least < 0 && is_made_of_nines(extent.least);
    const bool may_be_high = extent.most > 0 && is_made_of_nines(extent.most);
    if (!may_be_low && !may_be_high) return {};
    std::size_t prices = 0;  // such as 19 and 4.99, beside which 999 is one more
    for (const double number : numbers) {
        if (std::isnan(number)) continue;
        if (is_made_of_nines(number, true)) {
            ++candidates[number];
            continue;
        }
        rest.include(number);
        if (!(may_be_low && is_far(extent.least)) && !(may_be_high && is_far(extent.most))) return {};
        ++others;
        prices += std::abs(number) < 1e15 && std::llround(is_whole(number) ? number : 100 * number) % 10 == 9
                      ? 1
                      : 0;
    }
    std::vector<double> codes;
    for (const auto& [number, cells] : candidates) {
        // Where most rows have it, it is no outlier, and a rule can test for it as it is.
        const bool is_rare = number < 0 || (cells < others && 2 * prices < others);
        if (is_far(number) && is_rare && others >= least_others && rest.least < rest.most)
            codes.push_back(number);
    }
    return codes;
}

std::optional<double> find_gross_outlier(const Cells& cells) {
    constexpr std::size_t least_rows = 30;
    constexpr double least_gap = 30;     // times the distance of any other number from the median
    constexpr double least_share = 0.9;  // of the squared error
    const std::span<const double> numbers = cells.target.numbers;
    if (numbers.size() < least_rows) return std::nullopt;
    const Bulk bulk = bulk_of(numbers);
    if (bulk.reach == 0) return std::nullopt;

    const auto distance_of = [&](RowId row) { return bulk.distance_of(numbers[row]) / bulk.reach; };
    const auto squares_of = [&](RowId row) {
        return cells.copies_of(row) * distance_of(row) * distance_of(row);
    };
    double squares = 0;
    std::vector<RowId> tail;
    for (RowId row = 0; row < numbers.size(); ++row) {
        squares += squares_of(row);
        if (distance_of(row) > 1) tail.push_back(row);
    }
    const std::size_t few = std::max<std::size_t>(numbers.size() / 1'000, 3);
    const std::span farthest = std::span(tail).first(std::min(few + 1, tail.size()));
    std::ranges::partial_sort(tail, tail.begin() + std::ssize(farthest), std::greater{}, distance_of);

    std::size_t rows = 0;
    double own_squares = 0;
    for (std::size_t i = 0; i < farthest.size() && (rows += cells.copies_of(tail[i])) <= few; ++i) {
        own_squares += squares_of(tail[i]);
        // A long tail, as of incomes or claims, has wide gaps by nature. So the gap must grow with the tail.
        const double next = i + 1 < farthest.size() ? distance_of(tail[i + 1]) : 1;
        if (distance_of(tail[i]) > next * std::max(least_gap, next * next) &&
            own_squares >= least_share * squares)
            return numbers[tail.front()];
    }
    return std::nullopt;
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
        if (is_fractional(number)) return 0;
        if (!std::isnan(number)) filled.push_back(number);
    }
    if (!std::ranges::is_sorted(filled)) std::ranges::sort(filled);
    return static_cast<std::size_t>(std::unique(filled.begin(), filled.end()) - filled.begin());
}

}  // namespace id3

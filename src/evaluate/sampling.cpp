#include "evaluate/sampling.hpp"

#include <algorithm>
#include <array>
#include <random>

namespace id3 {
namespace {

// The standard's distributions differ between libraries, while the engine itself is specified.
using Random = std::mt19937_64;

double uniform(Random& random) {
    return static_cast<double>(random() >> 11) * 0x1p-53;
}

// Twelve uniform numbers have a variance of 1, and their sum is close to normal.
double roughly_normal(Random& random) {
    double sum = -6;
    for (int i = 0; i < 12; ++i) sum += uniform(random);
    return sum;
}

// How many of `marked` items are among `drawn` that are taken from `all`: the hypergeometric distribution.
std::size_t marked_among(std::size_t drawn, std::size_t marked, std::size_t all, Random& random) {
    constexpr std::size_t most_single_draws = 24;
    if (drawn > marked) std::swap(drawn, marked);  // which leaves the distribution as it is
    if (drawn <= most_single_draws) {
        std::size_t found = 0;
        for (std::size_t i = 0; i < drawn; ++i) found += random() % (all - i) < marked - found ? 1 : 0;
        return found;
    }
    const auto [n, k, total] =
        std::array{static_cast<double>(drawn), static_cast<double>(marked), static_cast<double>(all)};
    const double mean = n * k / total;
    const double spread = std::sqrt(mean * (total - k) / total * (total - n) / (total - 1));
    const double noise = spread * roughly_normal(random);
    const double found = std::floor(mean + noise + uniform(random));
    return static_cast<std::size_t>(std::clamp(found, std::max(0.0, n + k - total), n));
}

}  // namespace

// Draws from so large an urn are as good as independent.
std::size_t draw_binomial(std::size_t trials, std::size_t one_in, Random& random) {
    constexpr std::size_t marked = std::size_t{1} << 48;
    return marked_among(trials, marked, marked * one_in, random);
}

Selection draw_rows(const Selection& selection, std::vector<std::size_t> wanted, std::uint64_t seed) {
    const Cells& cells = selection.cells();
    Random random(seed);
    std::vector<std::size_t> left = rows_by_class(selection);
    Buffer<RowCount> copies(cells.rows, 0);
    for (const RowId row : selection.rows()) {
        const Code label = selection.class_of(row);
        copies[row] =
            static_cast<RowCount>(marked_among(selection.copies_of(row), wanted[label], left[label], random));
        wanted[label] -= copies[row];
        left[label] -= selection.copies_of(row);
    }
    return Selection::of_copies(cells, std::move(copies));
}

Selection draw_in_proportion(const Selection& selection, std::size_t wanted, std::uint64_t seed) {
    std::vector<std::size_t> by_class = rows_by_class(selection);
    for (std::size_t& rows : by_class) rows = (rows * wanted + selection.size() - 1) / selection.size();
    return draw_rows(selection, std::move(by_class), seed);
}

Buffer<RowId> shuffled(std::size_t count, std::uint64_t seed) {
    Random random(seed);
    Buffer<RowId> deck = all_rows(count);
    for (std::size_t left = count; left > 1; --left) std::swap(deck[left - 1], deck[random() % left]);
    return deck;
}

}  // namespace id3

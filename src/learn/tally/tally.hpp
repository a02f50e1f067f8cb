// A node's rows, counted by one column's code and by class. Every split is scored from this alone.
#pragma once

#include <algorithm>
#include <bit>
#include <utility>

#include "learn/tally/features.hpp"

namespace id3 {

template <Statistic S>
struct Tally {
    Code code = 0;
    ClassId label = 0;
    typename S::Sum sum{};
};

// Ordered by code and then by class, without empty ones.
template <Statistic S>
using Tallies = std::span<const Tally<S>>;

// The tallies at the front that share one code.
template <Statistic S>
Tallies<S> first_run(Tallies<S> tallies) {
    std::size_t length = 1;
    while (length < tallies.size() && tallies[length].code == tallies.front().code) ++length;
    return tallies.first(length);
}

// Holds scratch memory, so each thread needs its own. A result is valid until the next call.
template <Statistic S>
class Tallier {
public:
    explicit Tallier(const S& statistic) : statistic_(statistic) {}

    Tallies<S> tally(const Features& features, ColumnId column, Rows rows);
    std::vector<ClassSum<S>> sum_classes(const Features& features, Rows rows);

private:
    using Sum = typename S::Sum;

    struct KeyedRow {
        std::uint64_t key;
        [[no_unique_address]] decltype(std::declval<S>().of_row(0)) sum;
    };

    static constexpr std::uint64_t most_counters = std::uint64_t{1} << 22;

    static int bits_for_labels(const Features& features) {
        return static_cast<int>(std::bit_width(features.classes() - 1));
    }

    // A key is a code and a class in one number, with the class in the low `label_bits`. `for_each_key` calls
    // its argument with each of the rows and its key.
    template <typename ForEachKey>
    Tallies<S> tally_keys(const ForEachKey& for_each_key, Rows rows, std::uint64_t key_limit, int label_bits);

    S statistic_;
    std::vector<Sum> sums_;                // by key; all zero between calls
    std::vector<std::uint64_t> occupied_;  // a bit for each key; likewise
    Buffer<KeyedRow> keyed_;
    Buffer<Tally<S>> tallies_;
};

template <Statistic S>
template <typename ForEachKey>
Tallies<S> Tallier<S>::tally_keys(const ForEachKey& for_each_key, Rows rows, std::uint64_t key_limit,
                                  int label_bits) {
    tallies_.resize(std::max<std::size_t>(tallies_.size(), std::min<std::uint64_t>(rows.size(), key_limit)));
    Tally<S>* next = tallies_.data();
    const auto emit = [&](std::uint64_t key, Sum sum) {
        *next++ = {static_cast<Code>(key >> label_bits), static_cast<ClassId>(key & ((1U << label_bits) - 1)),
                   sum};
    };

    // Counting beats sorting unless the rows are far fewer than the words of the bitmap to search.
    const std::uint64_t words = key_limit / 64 + 1;
    if (key_limit <= most_counters && words <= 16 * rows.size()) {
        sums_.resize(std::max<std::size_t>(sums_.size(), key_limit));
        occupied_.resize(std::max<std::size_t>(occupied_.size(), words));
        for_each_key([sums = sums_.data(), occupied = occupied_.data(), statistic = statistic_](
                         RowId row, std::uint64_t key) {
            sums[key] += statistic.of_row(row);
            occupied[key / 64] |= std::uint64_t{1} << key % 64;
        });
        for (std::uint64_t word = 0; word < words; ++word) {
            for (std::uint64_t bits = std::exchange(occupied_[word], 0); bits != 0; bits &= bits - 1) {
                const std::uint64_t key = 64 * word + static_cast<std::uint64_t>(std::countr_zero(bits));
                emit(key, std::exchange(sums_[key], {}));
            }
        }
    } else {
        keyed_.resize(rows.size());
        KeyedRow* keyed = keyed_.data();
        for_each_key([&](RowId row, std::uint64_t key) { *keyed++ = {key, statistic_.of_row(row)}; });
        std::ranges::sort(keyed_, {}, &KeyedRow::key);
        for (auto row = keyed_.begin(); row != keyed_.end();) {
            const std::uint64_t key = row->key;
            Sum sum{};
            for (; row != keyed_.end() && row->key == key; ++row) sum += row->sum;
            emit(key, sum);
        }
    }
    return {tallies_.data(), next};
}

template <Statistic S>
Tallies<S> Tallier<S>::tally(const Features& features, ColumnId column, Rows rows) {
    const int label_bits = bits_for_labels(features);
    const std::uint16_t* labels = features.labels();
    const auto for_each_key = [&](const auto& visit) {
        features.for_each_code(features[column], rows, [=](RowId row, Code code) {
            visit(row, std::uint64_t{code} << label_bits | labels[row]);
        });
    };
    return tally_keys(for_each_key, rows, (std::uint64_t{features[column].missing} + 1) << label_bits,
                      label_bits);
}

template <Statistic S>
std::vector<ClassSum<S>> Tallier<S>::sum_classes(const Features& features, Rows rows) {
    const auto for_each_label = [rows, labels = features.labels()](const auto& visit) {
        for (const RowId row : rows) visit(row, labels[row]);
    };
    const Tallies<S> tallies =
        tally_keys(for_each_label, rows, features.classes(), bits_for_labels(features));
    std::vector<ClassSum<S>> sums(tallies.size());
    std::ranges::transform(tallies, sums.begin(), [](const Tally<S>& tally) {
        return ClassSum<S>{tally.label, tally.sum};
    });
    return sums;
}

}  // namespace id3

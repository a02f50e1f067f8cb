// Contingency tables: a node's rows, summed by one column's code and by class. Every split is scored from
// one.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "learn/split/features.hpp"

namespace id3 {

template <Statistic S>
struct TableEntry {
    Code code = 0;
    ClassId label = 0;
    typename S::Sum sum{};
};

// Ordered by code and then by class, without empty ones.
template <Statistic S>
using ContingencyTable = std::span<const TableEntry<S>>;

// The entries at the front that share one code.
template <Statistic S>
ContingencyTable<S> first_run(ContingencyTable<S> entries) {
    std::size_t length = 1;
    while (length < entries.size() && entries[length].code == entries.front().code) ++length;
    return entries.first(length);
}

// Makes one column's table from the rows. It holds scratch memory, so each thread needs its own, and a result
// is valid until the next call.
template <Statistic S>
class Tabulator {
public:
    explicit Tabulator(const S& statistic) : statistic_(statistic) {}

    ContingencyTable<S> tabulate(const Features& features, ColumnId column, Rows rows);
    std::vector<ClassSum<S>> sum_classes(const Features& features, Rows rows);

private:
    using Sum = typename S::Sum;

    struct KeyedRow {
        std::uint64_t key;
        [[no_unique_address]] decltype(std::declval<S>().of_row(0)) sum;
    };

    static constexpr std::uint64_t max_counters = std::uint64_t{1} << 22;

    static int bits_for_labels(const Features& features) {
        return static_cast<int>(std::bit_width(features.classes() - 1));
    }

    // A key is a code and a class in one number, with the class in the low `label_bits`. `for_each_key` calls
    // its argument with each of the rows and its key.
    template <typename ForEachKey>
    ContingencyTable<S> tabulate_keys(const ForEachKey& for_each_key, Rows rows, std::uint64_t key_limit,
                                      int label_bits);

    S statistic_;
    std::vector<Sum> sums_;                // by key; all zero between calls
    std::vector<std::uint64_t> occupied_;  // a bit for each key; all zero between calls
    Buffer<KeyedRow> keyed_;
    Buffer<TableEntry<S>> entries_;
};

template <Statistic S>
template <typename ForEachKey>
ContingencyTable<S> Tabulator<S>::tabulate_keys(const ForEachKey& for_each_key, Rows rows,
                                                std::uint64_t key_limit, int label_bits) {
    entries_.resize(std::max<std::size_t>(entries_.size(), std::min<std::uint64_t>(rows.size(), key_limit)));
    TableEntry<S>* next = entries_.data();
    const auto emit = [&](std::uint64_t key, Sum sum) {
        *next++ = {static_cast<Code>(key >> label_bits), static_cast<ClassId>(key & ((1U << label_bits) - 1)),
                   sum};
    };

    // A counting sort wins unless the rows are far fewer than the words of the bitmap to search.
    const std::uint64_t words = key_limit / 64 + 1;
    if (key_limit <= max_counters && words <= 16 * rows.size()) {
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
    return {entries_.data(), next};
}

template <Statistic S>
ContingencyTable<S> Tabulator<S>::tabulate(const Features& features, ColumnId column, Rows rows) {
    const int label_bits = bits_for_labels(features);
    const std::uint16_t* labels = features.labels();
    const auto for_each_key = [&](const auto& visit) {
        features.for_each_code(features[column], rows, [=](RowId row, Code code) {
            visit(row, std::uint64_t{code} << label_bits | labels[row]);
        });
    };
    return tabulate_keys(for_each_key, rows, (std::uint64_t{features[column].missing} + 1) << label_bits,
                         label_bits);
}

template <Statistic S>
std::vector<ClassSum<S>> Tabulator<S>::sum_classes(const Features& features, Rows rows) {
    const auto for_each_label = [rows, labels = features.labels()](const auto& visit) {
        for (const RowId row : rows) visit(row, labels[row]);
    };
    const ContingencyTable<S> entries =
        tabulate_keys(for_each_label, rows, features.classes(), bits_for_labels(features));
    std::vector<ClassSum<S>> sums(entries.size());
    std::ranges::transform(entries, sums.begin(), [](const TableEntry<S>& entry) {
        return ClassSum<S>{entry.label, entry.sum};
    });
    return sums;
}

// The contingency tables of all one-byte columns at once, for a node that is large enough to fill them. A
// parent's histogram is the sum of its children's, which allows histogram subtraction, as in LightGBM.
template <Statistic S>
class Histogram {
public:
    // Whether a histogram of that many rows takes less work than a Tabulator would, column by column.
    static bool is_cheaper(const Features& features, std::size_t rows);

    Histogram(const Features& features, const S& statistic, Rows rows);

    void subtract(const Histogram<S>& part);
    void subtract(Rows rows);

    [[nodiscard]] std::vector<ClassSum<S>> sum_classes() const;

    // `classes` are the node's. The result lies in `storage`.
    ContingencyTable<S> tabulate(std::size_t slot, ClassSums<S> classes,
                                 Buffer<TableEntry<S>>& storage) const;

private:
    using Sum = typename S::Sum;

    static constexpr std::size_t min_rows_for_threads = 1 << 15;
    // Summing by bytes needs a table of its own, which must be worth clearing and must stay in the cache.
    static constexpr std::size_t min_rows_by_byte = 256;  // for each class
    static constexpr std::size_t max_bytes = 128;

    template <typename Combine>
    void combine_with(Rows rows, Combine combine);
    template <typename Combine>
    void combine_by_bytes(Rows rows, Combine combine);
    template <typename Visit>
    void for_each_sum(Rows rows, const Visit& visit) const;

    const Features* features_;
    S statistic_;
    std::vector<Sum> sums_;  // by class, then slot, then code
};

}  // namespace id3

#include "learn/split/tally.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace id3 {
namespace {

constexpr std::uint64_t most_counters = std::uint64_t{1} << 22;

int bits_for_labels(const Features& features) {
    return static_cast<int>(std::bit_width(features.classes() - 1));
}

}  // namespace

template <typename KeyAt>
Tallies Tallier::tally_keys(const KeyAt& key_at, Rows rows, std::uint64_t key_limit, int label_bits) {
    tallies_.resize(std::max<std::size_t>(tallies_.size(), std::min<std::uint64_t>(rows.size(), key_limit)));
    Tally* next = tallies_.data();
    const auto emit = [&](std::uint64_t key, RowCount count) {
        *next++ = {static_cast<Code>(key >> label_bits), static_cast<ClassId>(key & ((1U << label_bits) - 1)),
                   count};
    };

    // Counting beats sorting unless the rows are far fewer than the words of the bitmap to search.
    const std::uint64_t words = key_limit / 64 + 1;
    if (key_limit <= most_counters && words <= 16 * rows.size()) {
        counts_.resize(std::max<std::size_t>(counts_.size(), key_limit));
        occupied_.resize(std::max<std::size_t>(occupied_.size(), words));
        for (const RowId row : rows) {
            const std::uint64_t key = key_at(row);
            ++counts_[key];
            occupied_[key / 64] |= std::uint64_t{1} << key % 64;
        }
        for (std::uint64_t word = 0; word < words; ++word) {
            for (std::uint64_t bits = std::exchange(occupied_[word], 0); bits != 0; bits &= bits - 1) {
                const std::uint64_t key = 64 * word + static_cast<std::uint64_t>(std::countr_zero(bits));
                emit(key, std::exchange(counts_[key], 0));
            }
        }
    } else {
        keys_.resize(rows.size());
        std::ranges::transform(rows, keys_.begin(), key_at);
        std::ranges::sort(keys_);
        for (std::size_t first = 0, end = 0; first < keys_.size(); first = end) {
            while (end < keys_.size() && keys_[end] == keys_[first]) ++end;
            emit(keys_[first], static_cast<RowCount>(end - first));
        }
    }
    return {tallies_.data(), next};
}

Tallies Tallier::tally(const Features& features, ColumnId column, Rows rows) {
    const int label_bits = bits_for_labels(features);
    const std::uint16_t* labels = features.labels();
    Tallies tallies;
    features.with_reader(features[column], [&, this](auto code_at) {
        const auto key_at = [=](RowId row) {
            return std::uint64_t{code_at(row)} << label_bits | labels[row];
        };
        tallies = this->tally_keys(key_at, rows, (std::uint64_t{features[column].missing} + 1) << label_bits,
                                   label_bits);
    });
    return tallies;
}

std::vector<ClassCount> Tallier::count_classes(const Features& features, Rows rows) {
    const auto label_at = [labels = features.labels()](RowId row) { return std::uint64_t{labels[row]}; };
    const Tallies tallies = tally_keys(label_at, rows, features.classes(), bits_for_labels(features));
    std::vector<ClassCount> counts(tallies.size());
    std::ranges::transform(tallies, counts.begin(), [](const Tally& tally) {
        return ClassCount{tally.label, tally.rows};
    });
    return counts;
}

}  // namespace id3

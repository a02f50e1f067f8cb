#include "learn/split/histogram.hpp"

#include <tbb/parallel_invoke.h>

#include <functional>
#include <numeric>
#include <optional>

namespace id3 {

template <Statistic S>
bool Histogram<S>::is_cheaper(const Features& features, std::size_t rows) {
    return features.slots() > 0 &&
           2 * rows * features.slots() >= features.classes() * features.slot_starts().back();
}

template <Statistic S>
Histogram<S>::Histogram(const Features& features, const S& statistic, Rows rows)
    : features_(&features), statistic_(statistic) {
    if (rows.size() < min_rows_for_threads || !is_cheaper(features, rows.size() / 64)) {
        sums_.resize(features.classes() * features.slot_starts().back());
        combine_with(rows, std::plus<Sum>{});
        return;
    }
    std::optional<Histogram<S>> second_half;
    tbb::parallel_invoke([&] { *this = Histogram(features, statistic, rows.first(rows.size() / 2)); },
                         [&] { second_half.emplace(features, statistic, rows.subspan(rows.size() / 2)); });
    std::ranges::transform(sums_, second_half->sums_, sums_.begin(), std::plus{});
}

template <Statistic S>
void Histogram<S>::subtract(const Histogram<S>& part) {
    std::ranges::transform(sums_, part.sums_, sums_.begin(), std::minus{});
}

template <Statistic S>
void Histogram<S>::subtract(Rows rows) {
    combine_with(rows, std::minus<Sum>{});
}

// Calls `visit(row, label, sum)` for each row.
template <Statistic S>
template <typename Visit>
[[gnu::flatten]] void Histogram<S>::for_each_sum(Rows rows, const Visit& visit) const {
    const std::uint8_t* const matrix = features_->matrix();
    const std::uint16_t* const labels = features_->labels();
    const std::size_t bytes = features_->row_bytes();
    const S statistic = statistic_;
    const auto fetch = [&](RowId row) {
        prefetch(matrix + row * bytes);
        prefetch(matrix + row * bytes + bytes - 1);
        prefetch(labels + row);
        statistic.fetch(row);
    };
    for_each_row(rows, fetch,
                 [&](RowId row) { visit(row, std::size_t{labels[row]}, Sum{statistic.of_row(row)}); });
}

template <Statistic S>
template <typename Combine>
void Histogram<S>::combine_with(Rows rows, Combine combine) {
    const std::size_t min_rows = min_rows_by_byte * features_->classes() * (features_->pairs() > 0 ? 1 : 4);
    if (rows.size() >= min_rows && features_->row_bytes() <= max_bytes)
        return combine_by_bytes(rows, combine);
    const std::size_t class_stride = features_->slot_starts().back();
    for_each_sum(rows, [=, read_slots = features_->slot_reader(), all = sums_.data()](
                           RowId row, std::size_t label, Sum own) {
        Sum* const sums = all + label * class_stride;
        read_slots(row, [&](std::size_t code) { sums[code] = combine(sums[code], own); });
    });
}

// Sums by whole bytes, which is one step for both columns of a pair, and then takes the bytes apart.
template <Statistic S>
template <typename Combine>
void Histogram<S>::combine_by_bytes(Rows rows, Combine combine) {
    constexpr std::size_t padded =
        256 + 16;  // so that the bytes' sums do not compete for the same cache sets
    const std::size_t bytes = features_->row_bytes();
    std::vector<Sum> by_byte(features_->classes() * bytes * padded);
    for_each_sum(rows, [bytes, matrix = features_->matrix(), all = by_byte.data()](
                           RowId row, std::size_t label, Sum own) {
        const std::uint8_t* const codes = matrix + row * bytes;
        Sum* const sums = all + label * bytes * padded;
        // Unrolled in fives, so that the offsets are constants.
        std::size_t byte = 0;
        for (; byte + 5 <= bytes; byte += 5) {
            Sum* const five = sums + byte * padded;
            for (std::size_t i = 0; i < 5; ++i) (five + i * padded)[codes[byte + i]] += own;
        }
        for (; byte < bytes; ++byte) sums[byte * padded + codes[byte]] += own;
    });

    const std::span<const std::uint32_t> starts = features_->slot_starts();
    const std::size_t pairs = features_->pairs();
    for (std::size_t label = 0; label < features_->classes(); ++label) {
        const auto sums_of = [&](std::size_t slot) {
            return std::span(sums_).subspan(label * starts.back() + starts[slot],
                                            starts[slot + 1] - starts[slot]);
        };
        for (std::size_t byte = 0; byte < bytes; ++byte) {
            const Sum* found = &by_byte[(label * bytes + byte) * padded];
            const std::span<Sum> lows = sums_of(byte < pairs ? 2 * byte : pairs + byte);
            if (byte >= pairs) std::transform(lows.begin(), lows.end(), found, lows.begin(), combine);
            for (Sum& high : byte < pairs ? sums_of(2 * byte + 1) : std::span<Sum>()) {
                std::transform(lows.begin(), lows.end(), found, lows.begin(), combine);
                high = std::accumulate(found, found + lows.size(), high, combine);
                found += 16;
            }
        }
    }
}

template <Statistic S>
ContingencyTable<S> Histogram<S>::tabulate(std::size_t slot, ClassSums<S> classes,
                                           Buffer<TableEntry<S>>& storage) const {
    const std::span<const std::uint32_t> starts = features_->slot_starts();
    const Code codes = starts[slot + 1] - starts[slot];
    const std::size_t class_stride = starts.back();
    storage.resize(std::max(storage.size(), codes * classes.size()));
    const Sum* const sums = sums_.data() + starts[slot];
    TableEntry<S>* next = storage.data();
    const auto write_entries = [&](const auto& present_classes) {
        for (Code code = 0; code < codes; ++code) {
            for (const ClassSum<S>& present : present_classes) {
                const Sum sum = sums[present.label * class_stride + code];
                *next = {code, present.label, sum};
                next += S::rows_in(sum) > 0 ? 1 : 0;
            }
        }
    };
    // The usual two classes then stay in registers.
    classes.size() == 2 ? write_entries(std::array{classes[0], classes[1]}) : write_entries(classes);
    return {storage.data(), next};
}

template <Statistic S>
std::vector<ClassSum<S>> Histogram<S>::sum_classes() const {
    const std::span<const std::uint32_t> starts = features_->slot_starts();
    std::vector<ClassSum<S>> classes;
    for (ClassId label = 0; label < features_->classes(); ++label) {
        const Sum* const first_slot = sums_.data() + std::size_t{label} * starts.back();
        const Sum sum = std::accumulate(first_slot, first_slot + starts[1], Sum{});
        if (S::rows_in(sum) > 0) classes.push_back({label, sum});
    }
    return classes;
}

template class Histogram<ClassRows>;
template class Histogram<ClassMasses>;
template class Histogram<Moments>;

}  // namespace id3

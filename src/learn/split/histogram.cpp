#include "learn/split/histogram.hpp"

#include <tbb/parallel_invoke.h>

#include <algorithm>
#include <functional>

namespace id3 {
namespace {

constexpr std::size_t least_rows_to_share = 1 << 15;

}  // namespace

bool Histogram::pays_for(const Features& features, std::size_t rows) {
    return features.slots() > 0 &&
           2 * rows * features.slots() >= features.classes() * features.slot_starts().back();
}

Histogram::Histogram(const Features& features, Rows rows) : features_(&features) {
    if (rows.size() < least_rows_to_share || !pays_for(features, rows.size() / 64)) {
        counts_.resize(features.classes() * features.slot_starts().back());
        add_to_each(rows, 1);
        return;
    }
    std::optional<Histogram> second_half;
    tbb::parallel_invoke([&] { *this = Histogram(features, rows.first(rows.size() / 2)); },
                         [&] { second_half.emplace(features, rows.subspan(rows.size() / 2)); });
    std::ranges::transform(counts_, second_half->counts_, counts_.begin(), std::plus{});
}

void Histogram::subtract(const Histogram& part) {
    std::ranges::transform(counts_, part.counts_, counts_.begin(), std::minus{});
}

void Histogram::subtract(Rows rows) {
    add_to_each(rows, static_cast<RowCount>(-1));
}

void Histogram::add_to_each(Rows rows, RowCount step) {
    const std::size_t slots = features_->slots();
    const std::uint32_t* const starts = features_->slot_starts().data();
    const std::size_t class_stride = starts[slots];
    const std::uint8_t* const matrix = features_->matrix();
    const std::uint16_t* const labels = features_->labels();
    features_->for_each_row(rows, [=, all = counts_.data()](RowId row) {
        const std::uint8_t* const codes = matrix + row * slots;
        RowCount* const counts = all + labels[row] * class_stride;
#pragma GCC unroll 4
        for (std::size_t slot = 0; slot < slots; ++slot) counts[starts[slot] + codes[slot]] += step;
    });
}

Tallies Histogram::tally(std::size_t slot, ClassCounts classes, Buffer<Tally>& storage) const {
    const std::span<const std::uint32_t> starts = features_->slot_starts();
    const Code codes = starts[slot + 1] - starts[slot];
    const std::size_t class_stride = starts.back();
    storage.resize(std::max(storage.size(), codes * classes.size()));
    const RowCount* const counts = counts_.data() + starts[slot];
    Tally* next = storage.data();
    for (Code code = 0; code < codes; ++code) {
        for (const ClassCount& present : classes) {
            const RowCount rows = counts[present.label * class_stride + code];
            *next = {code, present.label, rows};
            next += rows > 0 ? 1 : 0;
        }
    }
    return {storage.data(), next};
}

}  // namespace id3

#include "learn/search/excerpt.hpp"

#include <random>

#include "evaluate/draw.hpp"

namespace id3 {
namespace {

constexpr FeatureTuning few_bins{.most_rows_to_rank = 0, .most_bins = 48, .spacing = BinSpacing::even};

// Each copy of each row, in the order of their targets.
Buffer<RowId> in_order_of_target(const Selection& rows) {
    Buffer<RowId> ordered;
    for (const RowId row : rows.rows()) ordered.insert(ordered.end(), rows.copies_of(row), row);
    const Column& target = rows.cells().target;
    std::ranges::stable_sort(ordered, {}, [&](RowId row) {
        return target.numbers.empty() ? target.codes[row] : target.numbers[row];
    });
    return ordered;
}

// By place in that order: the rows of its class, or the tenth whose numbers are nearest.
std::vector<Rows> lenders_for(Rows ordered, const Column& target) {
    const std::size_t reach = ordered.size() / 20 + 1;
    const auto class_of = [&](RowId row) { return target.codes[row]; };
    std::vector<Rows> lenders(ordered.size());
    for (std::size_t place = 0; place < ordered.size(); ++place) {
        auto first = ordered.begin() + static_cast<std::ptrdiff_t>(place - std::min(place, reach));
        auto end = ordered.begin() + static_cast<std::ptrdiff_t>(std::min(place + reach + 1, ordered.size()));
        if (target.numbers.empty()) {
            first = std::ranges::lower_bound(ordered, class_of(ordered[place]), {}, class_of);
            end = std::ranges::upper_bound(ordered, class_of(ordered[place]), {}, class_of);
        }
        lenders[place] = {first, end};
    }
    return lenders;
}

}  // namespace

Excerpt::Excerpt(const Features& source, Cells cells)
    : data_{source.data().schema, std::move(cells)},
      features_(data_, few_bins, source.singled_out(), source.rounding()),
      rows_(data_.cells) {}

std::size_t Excerpt::share_of(std::size_t min_rows, const Selection& whole) const {
    if (min_rows == 1) return 1;
    return (std::min(min_rows, whole.size() + 1) * rows_.size() + whole.size() - 1) / whole.size();
}

Cells sample_of(const Selection& rows, SampleSize size, std::uint64_t seed) {
    const std::size_t columns = std::max<std::size_t>(rows.cells().columns.size(), 1);
    const std::size_t most_rows = std::clamp(size.cells / columns, size.least_rows, size.most_rows);
    if (rows.rows().size() <= most_rows) return rows.copied();
    return draw_in_proportion(rows, most_rows, seed).test.copied();
}

std::size_t blends_for(std::size_t rows, std::size_t columns) {
    const std::size_t most_rows = std::min<std::size_t>(5'000, 250'000 / std::max<std::size_t>(columns, 1));
    return std::clamp<std::size_t>(most_rows / rows, 1, 10);
}

Cells blended(const Selection& rows, std::size_t times, std::uint64_t seed) {
    constexpr std::uint64_t borrowed_one_in = 5;
    const Cells& real = rows.cells();
    const Buffer<RowId> ordered = in_order_of_target(rows);
    const std::vector<Rows> lenders = lenders_for(ordered, real.target);
    Buffer<RowId> originals;
    for (std::size_t time = 0; time < times; ++time)
        originals.insert(originals.end(), ordered.begin(), ordered.end());

    Cells blends{.columns = std::vector<Column>(real.columns.size()), .rows = originals.size()};
    blends.target.append_rows(real.target, originals);
    for (const RowId row : real.weights.empty() ? Rows() : originals)
        blends.weights.push_back(real.weights[row]);
    std::mt19937_64 random(seed);
    for (ColumnId column = 0; column < real.columns.size(); ++column) {
        Buffer<RowId> sources = originals;
        for (std::size_t i = ordered.size(); i < sources.size(); ++i) {
            const Rows alike = lenders[i % ordered.size()];
            if (random() % borrowed_one_in == 0) sources[i] = alike[random() % alike.size()];
        }
        blends.columns[column].append_rows(real.columns[column], sources);
    }
    return blends;
}

}  // namespace id3

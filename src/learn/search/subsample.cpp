#include "learn/search/subsample.hpp"

#include <random>

#include "evaluate/sampling.hpp"

namespace id3 {
namespace {

constexpr BinningOptions few_bins{.max_rows_to_rank = 0, .max_bins = 48, .spacing = BinSpacing::even};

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

// For each row in that order, the rows that may lend it cells: those of its class, or the tenth with the
// nearest targets.
std::vector<Rows> donors_for(Rows ordered, const Column& target) {
    const std::size_t reach = ordered.size() / 20 + 1;
    const auto class_of = [&](RowId row) { return target.codes[row]; };
    std::vector<Rows> donors(ordered.size());
    for (std::size_t place = 0; place < ordered.size(); ++place) {
        auto first = ordered.begin() + static_cast<std::ptrdiff_t>(place - std::min(place, reach));
        auto end = ordered.begin() + static_cast<std::ptrdiff_t>(std::min(place + reach + 1, ordered.size()));
        if (target.numbers.empty()) {
            first = std::ranges::lower_bound(ordered, class_of(ordered[place]), {}, class_of);
            end = std::ranges::upper_bound(ordered, class_of(ordered[place]), {}, class_of);
        }
        donors[place] = {first, end};
    }
    return donors;
}

}  // namespace

Subsample::Subsample(const Features& source, Cells cells)
    : data_{source.data().schema, std::move(cells)},
      features_(data_, few_bins, source.one_vs_rest(), source.rounding(), source.constraints()),
      rows_(data_.cells) {}

std::size_t Subsample::share_of(std::size_t min_rows, const Selection& whole) const {
    if (min_rows == 1) return 1;
    return (std::min(min_rows, whole.size() + 1) * rows_.size() + whole.size() - 1) / whole.size();
}

Cells sample_of(const Selection& rows, SampleSize size, std::uint64_t seed) {
    const std::size_t columns = std::max<std::size_t>(rows.cells().columns.size(), 1);
    const std::size_t max_rows = std::clamp(size.cells / columns, size.min_rows, size.max_rows);
    if (rows.rows().size() <= max_rows) return rows.copied();
    return draw_in_proportion(rows, max_rows, seed).copied();
}

std::size_t augmentation_for(std::size_t rows, std::size_t columns) {
    // Beyond these, more rows would add little but time.
    constexpr std::size_t max_rows = 5'000;
    constexpr std::size_t max_cells = 250'000;
    constexpr std::size_t max_times = 10;
    return std::clamp<std::size_t>(std::min(max_rows, max_cells / std::max<std::size_t>(columns, 1)) / rows,
                                   1, max_times);
}

Cells augmented(const Selection& rows, std::size_t times, std::uint64_t seed) {
    constexpr std::uint64_t borrowed_one_in = 5;
    const Cells& real = rows.cells();
    const Buffer<RowId> ordered = in_order_of_target(rows);
    const std::vector<Rows> donors = donors_for(ordered, real.target);
    Buffer<RowId> originals;
    for (std::size_t time = 0; time < times; ++time)
        originals.insert(originals.end(), ordered.begin(), ordered.end());

    Cells result{.columns = std::vector<Column>(real.columns.size()), .rows = originals.size()};
    result.target.append_rows(real.target, originals);
    for (const RowId row : real.weights.empty() ? Rows() : originals)
        result.weights.push_back(real.weights[row]);
    // A row and those made from it are one group, so that cross-fitting does not take them for evidence.
    for (const RowId row : originals)
        result.groups.push_back(real.group_of(row) == no_group ? row : real.group_of(row));
    std::mt19937_64 random(seed);
    for (ColumnId column = 0; column < real.columns.size(); ++column) {
        Buffer<RowId> sources = originals;
        for (std::size_t i = ordered.size(); i < sources.size(); ++i) {
            const Rows alike = donors[i % ordered.size()];
            if (random() % borrowed_one_in == 0) sources[i] = alike[random() % alike.size()];
        }
        result.columns[column].append_rows(real.columns[column], sources);
    }
    return result;
}

}  // namespace id3

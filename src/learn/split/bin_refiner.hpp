// Makes a search over bins exact: the rows of the bins that no bound rules out are sorted by their real
// numbers.
#pragma once

#include "learn/split/bin_bounds.hpp"
#include "learn/split/threshold.hpp"

namespace id3 {

template <Statistic S>
struct BinnedColumn {
    const Features& features;
    ColumnId column;
    Rows rows;
    Tallies<S> filled;  // by bin

    [[nodiscard]] std::span<const double> floors() const { return features[column].floors; }
    [[nodiscard]] std::span<const double> numbers() const {
        return features.data().cells.columns[column].numbers;
    }
    [[nodiscard]] Bins<S> bins() const { return {filled, floors()}; }
};

// Holds scratch memory, so each thread needs its own.
template <Statistic S>
class BinRefiner {
public:
    // Every cut whose remainder is `ceiling` or less appears in the result, between its true neighbours.
    // The result is empty if there is no such cut.
    NumberTallies<S> refine(const Scorer<S>& scorer, const BinnedColumn<S>& binned, ScaledImpurity ceiling);

private:
    struct Cell {
        double number;
        Code bin;
        ClassId label;
        [[no_unique_address]] decltype(std::declval<S>().of_row(0)) sum;
    };

    static constexpr Code most_parts = 64;            // of one bin
    static constexpr std::size_t rows_in_a_part = 4;  // for each class

    void gather(const S& statistic, const BinnedColumn<S>& binned);
    Bins<S> subdivide(Bins<S> bins, Code parts, std::size_t classes);
    NumberTallies<S> merge(Bins<S> bins);

    BinBounds<S> bounds_;
    std::vector<std::uint8_t> is_open_;  // by bin
    Buffer<RowId> open_rows_;
    Buffer<Cell> cells_;  // of the open bins
    std::vector<typename S::Sum> part_sums_;
    std::vector<Tally<S>> part_tallies_;
    std::vector<double> part_floors_;
    std::vector<Tally<S>> tallies_;
    std::vector<double> numbers_;
};

template <Statistic S>
NumberTallies<S> BinRefiner<S>::refine(const Scorer<S>& scorer, const BinnedColumn<S>& binned,
                                       ScaledImpurity ceiling) {
    if (ceiling != no_split) ceiling += scorer.statistic().rounding_margin(scorer.node_sum());
    Bins<S> bins = binned.bins();
    if (!bounds_.choose_bins(scorer, bins, ceiling, is_open_)) return {};
    const auto open_bins = static_cast<std::size_t>(std::ranges::count(is_open_, 1));
    cells_.clear();
    if (open_bins == 0) return merge(bins);
    gather(scorer.statistic(), binned);

    // The bounds on large bins are loose, so those are cut into parts, which get bounds of their own.
    const std::size_t parts = cells_.size() / open_bins / rows_in_a_part / scorer.classes();
    if (parts > 1 && ceiling != no_split) {
        bins = subdivide(bins, static_cast<Code>(std::min<std::size_t>(parts, most_parts)), scorer.classes());
        if (!bounds_.choose_bins(scorer, bins, ceiling, is_open_)) return {};
        std::erase_if(cells_, [&](const Cell& cell) { return is_open_[cell.bin] == 0; });
    }
    return merge(bins);
}

// Flattened, so that the loops' pointers stay in registers.
template <Statistic S>
[[gnu::flatten]] void BinRefiner<S>::gather(const S& statistic, const BinnedColumn<S>& binned) {
    const Features& features = binned.features;
    open_rows_.resize(binned.rows.size());
    RowId* end = open_rows_.data();
    features.for_each_code(features[binned.column], binned.rows,
                           [&end, is_open = is_open_.data()](RowId row, Code bin) {
                               *end = row;
                               end += is_open[bin];
                           });
    const Rows open(open_rows_.data(), end);
    cells_.resize(open.size());
    Cell* next = cells_.data();
    const double* const numbers = binned.numbers().data();
    const std::uint16_t* const labels = features.labels();
    const auto fetch = [&](RowId row) {
        prefetch(numbers + row);
        prefetch(labels + row);
        statistic.fetch(row);
    };
    for_each_row(open, fetch, [&](RowId row) {
        *next++ = {numbers[row], 0, labels[row], statistic.of_row(row)};
    });
    next = cells_.data();
    features.for_each_code(features[binned.column], open,
                           [&](RowId /*row*/, Code bin) { next++->bin = bin; });
}

// Each open bin becomes so many of equal width, but for the first and the last, which have no width. The
// parts all keep its floor, which only a closed one uses.
template <Statistic S>
Bins<S> BinRefiner<S>::subdivide(Bins<S> bins, Code parts, std::size_t classes) {
    std::array<Code, 256> first_part{};
    std::array<double, 256> parts_in_a_unit{};
    part_floors_.clear();
    for (std::size_t bin = 0; bin < bins.floors.size(); ++bin) {
        first_part[bin] = static_cast<Code>(part_floors_.size());
        part_floors_.insert(part_floors_.end(), is_open_[bin] != 0 ? parts : 1, bins.floors[bin]);
        if (bin + 1 < bins.floors.size())
            parts_in_a_unit[bin] = parts / (bins.floors[bin + 1] - bins.floors[bin]);
    }
    part_sums_.assign(part_floors_.size() * classes, {});
    for (Cell& cell : cells_) {
        const double part = std::max(0.0, (cell.number - bins.floors[cell.bin]) * parts_in_a_unit[cell.bin]);
        cell.bin = first_part[cell.bin] + static_cast<Code>(std::min<double>(part, parts - 1));
        part_sums_[cell.bin * classes + cell.label] += cell.sum;
    }
    for (const Tally<S>& tally : bins.filled) {
        if (is_open_[tally.code] == 0) part_sums_[first_part[tally.code] * classes + tally.label] = tally.sum;
    }
    part_tallies_.clear();
    for (Code part = 0; part < part_floors_.size(); ++part) {
        for (ClassId label = 0; label < classes; ++label) {
            const typename S::Sum& sum = part_sums_[part * classes + label];
            if (S::rows_in(sum) > 0) part_tallies_.push_back({part, label, sum});
        }
    }
    return {part_tallies_, part_floors_};
}

// A closed bin stands as one number, its floor.
template <Statistic S>
NumberTallies<S> BinRefiner<S>::merge(Bins<S> bins) {
    std::ranges::sort(cells_, [](const Cell& a, const Cell& b) {
        return a.number == b.number ? a.label < b.label : a.number < b.number;
    });
    tallies_.clear();
    numbers_.clear();
    Code last_bin = missing_code;
    const auto add = [&](Code bin, double number, ClassId label, typename S::Sum sum) {
        const bool is_new = std::exchange(last_bin, bin) != bin || numbers_.back() != number;
        if (is_new) numbers_.push_back(number);
        if (is_new || tallies_.back().label != label)
            tallies_.push_back({static_cast<Code>(numbers_.size() - 1), label, {}});
        tallies_.back().sum += sum;
    };
    auto cell = cells_.begin();
    for (const Tally<S>& tally : bins.filled) {
        if (is_open_[tally.code] == 0) add(tally.code, bins.floors[tally.code], tally.label, tally.sum);
        for (; cell != cells_.end() && cell->bin == tally.code; ++cell)
            add(cell->bin, cell->number, cell->label, cell->sum);
    }
    return {tallies_, numbers_};
}

}  // namespace id3

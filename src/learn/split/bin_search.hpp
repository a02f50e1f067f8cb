// Branch and bound over the bins of a large numeric column. It finds the threshold that a full sort would.
#pragma once

#include <bit>

#include "learn/candidate.hpp"
#include "learn/split/threshold.hpp"
#include "table/dataset.hpp"

namespace id3 {

// A cut's remainder is the impurity that it leaves. Lower bounds on it rule out most bins and columns without
// reading a row. Adding rows to a branch never lowers its scaled impurity, so leaving a bin out of both
// branches gives a loose bound. And impurity is concave in the sums, so a tight bound lies at a corner of the
// box that holds the sums of every part of the bin.
template <Statistic S>
struct Bins {
    ContingencyTable<S> filled;
    std::span<const double> edges;
};

// Bounds on a column's best cut.
struct CutBounds {
    ScaledImpurity max_remainder = no_split;
    ScaledImpurity min_remainder = no_split;
    ScaledImpurity min_split_info = 0;
};

// Holds scratch memory, so each thread needs its own.
template <Statistic S>
class BinBounds {
public:
    // The upper bound is the best cut between bins, and the lower is the loose bound. No cell may be missing.
    CutBounds loose_bounds(const Scorer<S>& scorer, ContingencyTable<S> filled);

    // Uses the tight bound, and bounds the split information too, given that the best cut leaves at most
    // `max_remainder`.
    CutBounds tight_bounds(const Scorer<S>& scorer, ContingencyTable<S> filled, ScaledImpurity max_remainder);

    // Marks as open the bins whose rows must be sorted. Returns whether any cut's remainder may be as low as
    // `ceiling`.
    bool choose_bins(const Scorer<S>& scorer, Bins<S> bins, ScaledImpurity ceiling,
                     std::vector<std::uint8_t>& is_open);

private:
    using Sum = typename S::Sum;

    struct BoundedBin {
        Code code;
        Sum before;
        Sum with_it;
        ScaledImpurity least;  // a lower bound for the cuts in and beside it
    };

    static constexpr std::size_t max_classes_for_corners = 6;  // the corners double with each class

    // Calls `visit` with each bin. A loose bound that is already above `ceiling` is not tightened.
    template <typename Visit>
    void for_each_bin(const Scorer<S>& scorer, ContingencyTable<S> filled, ScaledImpurity ceiling,
                      const Visit& visit);

    // The tight bound for the bin that has just moved to the first side. It is 0 where it does not apply.
    static ScaledImpurity min_at_corners(const Scorer<S>& scorer, TwoBranches<S>& sides,
                                         ContingencyTable<S> bin);

    typename TwoBranches<S>::Scratch scratch_;
};

template <Statistic S>
CutBounds BinBounds<S>::loose_bounds(const Scorer<S>& scorer, ContingencyTable<S> filled) {
    TwoBranches<S> sides(scorer, scratch_);
    ScaledImpurity most = no_split;
    ScaledImpurity least = no_split;
    ScaledImpurity below_bin = 0;
    for (std::size_t i = 0; i + 1 < filled.size(); ++i) {
        sides.move_to_first(filled[i]);
        least = std::min(least, below_bin + sides.impurity_of_second());
        // A mask, since a branch would often be mispredicted.
        const ScaledImpurity if_border = -static_cast<ScaledImpurity>(filled[i].code != filled[i + 1].code);
        below_bin += (sides.impurity_of_first() - below_bin) & if_border;
        most = std::min(most, (sides.remainder() & if_border) | (no_split & ~if_border));
    }
    return {most, std::min(least, below_bin)};
}

template <Statistic S>
CutBounds BinBounds<S>::tight_bounds(const Scorer<S>& scorer, ContingencyTable<S> filled,
                                     ScaledImpurity max_remainder) {
    const S& statistic = scorer.statistic();
    const Sum all = scorer.node_sum();
    const ScaledImpurity margin = statistic.rounding_margin(all);
    const auto split_info = [&](const Sum& below) {
        const ScaledImpurity exact =
            statistic.n_log_n(all) - statistic.n_log_n(below) - statistic.n_log_n(all - below);
        return std::max<ScaledImpurity>(exact - margin, 0);
    };
    CutBounds bounds{max_remainder, max_remainder, no_split};
    for_each_bin(scorer, filled, max_remainder + margin, [&](const BoundedBin& bin) {
        if (bin.least > max_remainder + margin) return;
        bounds.min_remainder = std::min(bounds.min_remainder, bin.least);
        // The split information is concave in the place of the cut, and so is least at one end of the bin.
        bounds.min_split_info =
            std::min({bounds.min_split_info, split_info(bin.before), split_info(bin.with_it)});
    });
    return bounds;
}

template <Statistic S>
bool BinBounds<S>::choose_bins(const Scorer<S>& scorer, Bins<S> bins, ScaledImpurity ceiling,
                               std::vector<std::uint8_t>& is_open) {
    // The MDL penalty depends on the ends of the column's range, and on how many cuts there leave too few
    // rows, so those bins are opened too.
    const GrowOptions& options = scorer.options();
    const std::size_t end_rows =
        options.penalises_thresholds()
            ? std::max<std::size_t>(options.min_rows - 1, options.penalises_gaps ? 1 : 0)
            : 0;
    const RowCount rows = S::rows_in(scorer.node_sum()) - scorer.missing_rows();
    is_open.assign(bins.edges.size() + 1, 0);  // the last is for missing cells
    bool any = false;
    for_each_bin(scorer, bins.filled, ceiling, [&](const BoundedBin& bin) {
        any = any || bin.least <= ceiling;
        if (bin.least <= ceiling ||
            std::min(S::rows_in(bin.before), rows - S::rows_in(bin.with_it)) < end_rows)
            is_open[bin.code] = holds_one_number(bins.edges, bin.code) ? 0 : 1;
    });
    return any;
}

template <Statistic S>
template <typename Visit>
[[gnu::flatten]] void BinBounds<S>::for_each_bin(const Scorer<S>& scorer, ContingencyTable<S> filled,
                                                 ScaledImpurity ceiling, const Visit& visit) {
    TwoBranches<S> sides(scorer, scratch_);
    Branch<S> before = sides.first();
    for (std::size_t first = 0, end = 1; end <= filled.size(); ++end) {
        sides.move_to_first(filled[end - 1]);
        if (end < filled.size() && filled[end].code == filled[first].code) continue;
        ScaledImpurity least = scorer.min_remainder(before, sides.second());
        if (least <= ceiling)
            least = std::max(least, min_at_corners(scorer, sides, filled.subspan(first, end - first)));
        visit(BoundedBin{filled[first].code, before.sum, sides.first().sum, least});
        before = sides.first();
        first = end;
    }
}

template <Statistic S>
ScaledImpurity BinBounds<S>::min_at_corners(const Scorer<S>& scorer, TwoBranches<S>& sides,
                                            ContingencyTable<S> bin) {
    ScaledImpurity least = no_split;
    if constexpr (S::has_classes) {
        if (bin.size() > max_classes_for_corners) return 0;
        // Each class lies wholly on one side. A Gray code visits the corners with one move each, and the last
        // move returns to the start.
        const unsigned corners = 1U << bin.size();
        for (unsigned step = 1, taken = 0; step <= corners; ++step) {
            const auto index = std::min(static_cast<std::size_t>(std::countr_zero(step)), bin.size() - 1);
            taken ^= 1U << index;
            (taken >> index & 1) != 0 ? sides.move_to_second(bin[index]) : sides.move_to_first(bin[index]);
            least = std::min(least, scorer.min_remainder(sides.first(), sides.second()));
        }
    } else {
        const Sum& whole = bin.front().sum;
        // The bound does not hold if a side weighs no more than the bin.
        if (std::min(sides.first().sum.mass - whole.mass, sides.second().sum.mass) <= whole.mass) return 0;
        for (const Sum& part : S::extreme_parts(whole))
            least = std::min(least,
                             scorer.min_remainder({sides.first().sum - part}, {sides.second().sum + part}));
    }
    return least;
}

template <Statistic S>
struct BinnedColumn {
    const Features& features;
    ColumnId column;
    Rows rows;
    ContingencyTable<S> filled;  // by bin

    [[nodiscard]] std::span<const double> edges() const { return features[column].edges; }
    [[nodiscard]] std::span<const double> numbers() const {
        return features.data().cells.columns[column].numbers;
    }
    [[nodiscard]] Bins<S> bins() const { return {filled, edges()}; }
};

// Makes a search over bins exact, by sorting the rows of the bins that no bound rules out. It holds scratch
// memory, so each thread needs its own.
template <Statistic S>
class BinRefiner {
public:
    // Every cut whose remainder is `ceiling` or less appears in the result, between its true neighbours.
    // The result is empty if there is no such cut.
    NumberTable<S> refine(const Scorer<S>& scorer, const BinnedColumn<S>& binned, ScaledImpurity ceiling);

private:
    struct Cell {
        double number;
        Code bin;
        ClassId label;
        [[no_unique_address]] decltype(std::declval<S>().of_row(0)) sum;
    };

    static constexpr Code max_parts = 64;             // of one bin
    static constexpr std::size_t rows_in_a_part = 4;  // for each class

    void gather(const S& statistic, const BinnedColumn<S>& binned);
    Bins<S> subdivide(Bins<S> bins, Code parts, std::size_t classes);
    NumberTable<S> merge(Bins<S> bins);

    BinBounds<S> bounds_;
    std::vector<std::uint8_t> is_open_;  // by bin
    Buffer<RowId> open_rows_;
    Buffer<Cell> cells_;  // of the open bins
    std::vector<typename S::Sum> part_sums_;
    std::vector<TableEntry<S>> part_entries_;
    std::vector<double> part_edges_;
    std::vector<TableEntry<S>> entries_;
    std::vector<double> numbers_;
};

template <Statistic S>
NumberTable<S> BinRefiner<S>::refine(const Scorer<S>& scorer, const BinnedColumn<S>& binned,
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
        bins = subdivide(bins, static_cast<Code>(std::min<std::size_t>(parts, max_parts)), scorer.classes());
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

// Divides each open bin into `parts` of equal width, except the first and the last, which are unbounded. All
// the parts keep the bin's edge, which only a closed bin uses.
template <Statistic S>
Bins<S> BinRefiner<S>::subdivide(Bins<S> bins, Code parts, std::size_t classes) {
    std::array<Code, 256> first_part{};
    std::array<double, 256> parts_in_a_unit{};
    part_edges_.clear();
    for (std::size_t bin = 0; bin < bins.edges.size(); ++bin) {
        first_part[bin] = static_cast<Code>(part_edges_.size());
        part_edges_.insert(part_edges_.end(), is_open_[bin] != 0 ? parts : 1, bins.edges[bin]);
        if (bin + 1 < bins.edges.size())
            parts_in_a_unit[bin] = parts / (bins.edges[bin + 1] - bins.edges[bin]);
    }
    part_sums_.assign(part_edges_.size() * classes, {});
    for (Cell& cell : cells_) {
        const double part = std::max(0.0, (cell.number - bins.edges[cell.bin]) * parts_in_a_unit[cell.bin]);
        cell.bin = first_part[cell.bin] + static_cast<Code>(std::min<double>(part, parts - 1));
        part_sums_[cell.bin * classes + cell.label] += cell.sum;
    }
    for (const TableEntry<S>& entry : bins.filled) {
        if (is_open_[entry.code] == 0) part_sums_[first_part[entry.code] * classes + entry.label] = entry.sum;
    }
    part_entries_.clear();
    for (Code part = 0; part < part_edges_.size(); ++part) {
        for (ClassId label = 0; label < classes; ++label) {
            const typename S::Sum& sum = part_sums_[part * classes + label];
            if (S::rows_in(sum) > 0) part_entries_.push_back({part, label, sum});
        }
    }
    return {part_entries_, part_edges_};
}

// Joins the sorted rows of the open bins with the closed bins, each of which counts as one number, its edge.
template <Statistic S>
NumberTable<S> BinRefiner<S>::merge(Bins<S> bins) {
    std::ranges::sort(cells_, [](const Cell& a, const Cell& b) {
        return a.number == b.number ? a.label < b.label : a.number < b.number;
    });
    entries_.clear();
    numbers_.clear();
    Code last_bin = missing_code;
    const auto add = [&](Code bin, double number, ClassId label, typename S::Sum sum) {
        const bool is_new = std::exchange(last_bin, bin) != bin || numbers_.back() != number;
        if (is_new) numbers_.push_back(number);
        if (is_new || entries_.back().label != label)
            entries_.push_back({static_cast<Code>(numbers_.size() - 1), label, {}});
        entries_.back().sum += sum;
    };
    auto cell = cells_.begin();
    for (const TableEntry<S>& entry : bins.filled) {
        if (is_open_[entry.code] == 0) add(entry.code, bins.edges[entry.code], entry.label, entry.sum);
        for (; cell != cells_.end() && cell->bin == entry.code; ++cell)
            add(cell->bin, cell->number, cell->label, cell->sum);
    }
    return {entries_, numbers_};
}

// Counts the distinct numbers of some rows, without sorting them. It holds scratch memory, so each thread
// needs its own.
class DistinctNumbers {
public:
    // `numbers` are by row of the table. Missing ones do not count.
    RowCount count(std::span<const double> numbers, Rows rows);

private:
    std::vector<double> slots_;  // a hash set, in which a vacant slot is missing
};

// The candidates whose bounds must be refined before a node's best column is certain.
struct UnresolvedCandidates {
    std::vector<Candidate*> candidates{};  // empty once best_column would choose as if all were exact
    ScaledImpurity cutoff = 0;             // a gain below this need not be known exactly
};

UnresolvedCandidates unresolved_candidates(Candidates& candidates, const GrowOptions& options);

}  // namespace id3

// Groups the values of a wide category by cross-fitted target encoding. Ordered by their own rows, a thousand
// values of pure noise would seem to explain much. So the rows are dealt into folds, each fold is encoded by
// the others, and the split is credited only with what a cut of those encodings gains.
#pragma once

#include <random>

#include "evaluate/sampling.hpp"
#include "learn/split/grouping.hpp"

namespace id3 {

// Whether the table has too many values for an MDL penalty on each to leave a real pattern any gain.
template <Statistic S>
bool is_wide(ContingencyTable<S> table) {
    for (std::size_t values = 0; values < max_narrow_values && !table.empty(); ++values)
        table = table.subspan(first_run(table).size());
    return !table.empty();
}

// It serves one column at one node, and refers to the scorer.
template <Statistic S>
class CrossFitter {
public:
    CrossFitter(const Scorer<S>& scorer, ContingencyTable<S> filled)
        : scorer_(scorer), filled_(filled.begin(), filled.end()) {}

    void deal(const Features& features, ColumnId column, Rows rows, Tabulator<S>& tabulator);

    // Its penalty is its optimism: how much less the cut gained on rows that did not order the values. Empty
    // unless it gained more there than chance would.
    std::optional<Grouping<S>> best_grouping();

private:
    using Sum = typename S::Sum;
    static constexpr std::size_t folds = 5;

    // Some rows, and those of them that have the class by which the values are ordered.
    struct Tally {
        Sum all{};
        Sum of_class{};

        void add(const TableEntry<S>& entry, ClassId label) {
            all += entry.sum;
            if (entry.label == label) of_class += entry.sum;
        }
        [[nodiscard]] double share() const { return S::share(of_class, all); }
    };

    struct EncodedCut {
        ClassId label = 0;
        double threshold = 0;
        ScaledImpurity remainder = no_split;  // with the MDL penalty for choosing the cut
    };

    void deal_copies(TableEntry<S> row, std::mt19937_64& random);
    [[nodiscard]] EncodedCut best_cut_by(ClassId label);
    [[nodiscard]] std::optional<Grouping<S>> grouping_at(const EncodedCut& cut);

    [[nodiscard]] static Tally tally_of(ContingencyTable<S> entries, ClassId label) {
        Tally tally;
        for (const TableEntry<S>& entry : entries) tally.add(entry, label);
        return tally;
    }
    [[nodiscard]] static ContingencyTable<S> entries_of(ContingencyTable<S> table, Code value) {
        const auto first = std::ranges::lower_bound(table, value, {}, &TableEntry<S>::code);
        return first_run<S>({first, table.end()});
    }
    [[nodiscard]] static double encoding_of(const Tally& tally, double overall) {
        const RowCount rows = S::rows_in(tally.all);
        return rows == 0 ? 0 : shrunk_excess(tally.share(), overall, rows);
    }

    const Scorer<S>& scorer_;
    std::vector<TableEntry<S>> filled_;                      // a copy, since the tabulator reuses its memory
    std::array<std::vector<TableEntry<S>>, folds> by_fold_;  // each by value
    typename TwoBranches<S>::Scratch scratch_;
};

// The deal is random, since an even one would give every fold the same targets in a file that is sorted by
// them. The rows of a group stay together.
template <Statistic S>
void CrossFitter<S>::deal(const Features& features, ColumnId column, Rows rows, Tabulator<S>& tabulator) {
    const Cells& cells = features.data().cells;
    std::mt19937_64 random(1);
    std::array<Buffer<RowId>, folds> dealt;
    for (const RowId row : rows) {
        if (cells.columns[column].is_missing(row)) continue;
        const Sum own = scorer_.statistic().of_row(row);
        if (const GroupKey group = cells.group_of(row); group != no_group) {
            constexpr std::uint64_t golden = 0x9e3779b97f4a7c15;
            dealt.at((static_cast<std::uint64_t>(group) * golden >> 32) % folds).push_back(row);
        } else if (S::rows_in(own) == 1) {
            dealt.at(random() % folds).push_back(row);
        } else {
            deal_copies({cells.columns[column].codes[row], features.labels()[row], own}, random);
        }
    }
    for (std::size_t fold = 0; fold < folds; ++fold) {
        std::vector<TableEntry<S>>& entries = by_fold_.at(fold);
        std::ranges::copy(tabulator.tabulate(features, column, dealt.at(fold)), std::back_inserter(entries));
        if (!cells.copies.empty()) std::ranges::stable_sort(entries, {}, &TableEntry<S>::code);
    }
}

template <Statistic S>
void CrossFitter<S>::deal_copies(TableEntry<S> row, std::mt19937_64& random) {
    for (std::size_t fold = 0; S::rows_in(row.sum) > 0; ++fold) {
        const RowCount left = S::rows_in(row.sum);
        const auto copies = static_cast<RowCount>(draw_binomial(left, folds - fold, random));
        if (copies == 0) continue;
        const Sum part = copies == left ? row.sum : S::part_of(row.sum, copies);
        by_fold_.at(fold).push_back({row.code, row.label, part});
        row.sum -= part;
    }
}

template <Statistic S>
std::optional<Grouping<S>> CrossFitter<S>::best_grouping() {
    EncodedCut best;
    for (const ClassId label : classes_to_order_by(scorer_)) {
        if (const EncodedCut cut = best_cut_by(label); scorer_.is_lower(cut.remainder, best.remainder))
            best = cut;
    }
    // Pruning and the search judge a split by its training rows, and would keep one of noise.
    constexpr RowCount odds_against_chance = 16;
    const ScaledImpurity to_beat = scorer_.node_impurity() - scorer_.mdl_penalty(odds_against_chance);
    return best.remainder < to_beat ? grouping_at(best) : std::nullopt;
}

template <Statistic S>
typename CrossFitter<S>::EncodedCut CrossFitter<S>::best_cut_by(ClassId label) {
    const double overall = tally_of(filled_, label).share();
    std::vector<std::pair<double, ContingencyTable<S>>> encoded;
    for (ContingencyTable<S> rest : by_fold_) {
        for (; !rest.empty(); rest = rest.subspan(encoded.back().second.size())) {
            const ContingencyTable<S> held_out = first_run(rest);
            const Tally whole = tally_of(entries_of(filled_, held_out.front().code), label);
            const Tally own = tally_of(held_out, label);
            encoded.emplace_back(encoding_of({whole.all - own.all, whole.of_class - own.of_class}, overall),
                                 held_out);
        }
    }
    std::ranges::stable_sort(encoded, {}, [](const auto& each) { return each.first; });

    TwoBranches<S> sides(scorer_, scratch_);
    Tally below;
    EncodedCut best{label};
    RowCount cuts = 0;
    for (std::size_t i = 0; i + 1 < encoded.size(); ++i) {
        for (const TableEntry<S>& entry : encoded[i].second) {
            sides.move_to_first(entry);
            below.add(entry, label);
        }
        if (encoded[i].first == encoded[i + 1].first) continue;
        ++cuts;
        // Held-out rows that go against their encodings are no evidence for them.
        if (below.share() < overall && scorer_.is_lower(sides.remainder(), best.remainder))
            best = {label, std::midpoint(encoded[i].first, encoded[i + 1].first), sides.remainder()};
    }
    if (best.remainder != no_split) best.remainder += scorer_.mdl_penalty(cuts);
    return best;
}

// Each value is now encoded by all its rows.
template <Statistic S>
std::optional<Grouping<S>> CrossFitter<S>::grouping_at(const EncodedCut& cut) {
    const double overall = tally_of(filled_, cut.label).share();
    TwoBranches<S> sides(scorer_, scratch_);
    Grouping<S> grouping{.values = {}, .branches = {}, .is_cross_fitted = true};
    for (ContingencyTable<S> rest = filled_; !rest.empty();) {
        const ContingencyTable<S> entries = first_run(rest);
        rest = rest.subspan(entries.size());
        const bool is_below = encoding_of(tally_of(entries, cut.label), overall) <= cut.threshold;
        grouping.values.at(is_below ? 0 : 1).push_back(entries.front().code);
        for (const TableEntry<S>& entry : is_below ? entries : ContingencyTable<S>())
            sides.move_to_first(entry);
    }
    if (sides.remainder() == no_split) return std::nullopt;
    grouping.branches = {sides.first(), sides.second()};
    grouping.penalty = std::max<ScaledImpurity>(cut.remainder - sides.remainder(), 0);
    return grouping;
}

}  // namespace id3

#include "learn/split/split_search.hpp"

#include <tbb/parallel_for.h>

#include "learn/split/average_gain.hpp"

namespace id3 {
namespace {

constexpr std::size_t least_cells_to_share = 1 << 17;

const Candidate* best_by_gain_ratio(std::span<const Candidate> candidates, const AverageGain& average) {
    const Candidate* best = nullptr;
    for (const Candidate& candidate : candidates) {
        const Score& score = candidate.score;
        if (!average.is_reached_by(score)) continue;
        if (best == nullptr ||
            Int128{score.gain} * best->score.split_info > Int128{best->score.gain} * score.split_info) {
            best = &candidate;
        }
    }
    return best;
}

}  // namespace

std::vector<Candidate> SplitSearch::candidates(const NodeRows& node) {
    std::vector<std::optional<Candidate>> by_column(features_.size());
    const auto for_each_column = [&](const auto& visit) {
        if (node.rows.size() * by_column.size() >= least_cells_to_share) {
            tbb::parallel_for(ColumnId{0}, features_.size(),
                              [&](ColumnId column) { visit(searches_.local(), column); });
            return;
        }
        ColumnSearch& search = searches_.local();
        for (ColumnId column = 0; column < features_.size(); ++column) visit(search, column);
    };
    for_each_column(
        [&](ColumnSearch& search, ColumnId column) { by_column[column] = search.search(node, column); });

    ScaledImpurity best_gain = 0;
    for (const auto& candidate : by_column)
        best_gain = std::max(best_gain, candidate ? candidate->score.gain : 0);
    const auto is_rough = [](const std::optional<Candidate>& candidate) {
        return candidate && candidate->is_rough;
    };
    if (std::ranges::any_of(by_column, is_rough)) {
        for_each_column([&](ColumnSearch& search, ColumnId column) {
            if (is_rough(by_column[column]))
                by_column[column] = search.search_exactly(node, column, best_gain);
        });
    }

    std::vector<Candidate> found;
    found.reserve(by_column.size());
    for (auto& candidate : by_column) {
        if (candidate) found.push_back(std::move(*candidate));
    }
    return found;
}

const Candidate* SplitSearch::winner(std::span<const Candidate> candidates, RowCount node_rows) const {
    const ScaledImpurity tolerance = impurity_.tolerance(node_rows);
    const Candidate* best = nullptr;
    for (const Candidate& candidate : candidates) {
        if (best == nullptr || candidate.score.beats(best->score, tolerance)) best = &candidate;
    }
    if (best == nullptr || (options_.stops_at_a_loss && best->score.gain < -tolerance)) return nullptr;
    if (options_.criterion != Criterion::gain_ratio) return best;
    const AverageGain average(candidates);
    return average.is_positive() ? best_by_gain_ratio(candidates, average) : best;
}

}  // namespace id3

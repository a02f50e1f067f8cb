#include "learn/tree/grow.hpp"

#include <tbb/parallel_for.h>

#include <memory>

#include "learn/split/average_gain.hpp"
#include "learn/split/split_search.hpp"
#include "learn/tree/partition.hpp"

namespace id3 {
namespace {

constexpr std::size_t least_rows_to_share = 2048;

// A node while it grows. Subtrees grow on several threads, and are put into one flat Tree afterwards.
struct GrowingNode {
    struct Fork {
        Split split;
        std::vector<GrowingNode> children;
        Trials trials;
    };

    std::vector<ClassCount> counts;
    std::unique_ptr<Fork> fork;
};

std::size_t largest_of(std::span<const RowSlice> parts) {
    const auto size_of = [](const RowSlice& part) { return part.rows.size(); };
    return static_cast<std::size_t>(std::ranges::max_element(parts, {}, size_of) - parts.begin());
}

Standing standing_of(const Candidate& candidate, const AverageGain& average, bool by_ratio) {
    if (candidate.score.is_last_resort) return Standing::last_resort;
    if (!by_ratio) return Standing::eligible;
    if (!AverageGain::counts(candidate)) return Standing::spent_threshold;
    return average.is_reached_by(candidate.score) ? Standing::eligible : Standing::below_average;
}

class Grower {
public:
    Grower(const Features& features, const GrowOptions& options, const Feedback& feedback)
        : features_(features), options_(options), feedback_(feedback), search_(features, options) {}

    GrowingNode grow_root(RowSlice slice) {
        GrowingNode root{search_.count_classes(slice.rows), nullptr};
        grow(root, slice, histogram_for(root, slice.rows, 0), 0);
        if (slice.rows.size() < least_rows_to_share) feedback_.advance(slice.rows.size());
        return root;
    }

private:
    // The algorithm. `node` arrives with its class counts.
    void grow(GrowingNode& node, RowSlice slice, std::optional<Histogram> histogram, std::size_t depth) {
        if (may_split(node, depth))
            node.fork = choose_split({slice.rows, node.counts, histogram ? &*histogram : nullptr});
        if (!node.fork) {
            if (slice.rows.size() >= least_rows_to_share) feedback_.advance(slice.rows.size());
            return;
        }

        const std::vector<RowSlice> parts = partition(node.fork->split, features_, slice);
        std::vector<GrowingNode>& children = node.fork->children;
        children = count_children(node, parts);
        auto histograms = divide(std::move(histogram), children, parts, depth + 1);

        for_each_part(parts, slice.rows.size(), [&](std::size_t i) {
            grow(children[i], parts[i], std::move(histograms[i]), depth + 1);
        });
    }

    [[nodiscard]] bool may_split(const GrowingNode& node, std::size_t depth) const {
        return node.counts.size() > 1 && depth < options_.max_depth &&
               total_rows(node.counts) / 2 >= options_.min_rows;
    }

    std::unique_ptr<GrowingNode::Fork> choose_split(const NodeRows& node) {
        const std::vector<Candidate> candidates = search_.candidates(node);
        const Candidate* winner = search_.winner(candidates, static_cast<RowCount>(node.rows.size()));
        if (winner == nullptr) return nullptr;
        return std::make_unique<GrowingNode::Fork>(GrowingNode::Fork{
            winner->split(), {}, options_.records_steps ? record(candidates, node.rows) : Trials{}});
    }

    // The largest child has what the others leave of the parent's counts.
    std::vector<GrowingNode> count_children(const GrowingNode& parent, std::span<const RowSlice> parts) {
        const std::size_t largest = largest_of(parts);
        std::vector<GrowingNode> children(parts.size());
        std::vector<ClassCount>& rest = children[largest].counts = parent.counts;
        for (std::size_t i = 0; i < parts.size(); ++i) {
            if (i == largest) continue;
            children[i].counts = search_.count_classes(parts[i].rows);
            for (const auto [label, rows] : children[i].counts)
                std::ranges::lower_bound(rest, label, {}, &ClassCount::label)->rows -= rows;
        }
        std::erase_if(rest, [](const ClassCount& count) { return count.rows == 0; });
        return children;
    }

    // Small subtrees stay on their thread, and report their progress as one.
    template <typename Work>
    void for_each_part(std::span<const RowSlice> parts, std::size_t rows, const Work& work) const {
        if (rows < least_rows_to_share) {
            for (std::size_t i = 0; i < parts.size(); ++i) work(i);
            return;
        }
        tbb::parallel_for(std::size_t{0}, parts.size(), [&](std::size_t i) {
            work(i);
            if (parts[i].rows.size() < least_rows_to_share) feedback_.advance(parts[i].rows.size());
        });
    }

    [[nodiscard]] bool wants_histogram(const GrowingNode& node, std::size_t depth) const {
        return may_split(node, depth) && Histogram::pays_for(features_, total_rows(node.counts));
    }

    [[nodiscard]] std::optional<Histogram> histogram_for(const GrowingNode& node, Rows rows,
                                                         std::size_t depth) const {
        return wants_histogram(node, depth) ? std::optional(Histogram(features_, rows)) : std::nullopt;
    }

    // Counts the smaller children. What is then left of the parent's histogram is the largest's.
    [[nodiscard]] std::vector<std::optional<Histogram>> divide(std::optional<Histogram> parent,
                                                               std::span<const GrowingNode> children,
                                                               std::span<const RowSlice> parts,
                                                               std::size_t depth) const {
        std::vector<std::optional<Histogram>> histograms(parts.size());
        const std::size_t largest = largest_of(parts);
        if (!wants_histogram(children[largest], depth)) parent.reset();
        for (std::size_t i = 0; i < parts.size(); ++i) {
            if (i == largest) continue;
            histograms[i] = histogram_for(children[i], parts[i].rows, depth);
            if (parent) histograms[i] ? parent->subtract(*histograms[i]) : parent->subtract(parts[i].rows);
        }
        histograms[largest] = std::move(parent);
        return histograms;
    }

    Trials record(std::span<const Candidate> candidates, Rows rows) {
        const auto per_row = [&](ScaledImpurity scaled) {
            return search_.impurity().per_row(scaled, static_cast<RowCount>(rows.size()));
        };
        const AverageGain average(candidates);
        const bool by_ratio = options_.criterion == Criterion::gain_ratio && average.is_positive();
        Trials trials;
        for (const Candidate& candidate : candidates) {
            const Score& score = candidate.score;
            Trial trial{candidate.split(),
                        {},
                        per_row(std::max<ScaledImpurity>(
                            score.gain + score.missing_charge + score.threshold_charge, 0)),
                        per_row(score.missing_charge),
                        per_row(score.threshold_charge),
                        per_row(score.split_info),
                        by_ratio ? std::optional(per_row(average.value())) : std::nullopt,
                        standing_of(candidate, average, by_ratio)};
            std::vector<RowId> copy(rows.begin(), rows.end());
            std::vector<RowId> spare(rows.size());
            for (const RowSlice& part : partition(trial.split, features_, {copy, spare})) {
                trial.branches.push_back(search_.count_classes(part.rows));
            }
            trials.push_back(std::move(trial));
        }
        return trials;
    }

    const Features& features_;
    const GrowOptions& options_;
    const Feedback& feedback_;
    SplitSearch search_;
};

// Takes the node by value, so that its memory is freed as the flat tree fills.
void flatten(GrowingNode node, ClassTreeBuilder& builder, std::vector<Trials>* steps) {
    builder.add(node.counts, node.fork ? std::optional(std::move(node.fork->split)) : std::nullopt);
    if (steps != nullptr) steps->push_back(node.fork ? std::move(node.fork->trials) : Trials{});
    if (!node.fork) return;
    for (GrowingNode& child : node.fork->children) flatten(std::move(child), builder, steps);
}

}  // namespace

GrownTree grow_tree(const Features& features, Rows rows, const GrowOptions& options,
                    const Feedback& feedback) {
    Buffer<RowId> order(rows.begin(), rows.end());
    Buffer<RowId> spare(rows.size());
    GrowingNode root = Grower(features, options, feedback).grow_root({order, spare});

    ClassTreeBuilder builder;
    std::vector<Trials> steps;
    flatten(std::move(root), builder, options.records_steps ? &steps : nullptr);
    return {std::move(builder).finish(), std::move(steps)};
}

}  // namespace id3

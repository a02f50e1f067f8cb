// ID3 (Quinlan, 1986). Every greedy tree is grown by the code on this page:
//
//   grow_subtree(rows):
//       if the rows are pure, or no column separates them, return a leaf
//       take the column with the highest information gain
//       for each branch of that column, call grow_subtree(the rows of the branch)
//
// The counting is left to a Splitter (learn/grow), so that histograms, bins and threads stay off the page.
#pragma once

#include <cmath>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "learn/candidate.hpp"
#include "model/class_counts.hpp"
#include "text/wide_numbers.hpp"

namespace id3 {

// 1. Entropy

// H = Σ p·log2(1/p), in bits, where p is each class's share of the rows. It is 0 for a pure node, and 0.940
// for nine yes and five no. This is the figure that reports print.
inline double entropy(ClassCounts counts) {
    const double all = total_weight(counts);
    double bits = 0;
    for (const ClassCount& count : counts) {
        const double surprise = std::log2(all / count.weight);  // infinite for a class of next to no weight
        if (std::isfinite(surprise)) bits += count.weight / all * surprise;
    }
    return bits;
}

// CART's alternative to entropy: the chance that two rows, drawn with replacement, differ in class.
inline double gini(ClassCounts counts) {
    const double all = total_weight(counts);
    double chance = 0;
    for (const ClassCount& count : counts) chance += count.weight / all * (1 - count.weight / all);
    return chance;
}

// Entropy times the number of rows n, which is the form that chooses splits. With c rows in each
// class, p = c/n, and so
//
//   n·H = n·log2(n) − Σ c·log2(c)
//
// The statistic (learn/split/statistics.hpp) gives n·log2(n) as a fixed-point integer. Gains that are equal
// on paper then tie here too, which floating-point sums would not promise.
template <typename Statistic, typename Count>
ScaledImpurity scaled_entropy(const Statistic& statistic, std::span<const Count> classes) {
    typename Statistic::Sum n{};
    ScaledImpurity sum_of_c_log_c = 0;
    for (const Count& each : classes) {
        n += each.sum;
        sum_of_c_log_c += statistic.n_log_n(each.sum);
    }
    return statistic.n_log_n(n) - sum_of_c_log_c;
}

// Entropy, unless the criterion is gini or the target is a number.
template <typename Statistic, typename Count>
ScaledImpurity impurity(const Statistic& statistic, std::span<const Count> classes) {
    return statistic.measures_entropy() ? scaled_entropy(statistic, classes)
                                        : gini_or_squared_error(statistic, classes);
}

// 2. Information gain

// Gain = H(node) − Σ (rows of the branch / rows of the node) · H(branch), times the rows of the node. Each
// impurity is already multiplied by its own rows, so the weights are built in.
//
// A branch is its counts by class. A search for a threshold or a group moves rows between two branches, and
// passes their running sums instead (`Branch` in learn/split/scorer.hpp).
template <typename Statistic, typename Branches>
ScaledImpurity information_gain(const Statistic& statistic, ScaledImpurity of_node,
                                const Branches& branches) {
    ScaledImpurity remainder = 0;
    for (const auto& branch : branches) remainder += impurity(statistic, branch);
    return of_node - remainder;
}

// 3. The best column

// The candidate with the highest gain; a tie goes to the leftmost column. Null if the node should stay a
// leaf. A gain of zero is enough to split, since a pattern such as XOR pays only one level further down.
inline const Candidate* best_column(const Candidates& candidates, const GrowOptions& options) {
    const Candidate* best = nullptr;
    for (const Candidate& candidate : candidates.list) {
        if (best == nullptr || candidate.score.beats(best->score, candidates.tolerance)) best = &candidate;
    }
    if (best == nullptr) return nullptr;  // no column separates the rows
    const bool may_stop = options.stops_at_negative_gain && !candidates.must_split;
    if (may_stop && best->score.gain < -candidates.tolerance) return nullptr;
    if (options.criterion != Criterion::gain_ratio) return best;

    const Candidate* by_ratio = best_gain_ratio(candidates);
    return by_ratio != nullptr ? by_ratio : best;
}

// 4. When to stop

struct NodeFacts {
    bool is_pure = false;  // its rows have one class, or one number
    std::size_t rows = 0;
    WideFloat error = 0;  // its rows outside the largest class, or its squared error
    WideFloat root_error = 0;
};

// With the default options, only a pure node stops. The other tests are pre-pruning.
inline bool should_stop(const NodeFacts& node, std::size_t depth, const GrowOptions& options) {
    if (node.is_pure) return true;
    if (depth >= options.max_depth) return true;
    if (node.rows / 2 < options.min_rows) return true;
    return options.error_divisor &&
           node.error * static_cast<WideFloat>(*options.error_divisor) < node.root_error;
}

// 5. The recursion

// What the recursion asks of each kind of leaf: a class, a mean or a formula. A Node is some rows, with
// what has been counted of them, and its Summary is its answer as a leaf. A Splitter also has map_children,
// which is std::transform over the children, on several threads where that pays.
template <typename S>
concept Splitter = requires(S splitter, typename S::Node node, typename S::Decision decision,
                            std::size_t depth) {
    { splitter.options() } -> std::same_as<const GrowOptions&>;
    { splitter.facts(node) } -> std::same_as<NodeFacts>;
    // Sends each row to its branch, and counts the branches.
    { splitter.divide(node, decision.split, depth) } -> std::same_as<std::vector<typename S::Node>>;
};

template <Splitter S>
struct GrownSubtree {
    struct Inner {
        typename S::Decision decision;  // the split, and the figures behind it if `--steps` asks for them
        std::vector<GrownSubtree> branches;
    };

    typename S::Summary summary{};   // what the node would answer as a leaf
    std::unique_ptr<Inner> inner{};  // null for a leaf
};

// `candidates` gives each column's best split, scored by information_gain (learn/split/column_search.hpp),
// and `decide` makes a Split of the winner. A tree of formulas has neither, and overloads this function.
//
// Not inlined, or its locals would lie on the stack at each of up to a thousand levels of the recursion.
template <Splitter S>
[[gnu::noinline]] std::optional<typename S::Decision> choose_split(S& splitter, typename S::Node& node) {
    const Candidates candidates = splitter.candidates(node);
    const Candidate* best = best_column(candidates, splitter.options());
    if (best == nullptr) return std::nullopt;
    return splitter.decide(node, *best, candidates);
}

// The textbook also strikes the chosen column off the list. That is not needed: below its split, a
// categorical column has one value and so separates nothing, while a numeric one may well be cut again.
template <Splitter S>
GrownSubtree<S> grow_subtree(S& splitter, typename S::Node node, std::size_t depth) {
    if (should_stop(splitter.facts(node), depth, splitter.options())) return {std::move(node.summary)};

    std::optional<typename S::Decision> decision = choose_split(splitter, node);
    if (!decision) return {std::move(node.summary)};

    std::vector<typename S::Node> children = splitter.divide(node, decision->split, depth + 1);
    std::vector<GrownSubtree<S>> branches = splitter.map_children(
        node, children,
        [&](typename S::Node& child) { return grow_subtree(splitter, std::move(child), depth + 1); });

    using Inner = typename GrownSubtree<S>::Inner;
    return {std::move(node.summary),
            std::make_unique<Inner>(Inner{std::move(*decision), std::move(branches)})};
}

}  // namespace id3

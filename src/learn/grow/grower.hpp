// The recursion, for any kind of answer: choose a split, divide the rows, and do the same for each part.
#pragma once

#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>

#include <algorithm>
#include <memory>

#include "learn/grow/partition.hpp"
#include "table/selection.hpp"
#include "text/feedback.hpp"

namespace id3 {

template <typename Trials>
struct Decision {
    Split split;
    Trials trials;  // empty unless steps are recorded
};

// What a kind of answer must do for a tree to grow. A State is all that is known of a node before it splits,
// and its summary is the part that the tree keeps.
template <typename S>
concept Splitter = requires(S splitter, typename S::State state, Rows rows, std::span<const RowSlice> parts,
                            std::size_t depth) {
    state.summary;
    { splitter.root(rows) } -> std::same_as<typename S::State>;
    { splitter.choose(state, rows, depth) } -> std::same_as<std::optional<Decision<typename S::Trials>>>;
    { splitter.children(state, parts, depth) } -> std::same_as<std::vector<typename S::State>>;
};

// Subtrees grow on several threads, and are put into one flat Tree afterwards.
template <Splitter S>
struct GrowingNode {
    struct Fork {
        Decision<typename S::Trials> decision;
        std::vector<GrowingNode> children;
    };

    decltype(S::State::summary) summary{};
    std::unique_ptr<Fork> fork{};
};

template <Splitter S>
class Grower {
public:
    using Node = GrowingNode<S>;

    Grower(S& splitter, const Features& features, const Feedback& feedback)
        : splitter_(splitter), features_(features), feedback_(feedback) {}

    // Calls `take(summary, split, trials)` for each node, in the order of a Tree.
    template <typename Take>
    void grow_all(const Selection& selection, const Take& take) {
        hand_over(grow_root(selection), take);
    }

private:
    static constexpr std::size_t least_rows_to_share = 2048;
    static constexpr std::size_t least_rows_to_peel = 16;

    Node grow_root(const Selection& selection) {
        // Fresh memory is slow to touch, so that is done while the root is summed up.
        Buffer<RowId> rows;
        Buffer<RowId> spare;
        typename S::State state;
        tbb::parallel_invoke([&] { state = splitter_.root(selection.rows()); },
                             [&] {
                                 rows.assign(selection.rows().begin(), selection.rows().end());
                                 spare = rows;
                             });
        Node root = grow(std::move(state), {rows, spare}, 0);
        if (rows.size() < least_rows_to_share) feedback_.advance(rows.size());
        return root;
    }

    // The algorithm.
    Node grow(typename S::State state, RowSlice slice, std::size_t depth) {
        auto decision = splitter_.choose(state, slice.rows, depth);
        if (!decision) {
            if (slice.rows.size() >= least_rows_to_share) feedback_.advance(slice.rows.size());
            return {std::move(state.summary)};
        }

        const std::vector<RowSlice> parts = partition(decision->split, features_, slice);
        auto states = splitter_.children(state, parts, depth + 1);
        std::vector<Node> children(parts.size());
        for_each_part(parts, slice.rows.size(),
                      [&](std::size_t i) { children[i] = grow(std::move(states[i]), parts[i], depth + 1); });

        using Fork = typename Node::Fork;
        return {std::move(state.summary),
                std::make_unique<Fork>(Fork{std::move(*decision), std::move(children)})};
    }

    // Small subtrees stay on their thread, and report their progress as one.
    template <typename Work>
    void for_each_part(std::span<const RowSlice> parts, std::size_t rows, const Work& work) const {
        const auto work_and_report = [&](std::size_t i) {
            work(i);
            if (rows >= least_rows_to_share && parts[i].rows.size() < least_rows_to_share)
                feedback_.advance(parts[i].rows.size());
        };
        // A split that peels off a few rows leaves nothing to share, and a chain of them would fill a
        // worker's stack with the scheduler's frames.
        const auto has_nearly_all = [&](const RowSlice& part) {
            return rows - part.rows.size() < least_rows_to_peel;
        };
        if (rows < least_rows_to_share || std::ranges::any_of(parts, has_nearly_all)) {
            for (std::size_t i = 0; i < parts.size(); ++i) work_and_report(i);
        } else {
            tbb::parallel_for(std::size_t{0}, parts.size(), work_and_report);
        }
    }

    // Takes the node by value, so that its memory is freed as the flat tree fills.
    template <typename Take>
    static void hand_over(Node node, const Take& take) {
        if (!node.fork) return take(std::move(node.summary), std::nullopt, typename S::Trials{});
        auto& [split, trials] = node.fork->decision;
        take(std::move(node.summary), std::move(split), std::move(trials));
        for (Node& child : node.fork->children) hand_over(std::move(child), take);
    }

    S& splitter_;
    const Features& features_;
    const Feedback& feedback_;
};

// Calls `visit` with the rows of each branch, and leaves the node's own in their order.
template <typename Visit>
void for_each_branch(const Split& split, const Features& features, Rows rows, const Visit& visit) {
    std::vector<RowId> copy(rows.begin(), rows.end());
    std::vector<RowId> spare(rows.size());
    for (const RowSlice& part : partition(split, features, {copy, spare})) visit(part.rows);
}

}  // namespace id3

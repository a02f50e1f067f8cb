// What every Splitter (see learn/id3.hpp) shares: the array of rows, the threads and the progress.
#pragma once

#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>

#include <algorithm>
#include <vector>

#include "learn/grow/grow.hpp"
#include "learn/id3.hpp"

namespace id3 {

// The arguments of grow_tree.
struct Growth {
    const Features& features;
    const Selection& selection;
    const GrowOptions& options;
    const Feedback& feedback;
};

// Each kind of leaf has its own function, and its own Splitter.
GrownTree grow_classes(const Growth& growth, const Objective& objective);
GrownTree grow_means(const Growth& growth);
GrownTree grow_formulas(const Growth& growth);

// `Trials` are the figures of one node for the worked solution. A Node must have its rows in `slice`.
template <typename Trials>
class SplitterBase {
public:
    struct Decision {
        Split split;
        Trials trials{};  // empty unless steps are recorded
    };

    [[nodiscard]] const GrowOptions& options() const { return growth_.options; }

    // Returns `grow(child)` for each child. Large subtrees are grown on several threads.
    template <typename Node, typename Grow>
    auto map_children(const Node& parent, std::vector<Node>& children, const Grow& grow) const {
        const std::size_t rows = parent.slice.rows.size();
        using Grown = decltype(grow(children.front()));
        std::vector<Grown> subtrees(children.size());
        const auto grow_child = [&](std::size_t i) {
            const std::size_t own_rows = children[i].slice.rows.size();
            const bool is_stopping = growth_.feedback.stop_token().stop_requested();
            subtrees[i] = is_stopping ? Grown{std::move(children[i].summary)} : grow(children[i]);
            if (rows >= min_rows_for_threads) report_progress(subtrees[i], own_rows);
        };
        // A chain of splits that each take off a few rows leaves nothing to share, and would fill a worker's
        // stack with the scheduler's frames.
        const auto has_nearly_all = [&](const Node& child) {
            return rows - child.slice.rows.size() < min_rows_split_off;
        };
        if (rows < min_rows_for_threads || std::ranges::any_of(children, has_nearly_all)) {
            for (std::size_t i = 0; i < children.size(); ++i) grow_child(i);
        } else {
            tbb::parallel_for(std::size_t{0}, children.size(), grow_child);
        }
        return subtrees;
    }

    // Calls `take(summary, split, trials)` for each node of the grown tree, in the order of a Tree.
    template <typename Root, typename Take>
    void finish(Root root, const Take& take) {
        report_progress(root, rows_.size());
        rows_ = Buffer<RowId>();
        spare_ = Buffer<RowId>();
        flatten(std::move(root), take);
    }

protected:
    explicit SplitterBase(const Growth& growth) : growth_(growth) {}

    [[nodiscard]] const Features& features() const { return growth_.features; }
    [[nodiscard]] const Selection& selection() const { return growth_.selection; }

    // The only column that may split these rows, if they are the root's and one is to come first.
    [[nodiscard]] std::optional<ColumnId> only_column(Rows rows) const {
        const bool is_root = rows.size() == selection().rows().size() && !options().is_subtree;
        return is_root ? features().constraints().first : std::nullopt;
    }

    // Returns `count(rows)` for all the rows. Fresh memory is slow to touch, so the array of rows is filled
    // meanwhile.
    template <typename Count>
    auto make_root(const Count& count) {
        const Rows all = selection().rows();
        decltype(count(all)) root;
        tbb::parallel_invoke([&] { root = count(all); },
                             [&] {
                                 rows_.assign(all.begin(), all.end());
                                 spare_ = rows_;
                             });
        root.slice = {rows_, spare_};
        return root;
    }

private:
    static constexpr std::size_t min_rows_for_threads = 2048;  // below this, a task costs more than it saves
    static constexpr std::size_t min_rows_split_off = 16;

    // A small subtree reports its rows as one. A large one has left that to its children, unless it is a
    // leaf.
    template <typename Grown>
    void report_progress(const Grown& subtree, std::size_t rows) const {
        if (rows < min_rows_for_threads || !subtree.inner) growth_.feedback.advance(rows);
    }

    // Takes the subtree by value, so that its memory is freed as the flat tree fills.
    template <typename Grown, typename Take>
    static void flatten(Grown subtree, const Take& take) {
        if (!subtree.inner) return take(std::move(subtree.summary), std::nullopt, Trials{});
        auto& [split, trials] = subtree.inner->decision;
        take(std::move(subtree.summary), std::move(split), std::move(trials));
        for (Grown& branch : subtree.inner->branches) flatten(std::move(branch), take);
    }

    Growth growth_;
    Buffer<RowId> rows_;
    Buffer<RowId> spare_;
};

}  // namespace id3

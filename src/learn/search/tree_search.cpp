#include "learn/search/tree_search.hpp"

#include <array>
#include <list>
#include <memory>

#include "learn/prune/prune.hpp"
#include "learn/search/subsample.hpp"
#include "learn/split/split_search.hpp"
#include "learn/split/statistics.hpp"
#include "text/wide_numbers.hpp"

namespace id3 {
namespace {

// `unit` converts a candidate's gain to the unit in which all nodes are compared.
std::vector<Proposal> proposals_of(std::span<const Candidate> candidates, const Features& features,
                                   double unit) {
    std::vector<Proposal> proposals;
    for (const Candidate& candidate : candidates)
        proposals.push_back(
            {split_of(candidate, features), unit * static_cast<double>(candidate.score.gain)});
    return proposals;
}

// `masses` are those that the statistic refers to, if any.
template <Statistic S>
SplitProposer proposer_for_classes(const Features& features, const S& statistic, const GrowOptions& options,
                                   std::shared_ptr<const RowMasses> masses = {}) {
    const auto search = std::make_shared<SplitSearch<S>>(features, statistic, options);
    return [&features, statistic, search, kept_alive = std::move(masses)](Rows rows, std::size_t count) {
        const std::vector<ClassSum<S>> classes = search->sum_classes(rows);
        if (classes.size() < 2) return std::vector<Proposal>();
        std::optional<Histogram<S>> histogram;
        if (Histogram<S>::is_cheaper(features, rows.size())) histogram.emplace(features, statistic, rows);
        return proposals_of(search->leading({rows, classes, histogram ? &*histogram : nullptr}, count),
                            features, 1);
    };
}

SplitProposer proposer_for_means(const Features& features, const Selection& selection,
                                 const GrowOptions& options) {
    const WideFloat overall = spread_of_target(selection, selection.rows()).squared_error();
    return [&features, &selection, overall,
            search = std::make_shared<NumberSearch>(features, selection, options)](Rows rows,
                                                                                   std::size_t count) {
        const Spread spread = spread_of_target(selection, rows);
        if (spread.sd == 0) return std::vector<Proposal>();
        const NumberSums sums = search->standardise(rows, selection.cells().target.numbers, spread);
        return proposals_of(search->splits().leading(sums.of(rows), count), features,
                            static_cast<double>(spread.squared_error() / overall / sums.squared_error() *
                                                StandardisedNumbers::whole));
    };
}

}  // namespace

SplitProposer proposer_for(const Features& features, const Selection& selection, const GrowOptions& options) {
    if (options.leaves == Leaves::mean) return proposer_for_means(features, selection, options);
    if (selection.is_plain())
        return proposer_for_classes(features, ClassRows(features.logs(), options.criterion), options);
    const auto masses = std::make_shared<RowMasses>(selection, std::span<const double>());
    return proposer_for_classes(features, ClassMasses(*masses, options.criterion), options, masses);
}

namespace {

// The lowest loss found for each number of rules from 1, and how it was reached.
template <typename How>
class BestBySize {
public:
    struct Best {
        double loss = HUGE_VAL;
        How how{};
    };

    void clear() { bests_.clear(); }
    [[nodiscard]] std::size_t max_rules() const { return bests_.size(); }
    [[nodiscard]] const Best& operator[](std::size_t rules) const { return bests_[rules - 1]; }

    void offer(std::size_t rules, double loss, How how) {
        if (bests_.size() < rules) bests_.resize(rules);
        if (std::isinf(bests_[rules - 1].loss) || is_fewer(loss, bests_[rules - 1].loss))
            bests_[rules - 1] = {loss, how};
    }

    // By its loss plus a penalty for each rule. Of equals, the smallest.
    [[nodiscard]] std::size_t best_size(std::size_t budget, double penalty = 0) const {
        std::size_t best = std::min(budget, max_rules());
        for (std::size_t rules = best; rules-- > 1;) {
            const double loss = (*this)[rules].loss - penalty * static_cast<double>(best - rules);
            if (!std::isinf(loss) && !is_fewer((*this)[best].loss, loss)) best = rules;
        }
        return best;
    }

private:
    std::vector<Best> bests_;
};

// All the trees that the search has tried form one AND/OR graph. A SearchNode is some rows, with each split
// that was tried there, and a SplitNode is one such split, with a SearchNode for each branch. Each knows the
// best tree of every size below it, so rules go to the branch that gains most from them.
struct SearchNode;

struct SplitNode {
    Split split;
    std::array<std::unique_ptr<SearchNode>, 2> branches{};
    BestBySize<std::size_t> best{};  // by how many of the rules are in the first branch

    // Recomputes `best` after a change below, for trees of up to `budget` rules.
    void recount(std::size_t budget);
    [[nodiscard]] LinkedTree best_tree(std::size_t rules) const;
};

struct SearchNode {
    Buffer<RowId> rows;
    std::size_t depth = 0;
    double loss_as_leaf = 0;
    std::optional<std::vector<Proposal>> proposals{};  // the greedy one, once it has been asked for
    std::size_t widened_for = 0;  // the most rules for which other splits have been tried
    std::list<SplitNode> split_nodes{};
    BestBySize<const SplitNode*> best{};  // by its first split; null for a leaf

    // Recomputes `best` from those of its split nodes.
    void recount(std::size_t budget);
    [[nodiscard]] LinkedTree best_tree(std::size_t rules) const;
};

void SplitNode::recount(std::size_t budget) {
    const auto& first = branches[0]->best;
    const auto& second = branches[1]->best;
    best.clear();
    for (std::size_t own = 1; own <= first.max_rules(); ++own) {
        for (std::size_t other = 1; other <= second.max_rules() && own + other <= budget; ++other)
            best.offer(own + other, first[own].loss + second[other].loss, own);
    }
}

LinkedTree SplitNode::best_tree(std::size_t rules) const {
    const std::size_t in_first = best[rules].how;
    return {split, {branches[0]->best_tree(in_first), branches[1]->best_tree(rules - in_first)}};
}

void SearchNode::recount(std::size_t budget) {
    best.clear();
    best.offer(1, loss_as_leaf, nullptr);
    for (const SplitNode& split_node : split_nodes) {
        for (std::size_t rules = 2; rules <= std::min(split_node.best.max_rules(), budget); ++rules)
            best.offer(rules, split_node.best[rules].loss, &split_node);
    }
}

LinkedTree SearchNode::best_tree(std::size_t rules) const {
    return rules == 1 ? LinkedTree{} : best[rules].how->best_tree(rules);
}

constexpr std::size_t levels_to_promote = 3;  // of a node's best tree, whose splits are tried at its root
constexpr int max_tao_passes = 3;             // bounds the work at one node

class TreeSearch {
public:
    explicit TreeSearch(const SearchTask& task) : task_(task), tao_(task.features, task.leaf_loss) {}

    LinkedTree run(const LinkedTree& start) {
        const std::unique_ptr<SearchNode> root =
            node_of({task_.rows.rows().begin(), task_.rows.rows().end()}, 0);
        if (!root) return {};
        graft(*root, start);
        max_work_ = task_.effort.work_at_root;
        look_ahead(*root);
        max_work_ = work_ + std::min(task_.effort.work, SIZE_MAX - work_);
        // The second round starts from the tests that the first has refitted.
        improve(*root, task_.max_rules);
        improve(*root, task_.max_rules);
        const double least = root->best[root->best.best_size(task_.max_rules)].loss;
        return root->best_tree(root->best.best_size(task_.max_rules, task_.penalty_per_rule * least));
    }

private:
    // Tries every column with one level below it, since the columns of an XOR gain nothing by themselves.
    void look_ahead(SearchNode& root) {
        constexpr std::size_t two_levels = 3;  // the budget of rules that grow_greedily takes that deep
        if (task_.max_rules <= two_levels || task_.max_depth < 2 || !may_split(root) || is_out_of_budget())
            return;
        for (const Proposal& proposal : proposals_at(root, task_.features.size()))
            try_split(root, proposal.split, two_levels);
        root.recount(task_.max_rules);
    }

    // One step of the search: try more splits here, run TAO, and descend into the best splits.
    void improve(SearchNode& node, std::size_t budget) {
        if (budget < 2 || !may_split(node) || is_out_of_budget()) return;
        if (node.widened_for < budget) widen(node, budget);
        optimise_best(node, budget);
        for (SplitNode* split_node : best_split_nodes(node, budget)) improve_branches(*split_node, budget);
        node.recount(task_.max_rules);
        optimise_best(node, budget);
    }

    // Each branch gets the rules that it uses now, and a few more.
    void improve_branches(SplitNode& split_node, std::size_t budget) {
        const std::size_t rules = split_node.best.best_size(budget);
        const std::size_t in_first = split_node.best[rules].how;
        const std::size_t spare = std::min(task_.effort.spare_rules, budget) + budget - rules;
        improve(*split_node.branches[0], std::min(budget - 1, in_first + spare));
        improve(*split_node.branches[1], std::min(budget - 1, rules - in_first + spare));
        split_node.recount(task_.max_rules);
    }

    // Tries the splits that gain most, and then those that did well further down.
    void widen(SearchNode& node, std::size_t budget) {
        node.widened_for = budget;
        for (const Proposal& offer : proposals_at(node, task_.effort.splits_tried))
            try_split(node, offer.split, budget);
        node.recount(task_.max_rules);
        try_splits_of(node.best_tree(node.best.best_size(budget)), levels_to_promote, node, budget);
        node.recount(task_.max_rules);
    }

    void try_splits_of(const LinkedTree& tree, std::size_t levels, SearchNode& node, std::size_t budget) {
        if (!tree.split || levels == 0) return;
        try_split(node, *tree.split, budget);
        for (const LinkedTree& branch : tree.branches) try_splits_of(branch, levels - 1, node, budget);
    }

    void try_split(SearchNode& node, const Split& split, std::size_t budget) {
        if (SplitNode* split_node = is_out_of_budget() ? nullptr : split_node_at(node, split))
            grow_greedily(*split_node, budget);
    }

    // Best-first growth. It goes past the budget, since a split may pay only further down.
    void grow_greedily(SplitNode& top, std::size_t budget) {
        std::vector<SearchNode*> leaves{top.branches[0].get(), top.branches[1].get()};
        const std::size_t too_deep = leaves.front()->depth + budget - 2;
        const auto gain_of = [&](SearchNode* leaf) {
            if (leaf->depth >= too_deep || !may_split(*leaf)) return -HUGE_VAL;
            if (!leaf->proposals) leaf->proposals = proposals_at(*leaf, 1);
            return leaf->proposals->empty() ? -HUGE_VAL : leaf->proposals->front().gain;
        };
        const std::size_t max_leaves = budget + budget * std::min(task_.effort.spare_rules, budget) / 2;
        std::vector<std::pair<SearchNode*, SplitNode*>> grown;
        while (!leaves.empty() && grown.size() + 2 < max_leaves && !is_out_of_budget()) {
            auto next = leaves.begin();
            for (auto leaf = leaves.begin(); leaf != leaves.end(); ++leaf) {
                if (gain_of(*leaf) > gain_of(*next) + 1e-9 * std::abs(gain_of(*leaf))) next = leaf;
            }
            SearchNode& node = **next;
            if (std::isinf(gain_of(&node))) break;
            leaves.erase(next);
            SplitNode* split_node = split_node_at(node, node.proposals->front().split);
            if (split_node == nullptr) continue;
            grown.emplace_back(&node, split_node);
            for (const auto& branch : split_node->branches) leaves.push_back(branch.get());
        }
        for (; !grown.empty(); grown.pop_back()) {
            grown.back().second->recount(task_.max_rules);
            grown.back().first->recount(task_.max_rules);
        }
        top.recount(task_.max_rules);
    }

    [[nodiscard]] std::vector<SplitNode*> best_split_nodes(SearchNode& node, std::size_t budget) const {
        const auto loss_of = [budget](const SplitNode* split_node) {
            return split_node->best[split_node->best.best_size(budget)].loss;
        };
        std::vector<SplitNode*> left;
        for (SplitNode& split_node : node.split_nodes) left.push_back(&split_node);
        std::vector<SplitNode*> leading;
        while (!left.empty() && leading.size() < task_.effort.splits_followed) {
            auto best = left.begin();
            for (auto split_node = left.begin(); split_node != left.end(); ++split_node) {
                if (is_fewer(loss_of(*split_node), loss_of(*best))) best = split_node;
            }
            leading.push_back(*best);
            left.erase(best);
        }
        return leading;
    }

    // Runs TAO on the node's best tree, and adds the result to the graph.
    void optimise_best(SearchNode& node, std::size_t budget) {
        LinkedTree tree = node.best_tree(node.best.best_size(budget));
        int passes = 0;
        while (passes < max_tao_passes && !is_out_of_budget() && tao_.refit(tree, node.rows)) ++passes;
        if (passes > 0) graft(node, tree);
    }

    void graft(SearchNode& node, const LinkedTree& tree) {
        SplitNode* split_node = tree.split ? split_node_at(node, *tree.split) : nullptr;
        if (split_node == nullptr) return;
        for (const BranchId branch : {0, 1}) graft(*split_node->branches[branch], tree.branches[branch]);
        split_node->recount(task_.max_rules);
        node.recount(task_.max_rules);
    }

    // Finds or makes the node for that split. Null if a branch would have too few rows, or if it breaks a
    // constraint.
    SplitNode* split_node_at(SearchNode& node, const Split& split) {
        if (const auto known = std::ranges::find(node.split_nodes, split, &SplitNode::split);
            known != node.split_nodes.end())
            return &*known;
        auto parts = divided(split, task_.features, node.rows);
        if (!keeps_constraints(split, node.depth, parts)) return nullptr;
        SplitNode split_node{
            split,
            {node_of(std::move(parts[0]), node.depth + 1), node_of(std::move(parts[1]), node.depth + 1)}};
        if (!split_node.branches[0] || !split_node.branches[1]) return nullptr;
        split_node.recount(task_.max_rules);
        return &node.split_nodes.emplace_back(std::move(split_node));
    }

    // TAO moves tests about, so the proposer's care is not enough.
    [[nodiscard]] bool keeps_constraints(const Split& split, std::size_t depth,
                                         const std::array<Buffer<RowId>, 2>& parts) const {
        const Constraints& constraints = task_.features.constraints();
        if (depth == 0 && constraints.first &&
            constraints.first != task_.features.data().schema.source_of(split.column))
            return false;
        const std::optional<Direction> direction = constraints.direction_of(split.column);
        if (!direction || split.kind == SplitKind::presence || parts[0].empty() || parts[1].empty())
            return true;
        const Column& target = task_.rows.cells().target;
        const auto value_of = [&](RowId row) {
            return target.numbers.empty() ? static_cast<double>(target.codes[row] == constraints.rated)
                                          : target.numbers[row];
        };
        // The listed group of an ordered column may be its upper end.
        const std::size_t lower = split.values.empty() || split.values.front() == 0 ? 0 : 1;
        return follows(*direction, spread_of(task_.rows, parts.at(lower), value_of).mean,
                       spread_of(task_.rows, parts.at(1 - lower), value_of).mean);
    }

    std::unique_ptr<SearchNode> node_of(Buffer<RowId> rows, std::size_t depth) {
        const LeafFit fit = rows.empty() ? LeafFit{} : task_.leaf_loss.answer(rows);
        if (fit.rows < task_.min_rows) return nullptr;
        auto node = std::make_unique<SearchNode>(SearchNode{std::move(rows), depth, fit.loss});
        node->recount(1);
        return node;
    }

    std::vector<Proposal> proposals_at(const SearchNode& node, std::size_t count) {
        // A column has a fixed cost too, which grows with the classes.
        const std::size_t cells_for_each_column = 100 * std::min<std::size_t>(task_.features.classes(), 10);
        work_ += (node.rows.size() + cells_for_each_column) * task_.features.size();
        return task_.proposer(node.rows, count);
    }

    [[nodiscard]] bool may_split(const SearchNode& node) const {
        return node.depth < task_.max_depth && is_fewer(0, node.loss_as_leaf);
    }
    [[nodiscard]] bool is_out_of_budget() const {
        return work_ + tao_.work() > max_work_ || task_.stop.stop_requested();
    }

    const SearchTask& task_;
    TaoOptimiser tao_;
    std::size_t work_ = 0;
    std::size_t max_work_ = 0;
};

}  // namespace

LinkedTree search_from(const SearchTask& task, const LinkedTree& start) {
    return TreeSearch(task).run(start);
}

namespace {

constexpr SampleSize sample_for_a_tree{.cells = 500'000, .min_rows = 2'000, .max_rows = 30'000};

LinkedTree greedy_start(const TrainingContext& context, const Subsample& subsample, GrowOptions options,
                        std::size_t rules) {
    options.max_depth = std::min(options.max_depth, rules - 1);
    const FittedTree grown =
        grow_tree(subsample.features(), subsample.rows(), options, context.objective).tree;
    const LeafMarks leaves =
        best_subtree(grown.shape, grown.answers.alike(), context.loss.training(grown),
                     {.max_rules = rules, .keeps_root = context.features.constraints().first.has_value()});
    return linked_tree_of(cut_back(grown.shape, leaves).shape);
}

}  // namespace

GrownTree searched_tree(const TrainingContext& context, const Selection& rows, const GrowOptions& grow,
                        SearchOptions search) {
    const Subsample subsample(context.features, search.augmentation > 1
                                                    ? augmented(rows, search.augmentation, context.seed)
                                                    : sample_of(rows, sample_for_a_tree, context.seed));
    GrowOptions options = grow;
    options.records_steps = false;
    options.separates_missing = false;  // the search needs two branches, and tree_of adds any third
    options.min_rows = subsample.share_of(grow.min_rows, rows);

    const auto leaf_loss =
        leaf_loss_for(context.loss, context.objective, subsample.features(), subsample.rows());
    // The best of all the cuts of noise saves about 2·ln(cuts) times the loss of an average row.
    const double real_rows =
        static_cast<double>(subsample.rows().size()) / static_cast<double>(search.augmentation);
    const double by_chance =
        2 * std::log(real_rows * std::max<ColumnId>(context.features.size(), 1)) / real_rows;
    SearchEffort effort;
    if (search.max_passes)
        effort.work = *search.max_passes * subsample.rows().rows().size() * context.features.size();
    const SearchTask task{subsample.features(),
                          subsample.rows(),
                          *leaf_loss,
                          proposer_for(subsample.features(), subsample.rows(), options),
                          search.max_rules,
                          options.max_depth,
                          options.min_rows,
                          search.penalises_rules ? by_chance : 0,
                          effort,
                          context.stop};
    const LinkedTree tree = search_from(task, greedy_start(context, subsample, options, search.max_rules));
    Tree shape = tree_of(tree, context.features, rows, grow);
    // A test that must come first may not pay, or may leave too few of the real rows in a branch.
    const std::optional<ColumnId> first = context.features.constraints().first;
    if (first && (shape.is_leaf(Tree::root) ||
                  first != context.features.data().schema.source_of(shape.split(Tree::root).column)))
        return grow_tree(context.features, rows, grow, context.objective, Feedback(context.stop));
    return fit_given_tree(std::move(shape), context.features, rows, grow, context.objective);
}

}  // namespace id3

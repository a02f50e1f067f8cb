#include "learn/prune/monotone.hpp"

#include <numeric>

#include "learn/prune/prune.hpp"
#include "table/limits.hpp"
#include "text/message.hpp"
#include "text/phrase.hpp"

namespace id3 {
namespace {

// Two answers must be in order if a row can move from one to the other by a change in one constrained column.
// They then lie on the two sides of a split of that column, and agree on all the other columns.
class PartialOrder {
public:
    PartialOrder(const Tree& tree, const Constraints& constraints)
        : tree_(tree), constraints_(constraints), below_(tree.size()) {
        const std::vector<ColumnId> tested = tree.tested_columns();
        for (ColumnId column = 0; !tested.empty() && column <= tested.back(); ++column)
            region_.push_back({.column = column, .or_missing = true});
        add(Tree::root);
    }

    // Each node comes after all that must not be above it.
    [[nodiscard]] std::span<const NodeId> ascending() const { return ascending_; }

    // By node: those that must not be above it.
    [[nodiscard]] std::vector<std::vector<NodeId>> take_predecessors() { return std::move(below_); }

private:
    void add(NodeId node) {
        ascending_.push_back(node);
        if (tree_.is_leaf(node)) return;
        const Split& split = tree_.split(node);
        std::vector<NodeId> children(tree_.children(node).begin(), tree_.children(node).end());
        if (const auto direction = constraints_.direction_of(split.column);
            direction && split.filled_branches() == 2) {
            if (direction == Direction::falling) std::swap(children[0], children[1]);
            swept_ = split.column;
            for_each_answer(children[0], [&](NodeId lower) {
                for_each_answer(children[1], [&](NodeId higher) { add_pair(lower, higher); });
            });
        }
        for (const NodeId child : children) add(child);
    }

    void add_pair(NodeId lower, NodeId higher) {
        if (++pairs_ > limits::ordered_pairs)
            throw data_error(
                "{} and {} can keep at most {} of rules in order, and this tree has more; make it smaller "
                "with {} or {}",
                option::rising, option::falling, count_of(limits::ordered_pairs, "pair"), option::automatic,
                option::max_rules);
        below_[higher].push_back(lower);
    }

    // Visits each node of a subtree at which a row of the region can end, with the region narrowed to it.
    void for_each_answer(NodeId node, const std::function<void(NodeId)>& visit) {
        if (tree_.is_leaf(node)) return visit(node);
        const Split& split = tree_.split(node);
        for (BranchId branch = 0; branch < split.branches(); ++branch)
            within(condition_of(split, branch),
                   [&] { for_each_answer(tree_.children(node)[branch], visit); });
        if (const auto leftovers = fallback_condition(split)) within(*leftovers, [&] { visit(node); });
    }

    template <typename Then>
    void within(const Condition& condition, const Then& then) {
        if (condition.column == swept_) return condition.test == Test::none ? void() : then();
        Condition narrower = intersection(region_[condition.column], condition);
        if (narrower.is_impossible()) return;
        std::swap(region_[condition.column], narrower);
        then();
        region_[condition.column] = std::move(narrower);
    }

    const Tree& tree_;
    const Constraints& constraints_;
    std::vector<NodeId> ascending_;
    std::vector<std::vector<NodeId>> below_;
    std::vector<Condition> region_;  // by column
    ColumnId swept_ = 0;
    std::size_t pairs_ = 0;
};

// Answers that share one value.
struct Pool {
    double value = 0;
    double weight = 0;     // of its rules, as a share of all the rows; a fallback has none
    double exact = value;  // before rounding
    std::vector<NodeId> predecessors{};
};

// The generalised pool-adjacent-violators algorithm (Burdakov and others, 2006). In ascending order, each
// pool absorbs its highest predecessor for as long as that one is higher. Returns the value of each node.
template <typename Round>
std::vector<double> pool_violators(std::vector<Pool> pools, std::span<const NodeId> ascending,
                                   const Round& round) {
    std::vector<NodeId> absorbed_by(pools.size());
    std::iota(absorbed_by.begin(), absorbed_by.end(), NodeId{0});
    const auto pool_of = [&](NodeId node) {
        while (absorbed_by[node] != node) node = absorbed_by[node] = absorbed_by[absorbed_by[node]];
        return node;
    };
    for (const NodeId node : ascending) {
        Pool& own = pools[node];
        for (std::vector<NodeId>& before = own.predecessors;;) {
            std::ranges::transform(before, before.begin(), pool_of);
            std::ranges::sort(before);
            before.erase(std::unique(before.begin(), before.end()), before.end());
            std::erase(before, node);
            const auto highest =
                std::ranges::max_element(before, {}, [&](NodeId each) { return pools[each].value; });
            if (highest == before.end() || pools[*highest].value <= own.value) break;

            absorbed_by[*highest] = node;
            const Pool other = std::move(pools[*highest]);
            own.weight += other.weight;
            const double share = own.weight > 0 ? other.weight / own.weight : 1;
            own.exact = std::lerp(own.exact, other.exact, share);
            if (share > 0)
                own.value = share < 1 ? std::clamp(round(own.exact), own.value, other.value) : other.value;
            before.insert(before.end(), other.predecessors.begin(), other.predecessors.end());
        }
    }
    std::vector<double> values;
    for (NodeId node = 0; node < pools.size(); ++node) values.push_back(pools[pool_of(node)].value);
    return values;
}

double constrained_value(const Answers& answers, AnswerId answer, const Constraints& constraints) {
    return answers.has_classes() ? answers.share(answer, constraints.rated) : answers.number(answer).mean;
}

// The other classes keep their proportions, or take those of all the rows if the rule has none of them.
std::vector<ClassShare> shares_with_rate(const Answers& answers, AnswerId answer, ClassId rated,
                                         double rate) {
    std::vector<ClassShare> shares =
        answers.shares(answers.share(answer, rated) < 1 ? answer : overall_answer);
    std::erase_if(shares, [&](const ClassShare& each) { return each.label == rated; });
    double others = 0;
    for (const ClassShare& each : shares) others += each.share;
    for (ClassShare& each : shares) each.share = each.share / others * (1 - rate);
    shares.insert(std::ranges::upper_bound(shares, rated, {}, &ClassShare::label), {rated, rate});
    std::erase_if(shares, [](const ClassShare& each) { return each.share == 0; });
    return shares;
}

// Every tie goes one way, or the class could go back and forth while the rate stays the same.
void decide_again(Answers& answers, AnswerId answer) {
    std::vector<ClassCount> counts(answers.counts(answer).begin(), answers.counts(answer).end());
    if (answers.is_pooled(answer) || counts.empty()) {
        counts.clear();
        for (const auto& [label, share] : answers.shares(answer)) counts.push_back({label, 1, share});
    }
    answers.set_label(answer, answers.objective().decide(counts, answers.label(overall_answer)));
}

}  // namespace

void make_monotone(const Tree& tree, Answers& answers, const Constraints& constraints) {
    if (constraints.monotone.empty()) return;
    PartialOrder order(tree, constraints);
    std::vector<Pool> pools;
    for (std::vector<NodeId>& predecessors : order.take_predecessors()) {
        const auto node = static_cast<NodeId>(pools.size());
        pools.push_back({.value = constrained_value(answers, node, constraints),
                         .weight = tree.is_leaf(node) ? answers.coverage(node) : 0,
                         .predecessors = std::move(predecessors)});
    }
    const std::vector<double> values = pool_violators(std::move(pools), order.ascending(), [&](double value) {
        constexpr int digits_of_a_share = 12;
        return answers.has_classes() ? rounded_to_digits(value, digits_of_a_share)
                                     : rounded_mean(value, answers.number(overall_answer).sd);
    });
    for (NodeId node = 0; node < values.size(); ++node) {
        if (values[node] != constrained_value(answers, node, constraints))
            answers.has_classes()
                ? answers.pool(node, shares_with_rate(answers, node, constraints.rated, values[node]))
                : answers.pool(node, values[node]);
        if (answers.has_classes()) decide_again(answers, node);
    }
}

FittedTree monotone_subtree(FittedTree tree, const Constraints& constraints) {
    while (!constraints.monotone.empty()) {
        FittedTree pooled = tree;
        make_monotone(pooled.shape, pooled.answers, constraints);
        const Answers& answers = pooled.answers;
        // Among more than two classes, rules with one rate can still differ in their class.
        const auto are_alike = [&](NodeId one, NodeId other) {
            return constrained_value(answers, one, constraints) ==
                       constrained_value(answers, other, constraints) &&
                   answers.label(one) == answers.label(other);
        };
        LeafMarks merges(tree.shape.size());
        std::vector<NodeId> first_rule(tree.shape.size());
        for (NodeId node = tree.shape.size(); node-- > (constraints.first ? 1 : 0);) {
            const std::span<const NodeId> children = tree.shape.children(node);
            first_rule[node] = children.empty() ? node : first_rule[children.front()];
            merges[node] = !children.empty() && std::ranges::all_of(children, [&](NodeId child) {
                return (tree.shape.is_leaf(child) || merges[child]) &&
                       are_alike(first_rule[child], first_rule[node]);
            });
        }
        if (std::ranges::count(merges, true) == 0) return pooled;
        tree = tree.cut_back(merges);
    }
    return tree;
}

}  // namespace id3

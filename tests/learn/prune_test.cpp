#include "learn/prune/prune.hpp"

#include "learn/grow/grow.hpp"
#include "learn/prune/loss.hpp"
#include "support/catch.hpp"
#include "support/scratch.hpp"
#include "support/tables.hpp"

namespace id3::test {
namespace {

// Any table without weights has the same loss.
const Loss& mistakes() {
    static const auto loss = loss_for({}, Selection(Cells{.rows = 1}));
    return *loss;
}

// The rules and errors of every subtree that keeps `node` as its root.
std::vector<SubtreeScore> every_subtree(const Tree& tree, const NodeErrors& errors, NodeId node) {
    std::vector<SubtreeScore> all;
    if (!tree.is_leaf(node)) all.push_back({0, errors.as_fallback[node]});
    for (const NodeId child : tree.children(node)) {
        std::vector<SubtreeScore> longer;
        for (const SubtreeScore& own : every_subtree(tree, errors, child)) {
            for (const SubtreeScore& elder : all)
                longer.push_back({elder.rules + own.rules, elder.errors + own.errors});
        }
        all = longer;
    }
    all.push_back({1, errors.as_leaf[node]});
    return all;
}

SubtreeScore best_by_trying_all(const Tree& tree, const NodeErrors& errors, const PruneGoal& goal) {
    const auto loss = [&](const SubtreeScore& score) {
        return std::pair(score.errors + goal.errors_per_rule * static_cast<double>(score.rules), score.rules);
    };
    std::vector<SubtreeScore> all = every_subtree(tree, errors, Tree::root);
    std::erase_if(all,
                  [&](const SubtreeScore& score) { return score.rules > goal.max_rules.value_or(SIZE_MAX); });
    return std::ranges::min(all, {}, loss);
}

LeafMarks best_leaves(const FittedTree& tree, const NodeErrors& errors, const PruneGoal& goal) {
    return best_subtree(tree.shape, tree.answers.alike(), errors, goal);
}

std::size_t rules_kept(const FittedTree& tree, const NodeErrors& errors, const PruneGoal& goal = {}) {
    return cut_back(tree.shape, best_leaves(tree, errors, goal)).shape.rule_count();
}

}  // namespace

// With no errors the bound is n(1 - 0.25^(1/n)). The others were solved from the score interval by bisection.
TEST_CASE("the pessimistic estimate is C4.5's upper bound at confidence 0.25") {
    CHECK_THAT(pessimistic_errors(0, 1), WithinAbs(0.75, 1e-12));
    CHECK_THAT(pessimistic_errors(0, 6), WithinAbs(6 * 0.2063, 5e-4));
    CHECK_THAT(pessimistic_errors(0, 9), WithinAbs(9 * 0.1428, 5e-4));
    CHECK_THAT(pessimistic_errors(1, 16), WithinAbs(2.4757, 5e-5));
    CHECK_THAT(pessimistic_errors(5, 14), WithinAbs(6.7611, 5e-5));
}

TEST_CASE("pessimistic pruning cuts a split that isolates one row, and keeps one that isolates five") {
    // The leaves promise 1.238 + 1.285 + 0.750 = 3.273 errors, against about 2.5 for one leaf.
    const FittedTree weak = grown(dataset_of(table("x,y / p,a x6 / q,a x9 / r,b")));
    CHECK(rules_kept(weak, mistakes().pessimistic(weak)) == 1);
    const FittedTree strong = grown(dataset_of(table("x,y / p,a x6 / q,a x9 / r,b x5")));
    CHECK(rules_kept(strong, mistakes().pessimistic(strong)) == 3);
}

TEST_CASE("the weakest links are cut in the order of their errors per rule") {
    // Under p, a split saves 1 error for 1 rule. The root then saves 8 - 1 errors for 1 rule.
    const FittedTree tree = grown(dataset_of(table("u,v,y / p,s,a x8 / p,t,b / q,s,b x9")));
    REQUIRE(tree.shape.rule_count() == 3);
    CHECK(weakest_link_alphas(tree.shape, mistakes().training(tree)) == std::vector<double>{1, 7});
    const NodeErrors errors = mistakes().training(tree);
    CHECK(rules_kept(tree, errors, {0.99}) == 3);
    CHECK(rules_kept(tree, errors, {1}) == 2);
    CHECK(rules_kept(tree, errors, {7}) == 1);
}

TEST_CASE("pruning finds the best of all subtrees, and of equals the smallest") {
    for (unsigned seed = 0; seed < 60; ++seed) {
        const Dataset data = dataset_of(random_csv(seed, {.rows = 50, .values = 3, .missing_percent = 0}));
        const FittedTree tree = grown(data, {.max_depth = 3});
        const NodeErrors errors = mistakes().training(tree);
        for (const PruneGoal& goal :
             {PruneGoal{0}, PruneGoal{0.5}, PruneGoal{2}, PruneGoal{0, 4}, PruneGoal{0.5, 6}}) {
            CAPTURE(seed, goal.errors_per_rule);
            const SubtreeScore found = score_subtree(tree.shape, best_leaves(tree, errors, goal), errors);
            const SubtreeScore expected = best_by_trying_all(tree.shape, errors, goal);
            REQUIRE(found.rules == expected.rules);
            REQUIRE(found.errors == expected.errors);
        }
    }
}

TEST_CASE("the size of the best subtree changes at each weakest link, and nowhere else") {
    for (unsigned seed = 0; seed < 20; ++seed) {
        const FittedTree tree = grown(dataset_of(random_csv(seed, {.rows = 120})));
        const NodeErrors errors = mistakes().training(tree);
        std::size_t rules = rules_kept(tree, errors);
        for (const double penalty : weakest_link_alphas(tree.shape, mistakes().training(tree))) {
            if (penalty == 0) continue;
            REQUIRE(rules_kept(tree, errors, {penalty - 1e-6}) == rules);
            const std::size_t fewer = rules_kept(tree, errors, {penalty + 1e-6});
            REQUIRE(fewer < rules);
            rules = fewer;
        }
        CHECK(rules == 1);
    }
}

TEST_CASE("scoring a subtree on held-out rows agrees with cutting it back and predicting them") {
    for (unsigned seed = 0; seed < 20; ++seed) {
        // The first table has enough rows to be scored in several blocks.
        const Dataset data = dataset_of(random_csv(seed, {.rows = seed == 0 ? 20'000U : 150U}));
        const Buffer<RowId> rows = all_rows(data.cells.rows);
        const FittedTree tree = grow_tree(Features(data), {data.cells, all_rows(90)}, {}).tree;
        const Rows held_out = Rows(rows).subspan(90);
        const LeafMarks leaves = best_leaves(tree, mistakes().training(tree), {0.75});
        const FittedTree pruned = tree.cut_back(leaves);
        const auto wrong = std::ranges::count_if(held_out, [&](RowId row) {
            return pruned.answers.label(pruned.shape.route(data.cells, row)) != data.cells.target.codes[row];
        });
        CHECK(score_subtree(tree.shape, leaves,
                            mistakes().held_out(tree, {data.cells, {held_out.begin(), held_out.end()}}))
                  .errors == static_cast<double>(wrong));
    }
}

}  // namespace id3::test

#include "learn/search/tree_search.hpp"

#include "learn/grow/grow.hpp"
#include "learn/search/subsample.hpp"
#include "learn/tune/grid.hpp"
#include "support/catch.hpp"
#include "support/tables.hpp"

namespace id3::test {
namespace {

enum class Question { mistakes, weights, costs, risk, means };

// A tiny random table, and all that a search on it needs.
struct Puzzle {
    Puzzle(unsigned seed, Question question, const TableShape& shape)
        : data(table_for(seed, question, shape)) {
        if (question == Question::costs) objective.costs = Costs({1, 4, 2});
        if (question == Question::risk) objective.positive = 0;
        if (question == Question::means) grow.leaves = Leaves::mean;
        loss = loss_for(objective, rows);
    }

    static Dataset table_for(unsigned seed, Question question, const TableShape& shape) {
        const std::string csv = random_csv(seed, shape);
        if (question == Question::weights) return dataset_of(with_weights(csv, seed, 0.3), {.weight = "w"});
        if (question == Question::means)
            return dataset_of(with_numeric_target(csv), {.task = Task::regression});
        return dataset_of(csv);
    }

    // By the Loss itself, of which the search has only the referee's word.
    [[nodiscard]] double loss_of(const FittedTree& tree, const LeafMarks& leaves) const {
        return score_subtree(tree.shape, leaves, loss->training(tree)).errors;
    }
    [[nodiscard]] double loss_of(const FittedTree& tree) const {
        return loss_of(tree, LeafMarks(tree.shape.size()));
    }

    Dataset data;
    Features features{data};
    Selection rows{data.cells};
    Objective objective;
    GrowOptions grow{.splits = Splits::binary, .weighs_by_costs = false};
    std::unique_ptr<const Loss> loss;
};

// Every threshold and every grouping, with the missing cells on either side.
std::vector<Split> every_split(const Dataset& data) {
    std::vector<Split> splits;
    for (ColumnId column = 0; column < data.schema.columns.size(); ++column) {
        for (const BranchId missing : {0U, 1U}) {
            for (const double number : data.cells.columns[column].numbers) {
                const Split split{column, SplitKind::threshold, number, {}, missing};
                if (!std::isnan(number) && std::ranges::count(splits, split) == 0) splits.push_back(split);
            }
            for (unsigned members = 1; members < 1U << data.schema.columns[column].values.size(); ++members) {
                Split& split = splits.emplace_back(Split{column, SplitKind::group, 0, {}, missing});
                for (Code code = 0; members >> code != 0; ++code) {
                    if ((members >> code & 1) != 0) split.values.push_back(code);
                }
            }
        }
    }
    return splits;
}

double min_loss(const Puzzle& puzzle, LeafLoss& leaf_loss, std::span<const Split> splits, Rows rows,
                std::size_t rules) {
    double least = leaf_loss.answer(rows).loss;
    for (const Split& split : rules > 1 ? splits : std::span<const Split>()) {
        std::array<std::vector<RowId>, 2> parts;
        for (const RowId row : rows)
            parts.at(branch_of(split, puzzle.data.cells, row).value()).push_back(row);
        for (std::size_t first = 1; first < rules && !parts[0].empty() && !parts[1].empty(); ++first) {
            least = std::min(least, min_loss(puzzle, leaf_loss, splits, parts[0], first) +
                                        min_loss(puzzle, leaf_loss, splits, parts[1], rules - first));
        }
    }
    return least;
}

constexpr std::array all_questions{Question::mistakes, Question::weights, Question::costs, Question::risk,
                                   Question::means};

}  // namespace

TEST_CASE("a searched tree never loses more than the greedy tree of its size, and often loses less") {
    std::size_t wins = 0;
    for (unsigned seed = 0; seed < 100; ++seed) {
        const Puzzle puzzle(seed, all_questions.at(seed % all_questions.size()), {.rows = 40});
        const std::size_t rules = 2 + seed % 7;
        const FittedTree greedy = grow_tree(puzzle.features, puzzle.rows, puzzle.grow, puzzle.objective).tree;
        const double to_beat =
            puzzle.loss_of(greedy, best_subtree(greedy.shape, greedy.answers.alike(),
                                                puzzle.loss->training(greedy), {.max_rules = rules}));
        const FittedTree searched = searched_tree({puzzle.features, puzzle.objective, *puzzle.loss},
                                                  puzzle.rows, puzzle.grow, {rules})
                                        .tree;
        CAPTURE(seed);
        CHECK(searched.shape.rule_count() <= rules);
        CHECK_FALSE(is_fewer(to_beat + 1e-6, puzzle.loss_of(searched)));
        wins += is_fewer(puzzle.loss_of(searched), to_beat) ? 1 : 0;
    }
    CHECK(wins >= 40);
}

TEST_CASE("with every candidate allowed, the search finds what an exhaustive one does") {
    for (unsigned seed = 0; seed < 20; ++seed) {
        const Puzzle puzzle(
            seed, all_questions.at(seed % all_questions.size()),
            {.rows = 24, .categorical_columns = 1, .values = 3, .numeric_columns = 2, .numbers = 3});
        const std::size_t rules = 2 + seed % 3;
        const std::vector<Split> splits = every_split(puzzle.data);
        const SplitProposer all_of_them = [&](Rows /*rows*/, std::size_t /*count*/) {
            std::vector<Proposal> proposals(splits.size());
            std::ranges::transform(splits, proposals.begin(),
                                   [](const Split& split) { return Proposal{split}; });
            return proposals;
        };
        const auto leaf_loss = leaf_loss_for(*puzzle.loss, puzzle.objective, puzzle.features, puzzle.rows);
        const LinkedTree tree = search_from({.features = puzzle.features,
                                             .rows = puzzle.rows,
                                             .leaf_loss = *leaf_loss,
                                             .proposer = all_of_them,
                                             .max_rules = rules,
                                             .effort = {SIZE_MAX, SIZE_MAX, SIZE_MAX, SIZE_MAX, SIZE_MAX}},
                                            {});
        const GrownTree found = fit_given_tree(tree_of(tree, puzzle.features, puzzle.rows, {}),
                                               puzzle.features, puzzle.rows, puzzle.grow, puzzle.objective);
        CAPTURE(seed);
        CHECK(std::abs(puzzle.loss_of(found.tree) -
                       min_loss(puzzle, *leaf_loss, splits, puzzle.rows.rows(), rules)) < 1e-6);
    }
}

TEST_CASE("a tree that was searched on augmented rows keeps its limits, and counts only the real rows") {
    for (unsigned seed = 0; seed < 20; ++seed) {
        Puzzle puzzle(seed, Question::mistakes, {.rows = 60});
        puzzle.grow.min_rows = 1 + seed % 6;
        puzzle.grow.max_depth = 2 + seed % 3;
        const FittedTree tree =
            searched_tree({puzzle.features, puzzle.objective, *puzzle.loss}, puzzle.rows, puzzle.grow, {7, 5})
                .tree;
        std::vector<RowCount> arrivals(tree.shape.size());
        for (const RowId row : puzzle.rows.rows()) ++arrivals[tree.shape.route(puzzle.data.cells, row)];
        CAPTURE(seed);
        CHECK(tree.shape.depth() <= puzzle.grow.max_depth);
        CHECK(tree.answers.rows(overall_answer) == puzzle.rows.size());
        for (const NodeId leaf : tree.shape.leaves()) {
            CHECK(tree.answers.rows(leaf) == arrivals[leaf]);
            CHECK(arrivals[leaf] >= puzzle.grow.min_rows);
        }
    }
}

TEST_CASE("an augmented row borrows about a fifth of its cells, and only from its own class") {
    std::string csv = "own,y\n";
    for (int row = 0; row < 200; ++row) csv += fmt::format("{}.5,{}\n", row, row < 100 ? "a" : "b");
    const Dataset data = dataset_of(csv);
    const Cells augmentation = augmented(Selection(data.cells), 6, 1);
    REQUIRE(augmentation.rows == 1200);
    int borrowed = 0;
    for (RowId row = 0; row < augmentation.rows; ++row) {
        const double number = augmentation.columns[0].numbers[row];
        REQUIRE((number < 100) == (augmentation.target.codes[row] == 0));
        borrowed += number == row % 200 + 0.5 ? 0 : 1;
    }
    CHECK(std::abs(borrowed - 200) < 40);
}

TEST_CASE("a search that has no work left gives the tree that it started from") {
    const Puzzle puzzle(1, Question::mistakes, {});
    const FittedTree start = grown(puzzle.data, {.splits = Splits::binary, .max_depth = 1});
    const auto leaf_loss = leaf_loss_for(*puzzle.loss, puzzle.objective, puzzle.features, puzzle.rows);
    const auto rules_after = [&](std::size_t work) {
        const LinkedTree tree =
            search_from({.features = puzzle.features,
                         .rows = puzzle.rows,
                         .leaf_loss = *leaf_loss,
                         .proposer = proposer_for(puzzle.features, puzzle.rows, puzzle.grow),
                         .max_rules = 6,
                         .effort = {.work_at_root = work, .work = work}},
                        linked_tree_of(start.shape));
        return tree_of(tree, puzzle.features, puzzle.rows, {}).rule_count();
    };
    CHECK(rules_after(0) == 2);
    CHECK(rules_after(SIZE_MAX) == 6);
}

}  // namespace id3::test

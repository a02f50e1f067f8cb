#include "learn/tune/train_tree.hpp"

#include <random>

#include "api/learner.hpp"
#include "evaluate/folds.hpp"
#include "learn/prune/loss.hpp"
#include "learn/tune/grid.hpp"
#include "support/catch.hpp"
#include "support/tables.hpp"

namespace id3::test {
namespace {

const std::vector<TrainOptions> tuned_options{{.automatic = true},
                                              {.automatic = true, .max_rules = 5},
                                              {.pruning = Pruning::cost_complexity},
                                              {.pruning = Pruning::reduced_error}};

const Objective no_aim;

FittedTree trained(const Dataset& data, const TrainOptions& options, const Selection& rows) {
    const Features features(data, {}, std::nullopt, rounding_for(options));
    return train_tree({features, no_aim, *loss_for({}, rows)}, options, rows).tree;
}

}  // namespace

TEST_CASE("no test row of a fold reaches its training or tuning", "[repeats]") {
    const Dataset data = dataset_of(random_csv(4, {.rows = 300, .numbers = 200}));
    const Selection rows(data.cells);
    const Folds folds(rows, 3, 1);
    for (const TrainOptions& options : tuned_options) {
        std::size_t correct = 0;
        for (std::size_t index = 0; index < folds.size(); ++index) {
            const Fold fold = folds[index];
            // This tree cannot have seen the test rows, since its table does not hold them.
            const Dataset part{data.schema, fold.train.copied()};
            const FittedTree blind = trained(part, options, Selection(part.cells));
            CHECK(trained(data, options, fold.train) == blind);
            for (const RowId row : fold.test.rows())
                correct +=
                    blind.answers.label(blind.shape.route(data.cells, row)) == data.cells.target.codes[row]
                        ? 1
                        : 0;
        }
        const Feedback silence;
        const auto learner = rule_learner(data, {options}, {}, silence);
        CHECK(learner->cross_validate(learner->fit(), folds).correct == correct);
    }
}

TEST_CASE("tuning finds the three real rules under noise, and does not fill a ceiling") {
    std::string csv = "x,noise,y\n";
    for (unsigned row = 0; row < 900; ++row) {
        const unsigned x = row % 30;
        const unsigned scrambled = row * 2654435761U >> 8;
        csv +=
            fmt::format("{},{},k{}\n", x, scrambled % 997, (x / 10 + (scrambled / 997 % 8 == 0 ? 1 : 0)) % 3);
    }
    const Dataset data = dataset_of(csv);
    const Selection rows(data.cells);
    REQUIRE(trained(data, {}, rows).shape.rule_count() > 50);
    CHECK(trained(data, {.automatic = true}, rows).shape.rule_count() == 3);
    CHECK(trained(data, {.pruning = Pruning::cost_complexity}, rows).shape.rule_count() == 3);
    CHECK(trained(data, {.max_rules = 20}, rows).shape.rule_count() == 3);
}

TEST_CASE("a ceiling on rules changes a tuned greedy tree only if the tree is over it") {
    const std::vector<TrainOptions> ways{{.automatic = true, .criterion = Criterion::gain},
                                         {.automatic = true, .pruning = Pruning::none},
                                         {.automatic = true, .pruning = Pruning::reduced_error},
                                         {.automatic = true, .criterion = Criterion::gini, .max_depth = 3},
                                         {.splits = Splits::binary, .pruning = Pruning::cost_complexity},
                                         {.splits = Splits::binary, .max_rules = 1'000}};
    for (unsigned seed = 0; seed < seeds(24); ++seed) {
        const Dataset data = dataset_of(random_csv(seed, {.rows = 70}));
        const Selection rows(data.cells);
        TrainOptions options = ways[seed % ways.size()];
        const FittedTree unlimited = trained(data, options, rows);
        const std::size_t rules = unlimited.shape.rule_count();
        CAPTURE(seed, rules);
        options.max_rules = rules;
        CHECK(trained(data, options, rows) == unlimited);
        options.max_rules = (rules + 1) / 2;
        CHECK(trained(data, options, rows).shape.rule_count() <= options.max_rules);
    }
}

TEST_CASE("a ceiling on depth changes the greedy tree of --auto only if the tree is over it") {
    for (unsigned seed = 0; seed < seeds(12); ++seed) {
        const Dataset data = dataset_of(random_csv(seed, {.rows = 70}));
        const Selection rows(data.cells);
        const FittedTree unlimited = trained(data, {.automatic = true, .criterion = Criterion::gain}, rows);
        const std::size_t depth = unlimited.shape.depth();
        CAPTURE(seed, depth);
        CHECK(trained(data, {.automatic = true, .criterion = Criterion::gain, .max_depth = depth}, rows) ==
              unlimited);
        CHECK(trained(data, {.automatic = true, .criterion = Criterion::gain, .max_depth = depth / 2}, rows)
                  .shape.depth() <= depth / 2);
    }
}

TEST_CASE("--auto meets a ceiling where a searched tree is among the candidates") {
    for (unsigned seed = 0; seed < seeds(12); ++seed) {
        const Dataset data = dataset_of(random_csv(seed, {.rows = 70}));
        const Selection rows(data.cells);
        const Tree unlimited = trained(data, {.automatic = true}, rows).shape;
        const std::size_t rules = (unlimited.rule_count() + 1) / 2;
        const std::size_t depth = unlimited.depth() / 2;
        CAPTURE(seed, rules, depth);
        CHECK(trained(data, {.automatic = true, .max_rules = rules}, rows).shape.rule_count() <= rules);
        CHECK(trained(data, {.automatic = true, .max_depth = depth}, rows).shape.depth() <= depth);
    }
}

TEST_CASE("--auto with both ceilings validates its greedy trees once, and its searched tree once") {
    const Dataset data = dataset_of(random_csv(5, {.rows = 400}));
    const Selection rows(data.cells);
    REQUIRE(trained(data, {.automatic = true}, rows).shape.rule_count() > 3);
    std::size_t stages = 0;
    const Context context{.on_progress = [&](const Progress& progress) {
        stages += progress.stage == "tuning" && progress.percent == 0 ? 1 : 0;
    }};
    std::mutex turn;
    ProgressMeter meter(context, turn);
    const Feedback feedback({}, OptionNames::fields, &meter);
    const Training training =
        train_tree({Features(data), no_aim, *loss_for({}, rows)},
                   {.automatic = true, .max_depth = 2, .max_rules = 3}, rows, Steps::skip, feedback);
    CHECK(stages == 2);
    CHECK(training.kept_rules <= 3);
    CHECK(training.tree.shape.depth() <= 2);
}

TEST_CASE("the folds are searched only if the search on all the rows shows promise") {
    const bool has_xor = GENERATE(false, true);
    std::mt19937 random(1);
    std::string csv = "a,b,c,d,e,f,g,h,i,j,k,l,y\n";
    for (int row = 0; row < 600; ++row) {
        std::array<std::size_t, 12> cells{};
        for (std::size_t& cell : cells) csv += fmt::format("v{},", cell = random() % 2);
        csv += fmt::format("{}.{:03}\n", has_xor ? cells[7] ^ cells[9] : cells[7] + 2 * cells[9],
                           random() % 1000);
    }
    const Dataset data = dataset_of(csv, {.task = Task::regression});
    const Selection rows(data.cells);
    TrainOptions options{.automatic = true};
    options.leaves = Leaves::mean;
    const Training training = train_tree({Features(data), no_aim, *loss_for({}, rows)}, options, rows);
    CHECK(training.search_comparison.has_value() == has_xor);
    CHECK(training.kept_rules == 4);
}

TEST_CASE("--auto finds XOR on numbers, whose first split gains nothing") {
    std::string csv = "a,b,y\n";
    for (int a = 0; a < 20; ++a) {
        for (int b = 0; b < 20; ++b) csv += fmt::format("{},{},{}\n", a, b, (a < 10) == (b < 10));
    }
    const Dataset data = dataset_of(csv);
    const FittedTree tree = trained(data, {.automatic = true}, Selection(data.cells));
    for (RowId row = 0; row < data.cells.rows; ++row)
        REQUIRE(tree.answers.label(tree.shape.route(data.cells, row)) == data.cells.target.codes[row]);
}

namespace {

// 160,000 rows, as 1,600 with 100 copies each: a board of so many squares a side, with a tenth of its rows
// wrong.
Dataset large_board(int squares) {
    std::string csv = "a,b,y,n\n";
    for (int a = 0; a < 40; ++a) {
        for (int b = 0; b < 40; ++b) {
            const int colour = (a * squares / 40 + b * squares / 40) % 2;
            csv += fmt::format("{0},{1},{2},90\n{0},{1},{3},10\n", a, b, colour, 1 - colour);
        }
    }
    return dataset_of(csv, {.frequency = "n"});
}

Training trained_on_all(const Dataset& data, const TrainOptions& options) {
    const Selection rows(data.cells);
    return train_tree({Features(data), no_aim, *loss_for({}, rows)}, options, rows);
}

std::size_t mistakes_of(const Training& training) {
    const auto& [shape, answers] = training.tree;
    std::size_t mistakes = 0;
    for (const NodeId leaf : shape.leaves()) mistakes += answers.rows(leaf) - answers.correct(leaf);
    return mistakes;
}

}  // namespace

TEST_CASE(
    "on a large table, one fold validates the way that a sample chose, which may be the one that finds XOR") {
    const Training training = trained_on_all(large_board(2), {.automatic = true});
    CHECK(training.sizes.folds == 1);
    CHECK(training.kept_rules == 4);
    CHECK(mistakes_of(training) == 16'000);
}

TEST_CASE("growth on a large table goes as far as its rules need") {
    const Training training =
        trained_on_all(large_board(20), {.automatic = true, .criterion = Criterion::gain});
    CHECK(training.parameters.grow.error_divisor > 16 * 400 - 1);
    CHECK(mistakes_of(training) == 16'000);
}

TEST_CASE("the options of version 1.0 take no shortcut on a large table") {
    const Training training = trained_on_all(large_board(2), {.max_rules = 8});
    CHECK(training.sizes.folds == 3);
    CHECK_FALSE(training.parameters.grow.error_divisor);
}

TEST_CASE("growth stops at the nodes that hold too little of the error, and nowhere else") {
    const Dataset data = dataset_of(random_csv(6, {.rows = 900, .numbers = 300}));
    const FittedTree full = grown(data);
    const auto errors_at = [&](NodeId node) { return full.answers.rows(node) - full.answers.correct(node); };
    LeafMarks leaves(full.shape.size());
    for (NodeId node = 0; node < leaves.size(); ++node)
        leaves[node] = 40 * errors_at(node) < errors_at(Tree::root);
    const Tree expected = cut_back(full.shape, leaves).shape;
    REQUIRE(expected.rule_count() < full.shape.rule_count() / 2);
    CHECK(grown(data, {.error_divisor = 40}).shape == expected);
}

}  // namespace id3::test

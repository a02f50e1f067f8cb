#include "learn/grow/grow.hpp"

#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <random>
#include <sstream>

#include "learn/id3.hpp"
#include "learn/split/statistics.hpp"
#include "support/catch.hpp"
#include "support/naive_id3.hpp"
#include "support/scratch.hpp"
#include "support/tables.hpp"
#include "table/rounding.hpp"

namespace id3::test {
namespace {

constexpr std::array criteria{Criterion::gain, Criterion::gain_ratio, Criterion::gini};

FittedTree grown_with(const Dataset& data, BinningOptions tuning, const GrowOptions& options) {
    return grow_tree(Features(data, tuning), Selection(data.cells), options).tree;
}

std::string shuffled(const std::string& csv, unsigned seed) {
    std::istringstream in(csv);
    std::vector<std::string> lines;
    for (std::string line; std::getline(in, line);) lines.push_back(line);
    std::shuffle(lines.begin() + 1, lines.end(), std::mt19937(seed));
    std::string text;
    for (const std::string& line : lines) text += line + "\n";
    return text;
}

// The bits that a tree of one grouping leaves, with the penalty if the missing cells joined the smaller
// group.
double bits_left_by_grouping(const FittedTree& tree, const Dataset& data) {
    const auto bits_at = [&](NodeId node) {
        return tree.answers.rows(node) * entropy(tree.answers.counts(node));
    };
    if (tree.shape.is_leaf(Tree::root)) return bits_at(Tree::root);
    const auto children = tree.shape.children(Tree::root);
    const BranchId place = tree.shape.split(Tree::root).missing_branch.value();
    RowCount filled_beside_missing = tree.answers.rows(children[place]);
    for (RowId row = 0; row < data.cells.rows; ++row)
        filled_beside_missing -= data.cells.columns[0].codes[row] == missing_code ? 1 : 0;
    const bool moved = filled_beside_missing < tree.answers.rows(children[1 - place]);
    return bits_at(children[0]) + bits_at(children[1]) + (moved ? 2 : 0);
}

}  // namespace

TEST_CASE("entropy and gini have their textbook values") {
    using Counts = std::vector<ClassCount>;
    CHECK_THAT(entropy(Counts{{0, 9}, {1, 5}}), WithinAbs(0.9403, 5e-5));
    CHECK_THAT(entropy(Counts{{0, 4}, {1, 7}}), WithinAbs(0.9457, 5e-5));
    CHECK(entropy(Counts{{0, 3}, {1, 3}, {2, 3}, {3, 3}}) == 2);
    CHECK(entropy(Counts{{1, 6}}) == 0);
    CHECK_THAT(gini(Counts{{0, 9}, {1, 5}}), WithinAbs(90.0 / 196, 1e-15));
}

TEST_CASE("the fixed-point entropy and gain that choose splits are the textbook's for Outlook") {
    using Counts = std::vector<ClassSum<ClassRows>>;
    const LogTable logs(14);
    const ClassRows statistic(logs, Criterion::gain);
    const Counts all{{0, 5}, {1, 9}};
    const Counts sunny{{0, 3}, {1, 2}};
    const Counts overcast{{1, 4}};
    const Counts rain{{0, 2}, {1, 3}};
    const ScaledImpurity before = scaled_entropy(statistic, std::span(all));
    const std::array branches{std::span(sunny), std::span(overcast), std::span(rain)};
    CHECK_THAT(statistic.per_row(before, 14), WithinAbs(0.9403, 5e-5));
    CHECK_THAT(statistic.per_row(information_gain(statistic, before, branches), 14), WithinAbs(0.2467, 5e-5));
}

TEST_CASE("the logarithm of a product is exactly the sum of its factors'") {
    const LogTable logs(2'000);
    const ClassRows statistic(logs, Criterion::gain);
    const auto bits = [&](RowCount choices) { return statistic.bits_to_choose(choices, 1); };
    for (RowCount a = 1; a <= 40; ++a) {
        for (RowCount b = 1; b <= 50; ++b) REQUIRE(bits(a * b) == bits(a) + bits(b));
        CHECK_THAT(statistic.per_row(bits(a), 1), WithinAbs(std::log2(a), 1e-12));
    }
}

TEST_CASE("a prime's logarithm is rounded as in the widest floating point") {
    constexpr RowCount limit = 60'000;
    const LogTable logs(limit);
    std::vector<bool> is_composite(limit);
    for (RowCount n = 2; n < limit; ++n) {
        if (is_composite[n]) continue;
        for (RowCount multiple = n; multiple < limit; multiple += n) is_composite[multiple] = true;
        REQUIRE(logs.n_log_n()[n] == n * std::llround(std::log2(static_cast<WideFloat>(n)) * logs.unit()));
    }
}

TEST_CASE("a threshold is a short decimal that separates its neighbours") {
    CHECK(threshold_between(3, 4) == 3.5);
    CHECK(threshold_between(0.1, 0.2) == 0.15);
    CHECK(threshold_between(10, 91) == 50);
    CHECK(threshold_between(-1, 1) == 0);
    CHECK(threshold_between(1e308, 1.7e308) == 1.35e308);
    CHECK(threshold_between(1, std::nextafter(1, 2)) == 1);
    CHECK(threshold_between(0, 5e-324) == 0);
}

TEST_CASE("the engine grows the naive tree on small tables, by ranks and by bins") {
    for (unsigned seed = 0; seed < seeds(120); ++seed) {
        const Dataset data = dataset_of(random_csv(seed, small_shape(seed)));
        for (const Criterion criterion : criteria) {
            const GrowOptions options{.criterion = criterion,
                                      .max_depth = seed % 7 == 0 ? 2U : 99U,
                                      .min_rows = seed % 5 == 0 ? 3U : 1U};
            CAPTURE(seed, criterion);
            const FittedTree expected = naive_id3(data, options);
            REQUIRE(grown(data, options) == expected);
            REQUIRE(grown_with(data, {.max_rows_to_rank = 0, .max_bins = 2 + seed % 9}, options) == expected);
        }
    }
}

TEST_CASE("with weights and costs too, the engine grows the naive tree") {
    for (unsigned seed = 0; seed < seeds(120); ++seed) {
        const Dataset data =
            dataset_of(with_weights(random_csv(seed, small_shape(seed)), seed, 0.25), {.weight = "w"});
        std::vector<double> by_class(data.schema.target.values.size(), 1);
        by_class.front() = 1 + seed % 2 * 2.5;
        const Objective objective{Costs(by_class)};
        const GrowOptions options{.criterion = criteria[seed / 2 % 3],
                                  .min_rows = seed % 5 == 0 ? 3U : 1U,
                                  .penalises_gaps = seed % 7 == 0,
                                  .stops_at_negative_gain = seed % 7 == 0};
        CAPTURE(seed);
        const FittedTree expected = naive_id3(data, options, objective);
        for (const BinningOptions tuning :
             {BinningOptions{}, {.max_rows_to_rank = 0, .max_bins = 2 + seed % 9}})
            REQUIRE(grow_tree(Features(data, tuning), Selection(data.cells), options, objective).tree ==
                    expected);
    }
}

TEST_CASE("a search over bins counts a row's copies") {
    for (unsigned seed = 0; seed < seeds(60); ++seed) {
        const Pivot pivot = pivot_of(random_csv(seed, small_shape(seed)), seed);
        const GrowOptions options{.criterion = criteria[seed / 2 % 3]};
        CAPTURE(seed);
        REQUIRE(grown_with(dataset_of(pivot.counted, {.frequency = "n"}),
                           {.max_rows_to_rank = 0, .max_bins = 2 + seed % 9},
                           options) == grown(dataset_of(pivot.repeated), options));
    }
}

TEST_CASE("growth that has an MDL penalty for gaps gives the naive tree too") {
    for (unsigned seed = 0; seed < seeds(120); ++seed) {
        const Dataset data = dataset_of(random_csv(seed, small_shape(seed)));
        const GrowOptions options{.criterion = criteria[seed / 3 % 3],
                                  .penalises_gaps = true,
                                  .stops_at_negative_gain = true,
                                  .compared_columns = 1 + seed % 2};
        CAPTURE(seed);
        const FittedTree expected = naive_id3(data, options);
        REQUIRE(grown(data, options) == expected);
        REQUIRE(grown_with(data, {.max_rows_to_rank = 0, .max_bins = 2 + seed % 9}, options) == expected);
    }
}

TEST_CASE("the engine grows the naive tree with many classes, and with codes wider than a byte") {
    const Dataset data = dataset_of(random_csv(1, {.rows = 900,
                                                   .categorical_columns = 1,
                                                   .values = 300,
                                                   .numeric_columns = 2,
                                                   .numbers = 400,
                                                   .classes = 12}));
    REQUIRE(data.schema.columns.size() == 3);
    const GrowOptions options{.criterion = GENERATE(Criterion::gain, Criterion::gain_ratio), .max_depth = 2};
    const FittedTree expected = naive_id3(data, options);
    CHECK(grown(data, options) == expected);
    CHECK(grown_with(data, {.max_rows_to_rank = 0}, options) == expected);
}

// The tables are large and the trees shallow, since the two searches may differ between tied groupings.
TEST_CASE("binary splits find the best of all groupings") {
    for (unsigned seed = 0; seed < 6; ++seed) {
        const Dataset data = dataset_of(random_csv(seed, {.rows = 701,
                                                          .categorical_columns = 2,
                                                          .values = 6,
                                                          .numeric_columns = 1,
                                                          .classes = 2 + seed % 3,
                                                          .missing_percent = 0}));
        const GrowOptions options{.criterion = criteria[seed / 2], .splits = Splits::binary, .max_depth = 2};
        CAPTURE(seed);
        CHECK(grown(data, options) == naive_id3(data, options));
    }
}

TEST_CASE("binary splits on numbers keep missing cells in one of two branches") {
    for (unsigned seed = 0; seed < seeds(30); ++seed) {
        const Dataset data =
            dataset_of(random_csv(seed, {.rows = 60, .categorical_columns = 0, .missing_percent = 25}));
        const GrowOptions options{.splits = Splits::binary};
        CAPTURE(seed);
        REQUIRE(grown(data, options) == naive_id3(data, options));
    }
}

TEST_CASE("a cut and the place of its missing cells are the best pair, by ranks and by bins") {
    for (unsigned seed = 0; seed < seeds(120); ++seed) {
        const Dataset data = dataset_of(random_csv(seed, {.rows = 15 + seed,
                                                          .categorical_columns = 0,
                                                          .numeric_columns = 2,
                                                          .classes = 2 + seed % 3,
                                                          .missing_percent = 20 + seed % 7 * 5}));
        const GrowOptions options{.criterion = criteria[seed / 3 % 3],
                                  .splits = seed % 4 == 0 ? Splits::binary : Splits::multiway,
                                  .min_rows = 1 + seed % 5 * 2};
        CAPTURE(seed);
        const FittedTree expected = naive_id3(data, options);
        REQUIRE(grown(data, options) == expected);
        REQUIRE(grown_with(data, {.max_rows_to_rank = 0, .max_bins = 2 + seed % 11}, options) == expected);
    }
}

// Groupings often tie on small tables, so only their worth is compared.
TEST_CASE("a grouping and the place of its missing cells are the best pair") {
    for (unsigned seed = 0; seed < seeds(200); ++seed) {
        const std::string csv = random_csv(seed, {.rows = 20 + seed % 41,
                                                  .categorical_columns = 1,
                                                  .values = 3 + seed % 6,
                                                  .numeric_columns = 0,
                                                  .classes = 2 + seed / 6 % 2,
                                                  .missing_percent = 20});
        const Dataset data = dataset_of(csv + ",k1\n");
        const GrowOptions options{.splits = Splits::binary, .max_depth = 1, .min_rows = 1 + seed % 5 * 2};
        CAPTURE(seed);
        REQUIRE_THAT(bits_left_by_grouping(grown(data, options), data),
                     WithinAbs(bits_left_by_grouping(naive_id3(data, options), data), 1e-9));
    }
}

TEST_CASE("many values of many classes are grouped along their classes") {
    std::string csv = "code,y\n";
    for (int row = 0; row < 600; ++row) csv += fmt::format("v{},k{}\n", row % 40, row % 4);
    const FittedTree tree = grown(dataset_of(csv), {.splits = Splits::binary});
    CHECK(tree.shape.rule_count() == 4);
    CHECK(tree.shape.depth() == 2);
}

TEST_CASE("a large table gives one tree by ranks and by bins, on 1, 2 and 7 threads") {
    const Dataset data =
        dataset_of(random_csv(2, {.rows = 40'000, .numbers = 5'000, .missing_percent = GENERATE(0U, 5U)}));
    const GrowOptions options{.criterion = GENERATE(Criterion::gain, Criterion::gain_ratio),
                              .splits = Splits::binary,
                              .max_depth = 7};
    const FittedTree expected = grown_with(data, {.max_rows_to_rank = 1'000'000}, options);
    REQUIRE(expected.shape.rule_count() > 20);
    for (const int threads : {1, 2, 7}) {
        const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
        tbb::task_arena(threads).execute(
            [&] { CHECK(grown_with(data, {.max_rows_to_rank = 0}, options) == expected); });
    }
}

TEST_CASE("shuffled rows give the same model") {
    for (unsigned seed = 0; seed < seeds(60); ++seed) {
        const std::string csv = random_csv(seed, small_shape(seed));
        const Dataset data = dataset_of(csv);
        const Dataset other = dataset_of(shuffled(csv, seed));
        const GrowOptions options{.criterion = criteria[seed % 3],
                                  .splits = seed % 2 == 0 ? Splits::multiway : Splits::binary};
        CAPTURE(seed);
        REQUIRE(data.schema == other.schema);
        REQUIRE(grown(data, options) == grown(other, options));
    }
}

TEST_CASE("recording the steps never changes the tree") {
    for (unsigned seed = 0; seed < seeds(30); ++seed) {
        const Dataset data = dataset_of(random_csv(seed, small_shape(seed)));
        const GrowOptions options{.criterion = criteria[seed % 3], .records_steps = true};
        REQUIRE(grown_with(data, {.max_rows_to_rank = 0, .max_bins = 4}, options) ==
                grown(data, {.criterion = options.criterion}));
    }
}

TEST_CASE("a tie between classes goes to the parent's majority") {
    const Dataset data = dataset_of(table("x,y / p,a / p,b / q,b x2"));
    const FittedTree tree = grown(data);
    CHECK(data.schema.target.values[tree.answers.label(tree.shape.children(Tree::root)[0])] == "b");
}

}  // namespace id3::test

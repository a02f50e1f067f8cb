#include "learn/grow/grow.hpp"
#include "support/catch.hpp"
#include "support/naive_id3.hpp"
#include "support/scratch.hpp"
#include "support/tables.hpp"
#include "text/number.hpp"

namespace id3::test {
namespace {

Dataset numeric_dataset(const std::string& csv, TableOptions options = {}) {
    options.task = Task::regression;
    return dataset_of(csv, options);
}

std::string small_numeric_csv(unsigned seed, double origin = 0, double step = 1) {
    TableShape shape = small_shape(seed);
    shape.classes = 2 + seed % 11;
    return with_numeric_target(random_csv(seed, shape), origin, step);
}

FittedTree grown_means(const Dataset& data, GrowOptions options = {}, BinningOptions tuning = {}) {
    options.leaves = Leaves::mean;
    return grow_tree(Features(data, tuning), Selection(data.cells), options).tree;
}

}  // namespace

TEST_CASE("the engine grows the naive regression tree, by ranks and by bins, with and without weights") {
    for (unsigned seed = 0; seed < seeds(150); ++seed) {
        const std::string csv = small_numeric_csv(seed);
        const Dataset data = seed % 2 == 0 ? numeric_dataset(csv)
                                           : numeric_dataset(with_weights(csv, seed, 0.3), {.weight = "w"});
        const GrowOptions options{.max_depth = seed % 7 == 0 ? 2U : 99U, .min_rows = seed % 5 == 0 ? 3U : 1U};
        CAPTURE(seed);
        const Tree expected = naive_regression_tree(data, options);
        REQUIRE(grown_means(data, options).shape == expected);
        REQUIRE(grown_means(data, options, {.max_rows_to_rank = 0, .max_bins = 2 + seed % 9}).shape ==
                expected);
    }
}

TEST_CASE("a cut in the order of the means is as good as the best of all groupings") {
    const auto error_left = [](const Tree& shape, const Dataset& data) {
        std::vector<std::vector<RowId>> by_node(shape.size());
        for (RowId row = 0; row < data.cells.rows; ++row)
            by_node[shape.route(data.cells, row)].push_back(row);
        double error = 0;
        for (const NodeId leaf : shape.leaves())
            error +=
                static_cast<double>(spread_of_target(Selection(data.cells), by_node[leaf]).squared_error());
        return error;
    };
    for (unsigned seed = 0; seed < seeds(40); ++seed) {
        const Dataset data = numeric_dataset(with_numeric_target(random_csv(seed, {.categorical_columns = 1,
                                                                                   .values = 3 + seed % 7,
                                                                                   .numeric_columns = 0,
                                                                                   .classes = 9,
                                                                                   .missing_percent = 0})));
        const GrowOptions options{.splits = Splits::binary, .max_depth = 1};
        REQUIRE_THAT(error_left(grown_means(data, options).shape, data),
                     WithinRel(error_left(naive_regression_tree(data, options), data), 1e-12));
    }
}

TEST_CASE("a target splits alike wherever it lies and whatever its unit") {
    for (unsigned seed = 0; seed < seeds(40); ++seed) {
        const GrowOptions options{.splits = seed % 2 == 0 ? Splits::binary : Splits::multiway};
        const Tree expected = grown_means(numeric_dataset(small_numeric_csv(seed)), options).shape;
        for (const auto& [origin, step] : {std::pair{1.7e9, 1.0}, {0, 1e-12}, {-1e300, 1e300}, {0, 1e-300}}) {
            CAPTURE(seed, origin, step);
            REQUIRE(grown_means(numeric_dataset(small_numeric_csv(seed, origin, step)), options).shape ==
                    expected);
        }
    }
}

TEST_CASE("close targets are told apart beside a far one, and each leaf answers its own exactly") {
    const FittedTree tree =
        grown_means(numeric_dataset(table("x,y / 1,0.001 / 2,0.002 / 3,1700000000 / 4,1700000001 / 5,1e30")));
    std::vector<double> means;
    for (const NodeId leaf : tree.shape.leaves()) means.push_back(tree.answers.number(leaf).mean);
    CHECK(means == std::vector<double>{0.001, 0.002, 1700000000, 1700000001, 1e30});
}

TEST_CASE("frequencies give the regression tree of the repeated rows") {
    for (unsigned seed = 0; seed < seeds(60); ++seed) {
        const Pivot pivot = pivot_of(small_numeric_csv(seed), seed);
        CAPTURE(seed);
        REQUIRE(grown_means(numeric_dataset(pivot.counted, {.frequency = "n"})) ==
                grown_means(numeric_dataset(pivot.repeated)));
    }
}

TEST_CASE("a mean keeps five digits, and more where the rows lie close") {
    CHECK(rounded_mean(557.0 / 14, 9) == 39.786);
    CHECK(rounded_mean(1700000000 + 1.0 / 3, 0.5) == 1700000000.333);
    CHECK(rounded_mean(0.1 + 0.2, 0) == 0.1 + 0.2);
    CHECK(rounded_mean(0.1 + 0.2 - 0.3, 1) == 0);
    CHECK(rounded_within(12.94, 0.05) == 12.9);
    CHECK(rounded_to_digits(std::nextafter(2.125, 3), 3) == rounded_to_digits(std::nextafter(2.125, 2), 3));
}

TEST_CASE("a branch whose numbers lie close together and far from the rest is split as if it stood alone") {
    std::string csv = "far,x,y\n";
    for (int row = 0; row < 400; ++row)
        csv +=
            fmt::format("{},{},{}\n", row % 2, row % 20, row % 2 == 0 ? 1e9 + (row % 20 < 7 ? 1e-3 : 0) : 0);
    const Tree tree = grown_means(numeric_dataset(csv)).shape;
    REQUIRE(tree.rule_count() == 3);
    CHECK(tree.split(tree.children(Tree::root)[0]).threshold == 7);
}

}  // namespace id3::test

// What stands between the rows and the search on a large table, each beside its plain twin.
#include <random>
#include <set>

#include "learn/grow/grow.hpp"
#include "learn/split/bin_search.hpp"
#include "learn/split/histogram.hpp"
#include "learn/split/statistics.hpp"
#include "model/router.hpp"
#include "support/catch.hpp"
#include "support/tables.hpp"

namespace id3::test {
namespace {

// Even, skewed, of few values, next to nothing apart, or as far apart as can be; and some missing.
std::vector<double> awkward_numbers(unsigned seed, std::size_t count) {
    std::mt19937 random(seed);
    std::vector<double> numbers(count);
    for (double& number : numbers) {
        const double even = static_cast<double>(random() % 2001) / 1000 - 1;
        const std::array kinds{
            even,           std::exp(40 * even), std::round(3 * even), 5e-324 * std::round(99 * even),
            1.7e308 * even, 1 + 2e-14 * even};
        number = random() % 20 == 0 ? missing_number : kinds.at(seed % kinds.size());
    }
    return numbers;
}

// Signal that fades with depth, so that gain ratio's guard and the MDL penalties decide many nodes.
Dataset table_of_fine_numbers(unsigned seed, const TableOptions& options = {}) {
    std::mt19937 random(seed);
    const auto draw = [&] { return static_cast<double>(random() % 100'000) / 1000; };
    std::string csv = "a,b,c,few,skewed,twin,kind,w,y\n";
    for (int row = 0; row < 2500; ++row) {
        const std::array x{draw(), draw(), draw(), std::floor(draw() / 10), std::exp(draw() / 9)};
        const double y = (x[0] > 30 ? 20 : 0) + (x[1] > 97 ? 60 : 0) + x[2] / 9 + x[3] + draw() / 2;
        const std::string c = seed % 4 == 3 && row % 9 == 0 ? "" : fmt::format("{}", x[2]);
        csv +=
            fmt::format("{},{},{},{},{:.2f},{},k{},{},{}\n", x[0], x[1], c, x[3], x[4], -x[0], random() % 5,
                        1 + random() % 3,
                        options.task == Task::regression ? y : std::min(std::floor(y / 40), 1.0 + seed % 2));
    }
    return dataset_of(csv, options);
}

// Noise, but for two rows that no split can part, and that hold nearly all of the weight or the error.
Dataset table_of_near_ties(unsigned seed, bool is_number) {
    std::mt19937 random(seed);
    const auto draw = [&] { return 1 + random() % 100'000; };
    const double huge = std::pow(10, is_number ? 8.7 + seed % 8 / 16.0 : 16 + seed % 8 / 4.0);
    std::string csv = "a,b,c,d,w,y\n";
    for (const int sign : {-1, 1})
        csv += is_number ? fmt::format("7,7,7,7,1,{}\n", sign * huge)
                         : fmt::format("7,7,7,7,{},{}\n", huge, sign > 0);
    for (int row = 0; row < 600; ++row) {
        const std::array x{draw(), draw(), draw(), draw(), draw(), draw()};
        csv += fmt::format("{},{},{},{},", x[0], x[1], x[2], x[3]);
        csv += is_number ? fmt::format("1,{}\n", x[5]) : fmt::format("{},{}\n", x[4], x[5] % 2 == 0);
    }
    return dataset_of(csv, is_number ? TableOptions{.task = Task::regression, .numeric = {"y"}}
                                     : TableOptions{.weight = "w"});
}

void check_bins_against_ranks(const Dataset& data, const GrowOptions& options, unsigned seed) {
    const auto shape_with = [&](BinningOptions binning) {
        return grow_tree(Features(data, binning), Selection(data.cells), options).tree.shape;
    };
    const Tree expected = shape_with({});
    CAPTURE(seed);
    REQUIRE(expected.rule_count() > 1);
    REQUIRE(shape_with({.max_rows_to_rank = 0, .max_bins = std::size_t{255} >> seed % 7}) == expected);
}

}  // namespace

TEST_CASE("a number's bin is the last whose edge it reaches") {
    for (unsigned seed = 0; seed < seeds(24); ++seed) {
        const std::vector<double> numbers = awkward_numbers(seed, 700);
        const std::vector<double> edges =
            choose_bin_edges(numbers, seed < 12 ? 255 : seed - 11,
                             seed / 6 % 2 == 0 ? BinSpacing::even : BinSpacing::finer_at_ends);
        std::vector<std::uint8_t> bins(2 * numbers.size());
        BinFinder(edges).assign(numbers, bins.data(), 2);
        for (std::size_t i = 0; i < numbers.size(); ++i) {
            const auto reached = std::ranges::upper_bound(edges, numbers[i]) - edges.begin();
            REQUIRE(bins[2 * i] == (std::isnan(numbers[i]) ? std::ssize(edges) : reached - 1));
        }
        for (std::size_t bin = 1; bin + 1 < edges.size(); ++bin)
            REQUIRE(holds_one_number(edges, bin) == (edges[bin + 1] == std::nextafter(edges[bin], HUGE_VAL)));
    }
}

TEST_CASE("different numbers are counted as a set counts them") {
    DistinctNumbers counter;
    for (unsigned seed = 0; seed < seeds(12); ++seed) {
        const std::vector<double> numbers = awkward_numbers(seed, 1 + seed * 150);
        Buffer<RowId> rows = all_rows(numbers.size());
        std::erase_if(rows, [](RowId row) { return row % 3 == 1; });
        std::set<double> distinct;
        for (const RowId row : rows) {
            if (!std::isnan(numbers[row])) distinct.insert(numbers[row]);
        }
        CHECK(counter.count(numbers, rows) == distinct.size());
    }
}

TEST_CASE("a histogram holds each column's counts, however its rows were added and taken away") {
    for (unsigned seed = 0; seed < seeds(8); ++seed) {
        const Dataset data = dataset_of(random_csv(seed, {.rows = 1500,
                                                          .categorical_columns = seed,
                                                          .values = 9 + seed,
                                                          .numeric_columns = 1,
                                                          .classes = 2}));
        const Features features(data);
        const ClassRows statistic(features.logs(), Criterion::gain);
        const Buffer<RowId> all = all_rows(data.cells.rows);
        Histogram<ClassRows> histogram(features, statistic, all);
        histogram.subtract(Rows(all).first(700));
        histogram.subtract(Rows(all).subspan(700, 50));
        for (ColumnId column = 0; column < features.size(); ++column) {
            if (data.schema.columns[column].is_numeric()) continue;
            std::map<std::pair<Code, ClassId>, RowCount> expected;
            for (const RowId row : Rows(all).subspan(750))
                ++expected[{std::min(data.cells.columns[column].codes[row], features[column].missing),
                            data.cells.target.codes[row]}];
            std::map<std::pair<Code, ClassId>, RowCount> found;
            Buffer<TableEntry<ClassRows>> storage;
            for (const auto& [code, label, rows] :
                 histogram.tabulate(features[column].slot.value(), histogram.sum_classes(), storage))
                found[{code, label}] = rows;
            CHECK(found == expected);
        }
    }
}

TEST_CASE("bounds on gains and on the count of cuts pick the splits that ranks pick") {
    constexpr std::array criteria{Criterion::gain_ratio, Criterion::gain, Criterion::gain_ratio,
                                  Criterion::gini};
    for (unsigned seed = 0; seed < seeds(42); ++seed) {
        const bool is_auto = seed % 3 != 0;
        check_bins_against_ranks(
            table_of_fine_numbers(seed, {.weight = seed % 5 == 4 ? std::optional("w") : std::nullopt}),
            {.criterion = criteria.at(seed / 3 % 4),
             .splits = Splits::binary,
             .max_depth = 9,
             .min_rows = seed % 11 == 5 ? 40U : 1U,
             .penalises_gaps = is_auto,
             .penalises_groups = is_auto,
             .stops_at_negative_gain = is_auto,
             .compared_columns = 1 + seed % 2 * 2},
            seed);
    }
}

TEST_CASE("bounds on squared errors pick the splits that ranks pick") {
    for (unsigned seed = 0; seed < seeds(14); ++seed) {
        const TableOptions options{.task = Task::regression,
                                   .weight = seed % 3 == 2 ? std::optional("w") : std::nullopt};
        check_bins_against_ranks(
            table_of_fine_numbers(seed, options),
            {.max_depth = seed % 2 == 0 ? 7U : 3U, .min_rows = 1 + seed % 2 * 60, .leaves = Leaves::mean},
            seed);
    }
}

TEST_CASE("a column of bins offers no cut where there is room for only one branch") {
    for (const Leaves leaves : {Leaves::label, Leaves::mean, Leaves::linear}) {
        const Dataset data = table_of_fine_numbers(
            0, leaves == Leaves::label ? TableOptions{} : TableOptions{.task = Task::regression});
        const Features features(data, {.max_rows_to_rank = 0});
        CHECK(grow_tree(features, Selection(data.cells), {.max_branches = 1, .leaves = leaves})
                  .tree.shape.rule_count() == 1);
    }
}

TEST_CASE("the search over bins ends where a few rows make all gains nearly tie") {
    for (unsigned seed = 0; seed < seeds(64); ++seed) {
        CAPTURE(seed);
        const bool is_number = seed % 2 == 0;
        const Dataset data = table_of_near_ties(seed, is_number);
        const GrowOptions options{.criterion = seed % 4 == 1 ? Criterion::gain_ratio : Criterion::gain,
                                  .max_depth = 8,
                                  .penalises_gaps = seed % 3 == 2,
                                  .leaves = is_number ? Leaves::mean : Leaves::label};
        const Features features(data, {.max_rows_to_rank = 0, .max_bins = 255});
        const Tree tree = grow_tree(features, Selection(data.cells), options).tree.shape;
        // A candidate that was never given its cut would send all its rows one way.
        std::set<NodeId> reached;
        for (RowId row = 0; row < data.cells.rows; ++row) reached.insert(tree.route(data.cells, row));
        REQUIRE(reached.size() == tree.rule_count());
    }
}

TEST_CASE("rows that go down a tree together reach the nodes that they reach one by one") {
    for (unsigned seed = 0; seed < seeds(20); ++seed) {
        const Dataset data = dataset_of(random_csv(seed, {.rows = 120}));
        const Tree tree = grow_tree(Features(data), Selection(data.cells, all_rows(60)),
                                    {.splits = seed % 2 == 0 ? Splits::binary : Splits::multiway})
                              .tree.shape;
        std::vector<std::array<std::vector<RowId>, 2>> expected(tree.size());
        for (RowId row = 0; row < data.cells.rows; ++row)
            expected[tree.route(data.cells, row, [&](NodeId node) { expected[node][0].push_back(row); })][1]
                .push_back(row);
        std::vector<std::array<std::vector<RowId>, 2>> found(tree.size());
        for_each_arrival(tree, data.cells, all_rows(data.cells.rows),
                         [&](NodeId node, Rows reaching, Rows ending) {
                             found[node][0].assign(reaching.begin(), reaching.end());
                             found[node][1].assign(ending.begin(), ending.end());
                         });
        CHECK(found == expected);
    }
}

}  // namespace id3::test

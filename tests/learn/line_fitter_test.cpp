#include <fmt/format.h>
#include <hwy/targets.h>

#include <Eigen/Dense>
#include <random>

#include "api/learner.hpp"
#include "learn/grow/grow.hpp"
#include "learn/linear/line_fitter.hpp"
#include "learn/linear/stepwise.hpp"
#include "support/catch.hpp"
#include "support/scratch.hpp"
#include "support/tables.hpp"

namespace id3::test {
namespace {

// From -1 to 1, in steps of a thousandth.
class Draws {
public:
    explicit Draws(unsigned seed) : random_(seed) {}
    double operator()() { return static_cast<double>(random_() % 2001) / 1000 - 1; }

private:
    std::mt19937 random_;
};

template <typename Line>
std::string csv_of(const std::string& header, std::size_t rows, const Line& line) {
    std::string csv = header + "\n";
    for (std::size_t row = 0; row < rows; ++row) csv += line(row) + "\n";
    return csv;
}

FittedTree trained_formulas(const std::string& csv, TrainOptions options = {}) {
    options.leaves = Leaves::linear;
    const RuleSet model = rule_learner(dataset_of(csv, {.task = Task::regression}), {options}, {}, {})->fit();
    return {model.shape.tree(), model.answers};
}

// The intercept, then the coefficients.
std::vector<double> numbers_in(const FittedTree& tree, std::size_t rule) {
    const Formula& formula = tree.answers.formula(tree.shape.leaves().at(rule));
    std::vector<double> numbers{formula.intercept};
    for (const Summand& summand : formula.summands) numbers.push_back(summand.coefficient);
    return numbers;
}

// The lines cross at the middle, so both kinds have the same mean.
std::string two_lines(unsigned seed, double noise, std::size_t rows = 300) {
    Draws draw(seed);
    return csv_of("idle,x,kind,y", rows, [&](std::size_t row) {
        const double idle = draw();
        const double x = 5 + 5 * draw();
        const double y = (row % 2 == 0 ? 3 + 2.5 * x : 35.5 - 4 * x) + noise * draw();
        return fmt::format("{},{},{},{}", idle, x, row % 2 == 0 ? "a" : "b", y);
    });
}

}  // namespace

TEST_CASE("each instruction set gives the very bits of cross products that a plain loop does") {
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        Draws draw(2);
        for (std::size_t size = 1; size < 20; ++size) {
            const std::size_t length = padded_length(size);
            std::vector<double> values(9 * size * length);
            std::ranges::generate(values, std::ref(draw));
            const auto row_at = [&](std::size_t row) {
                return WeightedRow{&values[row * length], 1 / static_cast<double>(row + 3)};
            };
            CrossProducts products(size);
            products.add_all(9 * size, row_at);
            for (std::size_t a = 0; a < size; ++a) {
                for (std::size_t b = a; b < size; ++b) {
                    double sum = 0;
                    for (std::size_t row = 0; row < 9 * size; ++row)
                        sum += row_at(row).values[a] * (row_at(row).weight * row_at(row).values[b]);
                    REQUIRE(products(a, b) == sum);
                }
            }
        }
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST_CASE("sweeping in and out gives the least squares of the variables that are in") {
    Draws draw(1);
    const Eigen::MatrixXd rows = Eigen::MatrixXd::NullaryExpr(30, 5, std::ref(draw));
    CrossProducts products(5);
    Eigen::MatrixXd by_row = Eigen::MatrixXd::Zero(padded_length(5), 30);
    by_row.topRows(5) = rows.transpose();
    products.add_all(30, [&](std::size_t row) {
        return WeightedRow{by_row.data() + padded_length(5) * row, 1};
    });
    CrossProducts eliminated = products;
    REQUIRE(select_forwards(products).size() == 4);
    products.sweep(3);

    const Eigen::VectorXd slopes = rows.leftCols(3).householderQr().solve(rows.col(4));
    const double error = (rows.col(4) - rows.leftCols(3) * slopes).squaredNorm();
    for (unsigned i = 0; i < 3; ++i) {
        CHECK_THAT(products(i, 4), WithinRel(slopes[i], 1e-10));
        eliminated.eliminate(i);
    }
    CHECK_THAT(products(4, 4), WithinRel(error, 1e-10));
    CHECK_THAT(eliminated(4, 4), WithinRel(error, 1e-10));
}

TEST_CASE("two planted lines come back exactly, without the idle column") {
    const FittedTree tree = trained_formulas(two_lines(1, 0), {.automatic = GENERATE(false, true)});
    REQUIRE(tree.shape.rule_count() == 2);
    const std::size_t rule_of_a = tree.shape.split(Tree::root).values.front();
    CHECK(numbers_in(tree, rule_of_a) == std::vector{3.0, 2.5});
    CHECK(numbers_in(tree, 1 - rule_of_a) == std::vector{35.5, -4.0});
}

TEST_CASE("a sample of a large node sees both kinds, though they alternate") {
    CHECK(trained_formulas(two_lines(1, 0, 6'000), {.pruning = Pruning::pessimistic}).shape.rule_count() ==
          2);
}

TEST_CASE("a step between two lines is cut at its very place, though the numbers are binned") {
    Draws draw(4);
    const Dataset data = dataset_of(csv_of("x,z,y", 9'000,
                                           [&](std::size_t row) {
                                               const std::size_t x = row * 7919 % 9'000;
                                               const double z = draw();
                                               return fmt::format("{},{},{}", x, z, z + (x < 4'321 ? 0 : 50));
                                           }),
                                    {.task = Task::regression});
    const Features features(data, {.max_rows_to_rank = 0, .max_bins = 40});
    const Tree shape =
        grow_tree(features, Selection(data.cells), {.min_rows = 50, .leaves = Leaves::linear}).tree.shape;
    REQUIRE(shape.rule_count() == 2);
    CHECK(shape.split(Tree::root).threshold == 4'320.5);
}

TEST_CASE("a formula's sums for many rows are those for each by itself") {
    const Dataset data = dataset_of("x,kind,y\n1.5,a,1\n,b,2\n-4,,3\n0.1,b,4\n", {.task = Task::regression});
    const Formula formula{0.3,
                          {{{Term::Kind::power, 0, 1}, 0.7, 9}, {{Term::Kind::indicator, 1, 0, 1}, -2.1}}};
    const std::array<RowId, 4> rows{3, 1, 2, 0};
    const Buffer<double> sums = formula.sums(data.cells, rows);
    for (std::size_t i = 0; i < rows.size(); ++i) CHECK(sums[i] == formula.sum(data.cells, rows.at(i)));
}

TEST_CASE("two planted lines come back through noise") {
    for (unsigned seed = 0; seed < 8; ++seed) {
        CAPTURE(seed);
        const FittedTree tree = trained_formulas(two_lines(seed, 1));
        REQUIRE(tree.shape.rule_count() == 2);
        const std::size_t rule_of_a = tree.shape.split(Tree::root).values.front();
        for (const auto& [rule, slope] : {std::pair{rule_of_a, 2.5}, {1 - rule_of_a, -4.0}}) {
            REQUIRE(numbers_in(tree, rule).size() == 2);
            CHECK_THAT(numbers_in(tree, rule)[1], WithinAbs(slope, 0.06));
        }
    }
}

TEST_CASE("a bend is found where it is, though no mean jumps there") {
    const FittedTree tree = trained_formulas(csv_of("x,y", 200, [](std::size_t row) {
        return fmt::format("{},{}", row, std::abs(static_cast<double>(row) - 70.5));
    }));
    REQUIRE(tree.shape.rule_count() == 2);
    CHECK(tree.shape.split(Tree::root).threshold == 70.5);
    CHECK(numbers_in(tree, 0) == std::vector{70.5, -1.0});
    CHECK(numbers_in(tree, 1) == std::vector{-70.5, 1.0});
}

TEST_CASE("of collinear columns a formula takes the first, and a constant target gives one rule") {
    const FittedTree line = trained_formulas(csv_of("x,twice,same,y", 40, [](std::size_t row) {
        return fmt::format("{},{},7,{}", row, 2 * row + 1, 3 * row + 2);
    }));
    REQUIRE(line.shape.rule_count() == 1);
    CHECK(line.answers.formula(Tree::root) == Formula{2, {{{Term::Kind::power, 0, 1}, 3, 19.5}}, {2, 119}});

    const FittedTree constant =
        trained_formulas(csv_of("x,y", 40, [](std::size_t row) { return fmt::format("{},0.1", row); }));
    REQUIRE(constant.shape.rule_count() == 1);
    CHECK(constant.answers.formula(Tree::root) == Formula{0.1});
}

TEST_CASE("fewer rows than columns give a formula that does no worse than the mean") {
    for (unsigned rows = 1; rows < 12; ++rows) {
        Draws draw(rows);
        std::string header = "y";
        for (int column = 0; column < 50; ++column) header.insert(0, fmt::format("x{},", column));
        const FittedTree tree = trained_formulas(csv_of(header, rows, [&](std::size_t) {
            std::string line = fmt::format("{}", draw());
            for (int column = 0; column < 50; ++column) line += fmt::format(",{}", draw());
            return line;
        }));
        for (NodeId node = 0; node < tree.shape.size(); ++node) {
            const NumberAnswer& answer = tree.answers.number(node);
            CAPTURE(rows, node);
            CHECK(answer.formula.summands.size() < answer.amount.rows);
            CHECK(answer.rmse <= answer.sd);
        }
    }
}

TEST_CASE("each of 25 shops gets its own level, by a term or by a split") {
    Draws draw(1);
    const FittedTree tree = trained_formulas(csv_of("shop,y", 600, [&](std::size_t row) {
        return fmt::format("s{},{}", row % 25, static_cast<double>(row % 25 * 10) + draw());
    }));
    for (const NodeId leaf : tree.shape.leaves()) CHECK(tree.answers.number(leaf).rmse < 1);
}

TEST_CASE("the difference of two close columns is found, and without noise exactly") {
    Draws draw(1);
    const double noise = GENERATE(0, 5);
    const FittedTree tree = trained_formulas(csv_of("start,end,y", 100, [&](std::size_t row) {
        const std::size_t start = 1'700'000'000 + row * 86'400;
        return fmt::format("{},{},{}", start, start + row * row % 900,
                           static_cast<double>(row * row % 900) + noise * draw());
    }));
    REQUIRE(tree.shape.rule_count() == 1);
    CHECK(tree.answers.number(Tree::root).rmse <= noise);
    if (noise == 0) CHECK(numbers_in(tree, 0) == std::vector{0.0, -1.0, 1.0});
}

TEST_CASE("a formula keeps its digits far from zero and close to it") {
    const auto line = [](double origin, double unit) {
        return numbers_in(trained_formulas(csv_of(
                              "x,y", 50,
                              [&](std::size_t row) {
                                  return fmt::format("{},{}", row, origin + unit * static_cast<double>(row));
                              })),
                          0);
    };
    CHECK(line(1700000003, 1) == std::vector{1700000003.0, 1.0});
    CHECK(line(5e-12, 2e-12) == std::vector{5e-12, 2e-12});
    CHECK(line(-1e300, 1e299) == std::vector{-1e300, 1e299});
}

TEST_CASE("frequencies give the formulas of the repeated rows, and the unit of weights changes none") {
    const auto formulas_of = [](const std::string& csv, TableOptions options) {
        options.task = Task::regression;
        const Dataset data = dataset_of(csv, options);
        const FittedTree tree = grow_tree(Features(data), Selection(data.cells),
                                          {.splits = Splits::binary, .min_rows = 8, .leaves = Leaves::linear})
                                    .tree;
        std::vector<Formula> formulas;
        for (NodeId node = 0; node < tree.shape.size(); ++node)
            formulas.push_back(tree.answers.formula(node));
        return std::pair(tree.shape, formulas);
    };
    for (unsigned seed = 0; seed < 20; ++seed) {
        const std::string csv = with_numeric_target(random_csv(seed, {.classes = 9}));
        const Pivot pivot = pivot_of(csv, seed, seed == 0 ? 200 : 4);
        CAPTURE(seed);
        REQUIRE(formulas_of(pivot.counted, {.frequency = "n"}) == formulas_of(pivot.repeated, {}));
        REQUIRE(formulas_of(with_weights(csv, seed, 1), {.weight = "w"}) ==
                formulas_of(with_weights(csv, seed, 3e-7), {.weight = "w"}));
    }
}

TEST_CASE(
    "a few rows of a large table, which are fitted in a copy, get the line that they do by themselves") {
    std::string csv = two_lines(3, 1, 400);
    const Dataset alone = dataset_of(csv, {.task = Task::regression});
    for (int row = 0; row < 4'000; ++row) csv += fmt::format("0,{},a,1\n", row);
    const Dataset among_others = dataset_of(csv, {.task = Task::regression});
    const auto fit = [](const Dataset& data) {
        const Selection rows(data.cells, all_rows(400));
        LineFitter fitter(data.schema, rows);
        const Line line = fitter.fit(rows.rows(), spread_of_target(rows, rows.rows()), nullptr);
        const std::span<const double> residuals = fitter.residuals().first(400);
        return std::tuple(line.formula, rmse_of(line.formula, rows, rows.rows()),
                          std::vector(residuals.begin(), residuals.end()));
    };
    CHECK_FALSE(std::get<Formula>(fit(alone)).summands.empty());
    CHECK(fit(among_others) == fit(alone));
}

TEST_CASE("rows that are summed in several blocks get the line of their frequencies, which fill one") {
    const Dataset few = dataset_of(two_lines(5, 1, 100), {.task = Task::regression});
    Dataset counted = few;
    counted.cells.copies.assign(100, 300);
    Dataset repeated{few.schema};
    Buffer<RowId> each_300_times(30'000);
    for (RowId row = 0; row < each_300_times.size(); ++row) each_300_times[row] = row / 300;
    repeated.cells.append_rows(few.cells, each_300_times);
    const auto fit = [](const Dataset& data) {
        const Selection rows(data.cells);
        return LineFitter(data.schema, rows).fit(rows.rows(), spread_of_target(rows, rows.rows()), nullptr);
    };
    CHECK_FALSE(fit(counted).formula.summands.empty());
    CHECK(fit(repeated).formula == fit(counted).formula);
    CHECK_THAT(fit(repeated).residuals.sd, WithinRel(fit(counted).residuals.sd, 1e-9));
}

TEST_CASE("a step that is too small for a sample to show is found in all the rows") {
    std::string csv = "x,y,n\n";
    for (int x = 0; x < 40; ++x) {
        for (const int noise : {-100, 100})
            csv += fmt::format("{},{},100000\n", x, noise + (x % 30 < 10 ? 0 : 2));
    }
    const Dataset data = dataset_of(csv, {.task = Task::regression, .frequency = "n"});
    const Tree tree =
        grow_tree(Features(data), Selection(data.cells), {.splits = Splits::binary, .leaves = Leaves::linear})
            .tree.shape;
    REQUIRE(tree.rule_count() == 3);
    CHECK(std::abs(tree.split(Tree::root).threshold - 19.5) == 10);
}

}  // namespace id3::test

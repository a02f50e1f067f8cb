// Problems whose exact answers are known by construction.
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <Eigen/LU>
#include <algorithm>
#include <random>

#include "api/learner.hpp"
#include "support/catch.hpp"

namespace id3::test {
namespace {

using Numbers = std::vector<double>;

Dataset dataset_from_rows(const std::vector<Numbers>& columns, const Numbers& target) {
    Dataset data{.schema = {.target = {.name = "y", .kind = ColumnKind::numeric}},
                 .cells = {.target = {.numbers = {target.begin(), target.end()}}, .rows = target.size()}};
    for (const Numbers& column : columns) {
        data.schema.columns.push_back(
            {.name = "x" + std::to_string(data.schema.columns.size()), .kind = ColumnKind::numeric});
        data.cells.columns.push_back({.numbers = {column.begin(), column.end()}});
    }
    return data;
}

Equation fitted(const Dataset& data, std::size_t degree = 1) {
    return equation_learner(data, {degree}, {}, "", {})->fit().linear.value().equation;
}

std::vector<Tuning::Degree> cross_validated(const Dataset& data, std::size_t degree, std::size_t folds) {
    const Feedback silence;
    const Selection rows(data.cells);
    const auto learner = equation_learner(data, {degree}, {}, "", silence);
    learner->cross_validate(learner->fit(), Folds(rows, folds, 1));
    return learner->report().tuning.degrees;
}

void check_estimates(const Equation& model, const Numbers& expected, double tolerance) {
    REQUIRE(model.coefficients.size() == expected.size());
    for (std::size_t i = 0; i < expected.size(); ++i)
        CHECK_THAT(model.coefficients[i].estimate, WithinRel(expected[i], tolerance));
}

// Exact as long as every step is a whole number below 2^53.
double polynomial_at(const Numbers& coefficients, double x) {
    double sum = 0;
    for (std::size_t k = coefficients.size(); k-- > 0;) sum = sum * x + coefficients[k];
    return sum;
}

// Alternating binomial coefficients. On evenly spaced x, no polynomial of lower degree explains any of it.
Numbers unexplainable(std::size_t order, double size) {
    Numbers noise{size};
    for (std::size_t k = 1; k <= order; ++k)
        noise.push_back(-noise.back() * static_cast<double>(order + 1 - k) / static_cast<double>(k));
    return noise;
}

// Rows come in pairs with opposite errors, which therefore leave the best fit where it was.
Dataset paired_rows(const Numbers& coefficients, std::size_t pairs, double shared_size, unsigned seed) {
    std::mt19937 random(seed);
    const auto draw = [&] { return static_cast<double>(random() % 1000); };
    std::vector<Numbers> columns(coefficients.size() - 1);
    Numbers target;
    for (std::size_t pair = 0; pair < pairs; ++pair) {
        const double shared = shared_size * draw();
        double sum = coefficients.front();
        for (std::size_t i = 0; i < columns.size(); ++i) {
            columns[i].insert(columns[i].end(), 2, shared + draw());
            sum += coefficients[i + 1] * columns[i].back();
        }
        const double error = draw();
        target.insert(target.end(), {sum + error, sum - error});
    }
    return dataset_from_rows(columns, target);
}

TEST_CASE("a polynomial is found to 14 digits under any amount of noise, as in Wampler's problems") {
    const Numbers ones(6, 1);
    Numbers target = unexplainable(20, GENERATE(0.0, 1.0, 1e4, 1e8));
    Numbers x;
    for (double& y : target) {
        x.push_back(static_cast<double>(x.size()));
        y += polynomial_at(ones, x.back());
    }
    check_estimates(fitted(dataset_from_rows({x}, target), 5), ones, 1e-14);
}

TEST_CASE("a polynomial of degree 10 away from zero is found to 12 digits, as in Filip's problem") {
    const Numbers coefficients{7, -3, 5, 2, -8, 1, 4, -6, 9, -2, 1};
    Numbers target = unexplainable(19, 3);
    Numbers x;
    for (double& y : target) {
        x.push_back(10 + static_cast<double>(x.size()));
        y += polynomial_at(coefficients, x.back());
    }
    check_estimates(fitted(dataset_from_rows({x}, target), 10), coefficients, 1e-12);
}

TEST_CASE("nearly collinear columns are kept, and found to 12 digits, as in Longley's problem") {
    const Numbers coefficients{-3000, 15, -4, 2, -1, 7};
    const std::size_t pairs = GENERATE(8U, 50'000U);
    check_estimates(fitted(paired_rows(coefficients, pairs, 1000, GENERATE(1U, 2U))), coefficients, 1e-12);
}

TEST_CASE("a large table gives the known coefficients, in the same bits on any number of threads") {
    const Numbers coefficients{5000, 3, -2, 8, 1, -9};
    const Dataset data = paired_rows(coefficients, GENERATE(20'001U, 50'001U), 0, 7);
    const auto on_threads = [&](int threads) {
        const tbb::global_control limit(tbb::global_control::max_allowed_parallelism,
                                        static_cast<std::size_t>(threads));
        return tbb::task_arena(threads).execute([&] { return fitted(data); });
    };
    const Equation alone = on_threads(1);
    const Equation together = on_threads(5);
    check_estimates(alone, coefficients, 1e-12);
    CHECK(alone.scaled_coefficients == together.scaled_coefficients);
    CHECK(alone.rmse == together.rmse);
}

TEST_CASE("the standard errors of a line are the textbook's") {
    // The residuals are -1, 2 and -1, so s² = 6, and Sxx = 2 about a mean of 2.
    const Equation model = fitted(dataset_from_rows({{1, 2, 3}}, {2, 6, 4}));
    check_estimates(model, {2, 1}, 0);
    CHECK_THAT(model.coefficients[0].std_error.value_or(0),
               WithinRel(std::sqrt(6 * (1.0 / 3 + 4.0 / 2)), 1e-14));
    CHECK_THAT(model.coefficients[1].std_error.value_or(0), WithinRel(std::sqrt(6.0 / 2), 1e-14));
    CHECK_THAT(model.r2, WithinRel(0.25, 1e-14));
    CHECK_THAT(model.rmse, WithinRel(std::sqrt(2.0), 1e-14));
}

TEST_CASE("the standard errors of a polynomial are those of its powers given as columns") {
    const Numbers x{3, 4, 6, 7, 9, 12};
    const Numbers y{5, 1, 4, 9, 2, 8};
    const Equation raised = fitted(dataset_from_rows({x}, y), 2);
    const Equation given = fitted(dataset_from_rows({x, {9, 16, 36, 49, 81, 144}}, y));
    for (std::size_t i = 0; i < 3; ++i) {
        CHECK_THAT(raised.coefficients[i].std_error.value_or(0),
                   WithinRel(given.coefficients[i].std_error.value_or(-1), 1e-12));
    }
}

TEST_CASE("a coefficient that is exactly zero comes out as zero") {
    const Equation model = fitted(dataset_from_rows({{1, 2, 4, 7, 9, 10}}, {3, 12, 48, 147, 243, 300}), 3);
    check_estimates(model, {0, 0, 3, 0}, 0);
    CHECK(model.rmse == 0);
}

TEST_CASE("numbers whose squares would overflow or vanish are fitted") {
    const double unit = GENERATE(1e-200, 1e200);
    const Dataset data = dataset_from_rows({{unit, 2 * unit, 3 * unit}}, {2 * unit, 6 * unit, 4 * unit});
    const Equation model = fitted(data);
    check_estimates(model, {2 * unit, 1}, 1e-14);
    CHECK_THAT(model.rmse, WithinRel(std::sqrt(2.0) * unit, 1e-14));
    CHECK_THROWS_WITH(fitted(dataset_from_rows({{unit, 2 * unit, 3 * unit}}, {2, 6, 4}), 2),
                      has("too large or too small"));
}

TEST_CASE("a dependent column is dropped although rounding hides the dependence") {
    std::mt19937 random(GENERATE(1U, 2U, 3U));
    const double offset = GENERATE(0.0, 1e8);
    std::vector<Numbers> columns(4);
    Numbers target;
    for (int row = 0; row < 40; ++row) {
        const auto draw = [&] { return static_cast<double>(random() % 1000) / 10; };
        const double first = draw();
        columns[0].push_back(first + offset);
        columns[1].push_back(draw());
        columns[2].push_back(first / 3 - 0.7 * columns[1].back());
        columns[3].push_back(draw());
        target.push_back(draw());
    }
    const Equation model = fitted(dataset_from_rows(columns, target));
    CHECK(model.design.used_columns() == std::vector<ColumnId>{0, 1, 3});
    columns.erase(columns.begin() + 2);
    CHECK_THAT(model.rmse, WithinRel(fitted(dataset_from_rows(columns, target)).rmse, 1e-12));
}

TEST_CASE("cross-validation learns everything, the mean for missing numbers too, from the other rows") {
    const Dataset data = dataset_from_rows({{1, 2, missing_number, 5, 9, 30}}, {2, 6, 4, 9, 1, 8});
    const auto trials = cross_validated(data, 2, 6);
    REQUIRE(trials.size() == 2);
    for (const Tuning::Degree& trial : trials) {
        double squares = 0;
        for (RowId left_out = 0; left_out < 6; ++left_out) {
            Buffer<RowId> rows = all_rows(6);
            std::erase(rows, left_out);
            Dataset others{.schema = data.schema};
            others.cells.append_rows(data.cells, rows);
            const double estimate = Predictor(fitted(others, trial.degree)).estimate(data.cells, left_out);
            squares += std::pow(estimate - data.cells.target.numbers[left_out], 2);
        }
        CHECK_THAT(trial.cv_rmse.value(), WithinRel(std::sqrt(squares / 6), 1e-10));
        CHECK_THAT(trial.training_rmse, WithinRel(fitted(data, trial.degree).rmse, 1e-12));
    }
}

// Two numbers, a category of 40 values, and a third number; and the same with the category as columns of 0
// and 1. `of_shop` says which of the numbers, if any, follows from the category.
std::array<Dataset, 2> tables_of_shops(unsigned seed, std::optional<std::size_t> of_shop) {
    constexpr Code shops = 40;
    std::mt19937 random(seed);
    std::vector<Numbers> numbers(3);
    std::vector<Numbers> indicators(shops - 1);
    Numbers target;
    Codes codes;
    for (Code row = 0; row < 400; ++row) {
        // The first is the commonest, and the last has one row, which some fold lacks.
        const Code shop = row == 0 ? shops - 1 : row % 3 == 0 ? 0 : row / 3 % (shops - 1);
        codes.push_back(row % 99 == 3 ? missing_code : shop);
        for (std::size_t i = 0; i < 3; ++i)
            numbers[i].push_back(of_shop == i ? shop % 7 : static_cast<double>(random() % 100));
        for (Code value = 1; value < shops; ++value) indicators[value - 1].push_back(shop == value ? 1 : 0);
        target.push_back(numbers[0].back() - 2 * numbers[2].back() + shop * shop +
                         static_cast<double>(random() % 50));
    }
    Dataset grouped = dataset_from_rows(numbers, target);
    ColumnInfo info{.name = "shop"};
    for (Code shop = 0; shop < shops; ++shop) info.values.push_back(fmt::format("s{:02}", shop));
    grouped.schema.columns.insert(grouped.schema.columns.begin() + 2, info);
    grouped.cells.columns.insert(grouped.cells.columns.begin() + 2, {.codes = codes});
    numbers.insert(numbers.begin() + 2, indicators.begin(), indicators.end());
    std::array tables{grouped, dataset_from_rows(numbers, target)};
    for (Dataset& table : tables) {
        for (std::size_t row = 0; seed % 2 == 1 && row < target.size(); ++row)
            table.cells.weights.push_back(row % 3 == 0 ? 4.5 : 1);
    }
    return tables;
}

TEST_CASE("a wide category is fitted as its columns of 0 and 1 are, and the same terms are dropped") {
    const auto of_shop =
        GENERATE(std::optional<std::size_t>(), std::optional<std::size_t>(1), std::optional<std::size_t>(2));
    const std::size_t degree = GENERATE(1, 2);
    const auto [grouped, spelt_out] = tables_of_shops(GENERATE(0U, 1U), of_shop);
    const Equation expected = fitted(spelt_out, degree);
    const Equation found = fitted(grouped, degree);
    REQUIRE(found.coefficients.size() == expected.coefficients.size());
    for (std::size_t i = 0; i < found.coefficients.size(); ++i) {
        CHECK_THAT(found.coefficients[i].estimate, WithinRel(expected.coefficients[i].estimate, 1e-9));
        CHECK_THAT(found.coefficients[i].std_error.value(),
                   WithinRel(expected.coefficients[i].std_error.value(), 1e-9));
    }
    const auto validated = [](const Dataset& data) {
        return cross_validated(data, 1, 3).front().cv_rmse.value();
    };
    CHECK_THAT(validated(grouped), WithinRel(validated(spelt_out), 1e-9));
}

// The formula as it is written, on the plain columns and their powers.
Numbers plain_sandwich_errors(const Cells& cells, const std::vector<Term>& terms) {
    using Matrix = Eigen::Matrix<long double, Eigen::Dynamic, Eigen::Dynamic>;
    const auto n = static_cast<Eigen::Index>(cells.rows);
    const auto k = std::ssize(terms);
    Matrix x(n, k);
    Matrix wx(n, k);
    Matrix y(n, 1);
    for (Eigen::Index row = 0; row < n; ++row) {
        y(row, 0) = cells.target.numbers[row];
        for (Eigen::Index i = 0; i < k; ++i)
            x(row, i) = std::pow(cells.columns[terms[i].column].numbers[row], terms[i].power);
        wx.row(row) = x.row(row) * cells.weights[row];
    }
    const Matrix bread = Matrix(x.transpose() * wx).inverse();
    const Matrix residuals = y - x * (bread * (wx.transpose() * y));
    for (Eigen::Index row = 0; row < n; ++row) wx.row(row) *= residuals(row, 0);
    const Matrix covariance = bread * (wx.transpose() * wx) * bread;
    Numbers errors;
    for (Eigen::Index i = 0; i < k; ++i)
        errors.push_back(static_cast<double>(std::sqrt(covariance(i, i) * n / (n - k))));
    return errors;
}

Numbers errors_of(const Equation& equation) {
    Numbers errors;
    for (const Coefficient& coefficient : equation.coefficients)
        errors.push_back(coefficient.std_error.value());
    return errors;
}

TEST_CASE("weights give the errors of the sandwich formula, for powers and for a wide category") {
    const std::size_t degree = GENERATE(1, 3);
    const auto [grouped, spelt_out] =
        tables_of_shops(1, GENERATE(std::optional<std::size_t>(), std::optional<std::size_t>(1)));
    const Numbers expected = plain_sandwich_errors(spelt_out.cells, fitted(spelt_out, degree).design.terms);
    const Numbers found = errors_of(fitted(grouped, degree));
    REQUIRE(found.size() == expected.size());
    for (std::size_t i = 0; i < found.size(); ++i) CHECK_THAT(found[i], WithinRel(expected[i], 1e-7));
}

TEST_CASE("sandwich errors have the same bits on any number of threads, and in any unit of weight") {
    Dataset data = paired_rows({3, -2, 5}, 20'000, 1, 1);
    for (std::size_t row = 0; row < data.cells.rows; ++row)
        data.cells.weights.push_back(1.0 + static_cast<double>(row % 7));
    const auto errors_on = [&](int threads) {
        const tbb::global_control allowed(tbb::global_control::max_allowed_parallelism, threads);
        return tbb::task_arena(threads).execute([&] { return errors_of(fitted(data, 2)); });
    };
    const Numbers expected = errors_on(1);
    CHECK(errors_on(3) == expected);
    for (double& weight : data.cells.weights) weight *= 0x1p600;
    CHECK(errors_on(2) == expected);
}

}  // namespace
}  // namespace id3::test

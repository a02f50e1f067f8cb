#include "evaluate/folds.hpp"

#include "support/catch.hpp"
#include "support/scratch.hpp"
#include "support/tables.hpp"

namespace id3::test {

TEST_CASE("folds share out every copy of every row once, and each class evenly") {
    const Pivot pivot = pivot_of(random_csv(1, {.rows = 103}), 1, GENERATE(1, 4, 300));
    const Dataset data =
        GENERATE(true, false) ? dataset_of(pivot.counted, {.frequency = "n"}) : dataset_of(pivot.repeated);
    const Selection all(data.cells);
    const Folds folds(all, 7, 1);
    std::vector<RowCount> tested(data.cells.rows);
    std::vector<std::size_t> of_first_class;
    for (std::size_t index = 0; index < folds.size(); ++index) {
        const Fold fold = folds[index];
        for (const RowId row : fold.test.rows()) tested[row] += fold.test.copies_of(row);
        CHECK(fold.train.size() + fold.test.size() == all.size());
        CHECK(std::ranges::equal(all.without(fold.train).rows(), fold.test.rows()));
        of_first_class.push_back(rows_by_class(fold.test).front());
    }
    CHECK(std::ranges::equal(tested, all.rows(), {}, {}, [&](RowId row) { return all.copies_of(row); }));
    CHECK(std::ranges::max(of_first_class) - std::ranges::min(of_first_class) <= 1);
    const Fold other = Folds(all, 7, 2)[0];
    const Fold own = folds[0];
    CHECK((other.test.copied().copies != own.test.copied().copies ||
           !std::ranges::equal(other.test.rows(), own.test.rows())));
}

TEST_CASE("a row's copies are drawn with the mean and the spread of single rows") {
    const double copies = GENERATE(10, 400, 1e8);
    const Dataset data =
        dataset_of(fmt::format("x,y,n\na,k,{:.0f}\nb,k,{:.0f}\n", copies, 3 * copies), {.frequency = "n"});
    const Selection all(data.cells);
    constexpr int trials = 2'000;
    const double mean = copies / 2;
    const double variance = 2 * copies * 0.25 * 0.75 * 2 * copies / (4 * copies - 1);
    double sum = 0;
    double squares = 0;
    for (int seed = 0; seed < trials; ++seed) {
        const double miss = draw_rows(all, {all.size() / 2}, seed).test.copies_of(0) - mean;
        sum += miss;
        squares += miss * miss;
    }
    CHECK_THAT(sum / trials, WithinAbs(0, 0.1 * std::sqrt(variance)));
    CHECK_THAT(squares / trials / variance, WithinAbs(1, 0.1));
}

TEST_CASE("a hold-out takes its share of each class, but never a class's last row") {
    const Dataset whole = dataset_of(table("x,y,n / p,a,1 / q,b,30 / r,b,50 / s,c,19"), {.frequency = "n"});
    const auto [data, held_out] = hold_out(whole, 0.6, 1);
    CHECK(rows_by_class(Selection(held_out)) == std::vector<std::size_t>{0, 49, 11});
    CHECK(rows_by_class(Selection(data.cells)) == std::vector<std::size_t>{1, 31, 8});
}

TEST_CASE("a category that only held-out rows have is new to the model") {
    const Dataset whole = dataset_of(table("x,y / p,a / q,a / r,a / s,a"));
    const auto [data, held_out] = hold_out(whole, 0.5, 1);
    CHECK(data.schema.columns[0].values.size() == 2);
    CHECK((data.cells.columns[0].codes[0] == 0 && data.cells.columns[0].codes[1] == 1));
    CHECK((held_out.columns[0].codes[0] == 2 && held_out.columns[0].codes[1] == 2));
}

}  // namespace id3::test

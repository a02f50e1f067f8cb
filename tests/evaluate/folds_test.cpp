#include "evaluate/folds.hpp"

#include <random>

#include "api/splits.hpp"
#include "evaluate/sampling.hpp"
#include "support/catch.hpp"
#include "support/scratch.hpp"
#include "support/tables.hpp"
#include "table/groups.hpp"

namespace id3::test {
namespace {

// Each of `people` has a few rows in some of `months`, and a tenth of the rows name nobody.
Dataset panel_of(unsigned seed, unsigned people, unsigned months, TableOptions options) {
    std::mt19937 random(seed);
    std::string csv = "who,month,x,y,n\n";
    for (unsigned row = 0; row < 6 * people; ++row) {
        const std::string who = row >= people && random() % 10 == 0 ? "" : fmt::format("p{}", row % people);
        const unsigned month = row < months ? row : random() % months;
        csv += fmt::format("{},{},{},k{},{}\n", who, month, row, random() % 5 / 2, 1 + random() % 3);
    }
    if (seed % 2 == 0) options.frequency = "n";
    options.target = "y";
    options.find_groups = options.group.has_value();
    return dataset_of(csv, options);
}

bool share_a_group(const Fold& fold) {
    const std::vector<GroupKey> in_training = groups_in(fold.train);
    return std::ranges::any_of(groups_in(fold.test),
                               [&](GroupKey key) { return std::ranges::binary_search(in_training, key); });
}

Extent times_of(const Selection& rows) {
    Extent times;
    for (const RowId row : rows.rows()) times.include(rows.cells().times[row]);
    return times;
}

}  // namespace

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
        const double miss = draw_rows(all, {all.size() / 2}, seed).copies_of(0) - mean;
        sum += miss;
        squares += miss * miss;
    }
    CHECK_THAT(sum / trials, WithinAbs(0, 0.1 * std::sqrt(variance)));
    CHECK_THAT(squares / trials / variance, WithinAbs(1, 0.1));
}

TEST_CASE("a hold-out takes its share of each class, but never a class's last row") {
    const Dataset whole = dataset_of(table("x,y,n / p,a,1 / q,b,30 / r,b,50 / s,c,19"), {.frequency = "n"});
    const auto [data, held_out, split] = hold_out(whole, 0.6, 1);
    CHECK(rows_by_class(Selection(held_out)) == std::vector<std::size_t>{0, 49, 11});
    CHECK(rows_by_class(Selection(data.cells)) == std::vector<std::size_t>{1, 31, 8});
}

TEST_CASE("a category that only held-out rows have is new to the model") {
    const Dataset whole = dataset_of(table("x,y / p,a / q,a / r,a / s,a"));
    const auto [data, held_out, split] = hold_out(whole, 0.5, 1);
    CHECK(data.schema.columns[0].values.size() == 2);
    CHECK((data.cells.columns[0].codes[0] == 0 && data.cells.columns[0].codes[1] == 1));
    CHECK((held_out.columns[0].codes[0] == 2 && held_out.columns[0].codes[1] == 2));
}

TEST_CASE("every copy of every row is tested once, and no group is on both sides") {
    const unsigned seed = GENERATE(range(0U, seeds(12)));
    const Dataset data = panel_of(seed, 5 + 9 * seed, 6, {.group = "who"});
    const Selection all(data.cells);
    const Folds folds(all, 5, seed);
    REQUIRE(folds.size() == 5);
    std::vector<RowCount> tested(data.cells.rows);
    for (std::size_t index = 0; index < folds.size(); ++index) {
        const Fold fold = folds[index];
        CHECK_FALSE(share_a_group(fold));
        CHECK(fold.test.size() > 0);
        CHECK(fold.train.size() + fold.test.size() == all.size());
        for (const RowId row : fold.test.rows()) tested[row] += fold.test.copies_of(row);
    }
    CHECK(std::ranges::equal(tested, all.rows(), {}, {}, [&](RowId row) { return all.copies_of(row); }));

    const Fold holdout = split_off(all, 0.4, seed);
    CHECK_FALSE(share_a_group(holdout));
    CHECK_THAT(static_cast<double>(groups_in(holdout.test).size()), WithinAbs(0.4 * (5 + 9 * seed), 1));
}

TEST_CASE("a hold-out of groups has close to its share of the rows, and leaves a placeholder in training") {
    std::string csv = "who,x,y\n";
    for (int person = 1; person <= 80; ++person) {
        for (int row = 0; row < (person == 80 ? 2000 : person); ++row)
            csv += fmt::format("p{},{},k\n", person, row);
    }
    const Dataset data = dataset_of(csv, {.group = "who"});
    const Selection all(data.cells);
    CHECK_THAT(static_cast<double>(split_off(all, 0.25, GENERATE(range(0U, seeds(12)))).test.size()),
               WithinAbs(800, 45));
}

TEST_CASE("with times, each fold tests the next period and trains on all before it") {
    const unsigned seed = GENERATE(range(0U, seeds(12)));
    const unsigned months = 5 + 3 * seed;
    const Dataset data = panel_of(seed, 40, months, {.time = "month"});
    const Selection all(data.cells);
    const Folds folds(all, 4, seed);
    REQUIRE(folds.size() == 4);
    std::size_t before = folds[0].train.size();
    for (std::size_t index = 0; index < folds.size(); ++index) {
        const Fold fold = folds[index];
        CHECK(times_of(fold.train).most + 1 == times_of(fold.test).least);
        CHECK(fold.train.size() == before);
        before += fold.test.size();
    }
    CHECK(before == all.size());

    const Fold holdout = split_off(all, 0.25, seed);
    CHECK(times_of(holdout.train).most < times_of(holdout.test).least);
    CHECK(holdout.train.size() + holdout.test.size() == all.size());
    CHECK_THAT(share_of(holdout.test.amount(), all.amount()), WithinAbs(0.25, 0.7 / months));
}

TEST_CASE("with groups and times, a test is both later and of other groups") {
    const unsigned seed = GENERATE(range(0U, seeds(12)));
    const Dataset data = panel_of(seed, 5 + 9 * seed, 12, {.group = "who", .time = "month"});
    const Selection all(data.cells);
    const Folds folds(all, 3, seed);
    REQUIRE(folds.size() == 3);
    for (const Fold& fold : {folds[0], folds[1], folds[2], split_off(all, 0.25, seed)}) {
        REQUIRE((fold.train.size() > 0 && fold.test.size() > 0));
        CHECK(times_of(fold.train).most < times_of(fold.test).least);
        CHECK_FALSE(share_a_group(fold));
    }
}

TEST_CASE("rows of one time or of one group can still be tuned on") {
    const Dataset data = panel_of(1, 2, 2, {.group = "who", .time = "month"});
    const Selection all(data.cells);
    for (const Selection& rows :
         {all.where([&](RowId row) { return data.cells.groups[row] == data.cells.groups[0]; }),
          all.where([&](RowId row) { return data.cells.times[row] == 0; })}) {
        const Folds folds(rows, 3, 1);
        REQUIRE(folds.size() > 0);
        for (std::size_t index = 0; index < folds.size(); ++index)
            CHECK((folds[index].train.size() > 0 && folds[index].test.size() > 0));
    }
}

}  // namespace id3::test

#include "evaluate/ranking.hpp"

#include <random>

#include "support/catch.hpp"

namespace id3::test {
namespace {

struct Scored {
    double probability;
    double weight;
    bool is_positive;
};

double auc_by_pairs(const std::vector<Scored>& rows) {
    double in_order = 0;
    double pairs = 0;
    for (const Scored& row : rows) {
        for (const Scored& other : rows) {
            const double pair = row.is_positive && !other.is_positive ? row.weight * other.weight : 0;
            pairs += pair;
            if (row.probability >= other.probability)
                in_order += row.probability == other.probability ? pair / 2 : pair;
        }
    }
    return in_order / pairs;
}

double brier_by_rows(const std::vector<Scored>& rows) {
    double squares = 0;
    double weight = 0;
    for (const Scored& row : rows) {
        squares += row.weight * std::pow(row.probability - (row.is_positive ? 1 : 0), 2);
        weight += row.weight;
    }
    return squares / weight;
}

}  // namespace

TEST_CASE("AUC equals a count of pairs, and the Brier score a mean over rows") {
    for (unsigned seed = 0; seed < 50; ++seed) {
        std::mt19937 random(seed);
        std::vector<RiskGroup> groups(1 + seed % 9);
        for (RiskGroup& group : groups) group.probability = static_cast<double>(random() % 5) / 4;
        std::vector<Scored> rows;
        for (int row = 0; row < 40; ++row) {
            RiskGroup& group = groups[random() % groups.size()];
            const Amount amount{1, seed % 2 == 0 ? 1 : 0.1 * static_cast<double>(1 + random() % 30)};
            rows.push_back({group.probability, amount.weight, row % 3 == 0});
            group.all += amount;
            if (rows.back().is_positive) group.positives += amount;
        }

        const Ranking ranking(groups);
        CAPTURE(seed);
        CHECK_THAT(ranking.pairs().auc().value(), WithinAbs(auc_by_pairs(rows), 1e-12));
        CHECK_THAT(ranking.brier(), WithinAbs(brier_by_rows(rows), 1e-12));
    }
}

TEST_CASE("without rows of both kinds there is no AUC") {
    CHECK_FALSE(Ranking({RiskGroup{.probability = 0.5, .all = {3, 3}}}).pairs().auc());
    CHECK_FALSE(Ranking({RiskGroup{.probability = 0.5, .all = {3, 3}, .positives = {3, 3}}}).pairs().auc());
}

TEST_CASE("gains by tenths gather small groups, and keep rows of one probability together") {
    std::vector<RiskGroup> groups;
    for (int i = 100; i > 0; --i)
        groups.push_back({.probability = i > 50 ? i / 100.0 : 0.25,
                          .all = {1, 1},
                          .positives = i > 80 ? Amount{1, 1} : Amount{}});
    std::vector<std::pair<double, double>> steps;
    for (const CumulativeGain& gain : Ranking(groups).deciles())
        steps.emplace_back(gain.rows, gain.positives.value());
    CHECK(steps ==
          std::vector<std::pair<double, double>>{{0.1, 0.5}, {0.2, 1}, {0.3, 1}, {0.4, 1}, {0.5, 1}, {1, 1}});
}

}  // namespace id3::test

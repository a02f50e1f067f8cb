#include "model/class_counts.hpp"

#include <random>

#include "support/catch.hpp"

namespace id3::test {

TEST_CASE("the cheapest answer is that of a plain sum over every class") {
    for (unsigned seed = 0; seed < 500; ++seed) {
        std::mt19937 random(seed);
        const auto below = [&](unsigned limit) { return static_cast<unsigned>(random() % limit); };
        const unsigned classes = 2 + below(4);
        std::vector<double> by_class(classes);
        for (double& cost : by_class) cost = 1 + below(4);
        Costs::Pairs pairs;
        for (unsigned left = below(8); left > 0; --left) pairs[{below(classes), below(classes)}] = below(9);
        const Costs costs(by_class, pairs);
        std::vector<ClassCount> counts;
        for (unsigned left = 1 + below(3); left > 0; --left) counts.push_back({below(classes), 1 + below(9)});
        counts = merged(counts);

        std::vector<double> expected(classes);
        for (ClassId answer = 0; answer < classes; ++answer) {
            for (const ClassCount& count : counts)
                expected[answer] += count.weight * costs.of(count.label, answer);
        }
        CAPTURE(seed);
        REQUIRE(expected[costs.cheapest(counts, below(classes))] == std::ranges::min(expected));
    }
}

TEST_CASE("costs are equal however that is written") {
    CHECK(Costs({3, 3, 3}).are_equal());
    CHECK(Costs({1, 1}, {{{0, 1}, 7}, {{1, 0}, 7}, {{1, 1}, 0}}).are_equal());
    CHECK(Costs::balanced(std::vector<ClassCount>{{0, 3, 0.1 + 0.2}, {1, 1, 0.3}}, 2).are_equal());
    CHECK_FALSE(Costs({1, 1}, {{{0, 1}, 7}}).are_equal());
    CHECK_FALSE(Costs({1, 1}, {{{0, 0}, 1}}).are_equal());
}

TEST_CASE("balanced costs make each class cost the same in all") {
    CHECK(Costs::balanced(std::vector<ClassCount>{{0, 80}, {1, 20}}, 2).by_class() ==
          std::vector{0.625, 2.5});
}

}  // namespace id3::test

// All the trees that a search has tried, as one graph. A site is some rows, with each split that was tried
// there; a fork is one such split, with a site for each branch. Each knows the best tree of every size that
// can be put together below it, so rules go to whichever branch makes most of them.
#pragma once

#include <array>
#include <list>
#include <memory>

#include "learn/prune/node_errors.hpp"
#include "learn/search/plan.hpp"
#include "learn/search/scout.hpp"

namespace id3 {

// One for each number of rules, from 1.
template <typename How>
class BestBySize {
public:
    struct Best {
        double loss = HUGE_VAL;
        How how{};
    };

    void clear() { bests_.clear(); }
    [[nodiscard]] std::size_t most_rules() const { return bests_.size(); }
    [[nodiscard]] const Best& operator[](std::size_t rules) const { return bests_[rules - 1]; }

    void offer(std::size_t rules, double loss, How how) {
        if (bests_.size() < rules) bests_.resize(rules);
        if (std::isinf(bests_[rules - 1].loss) || is_fewer(loss, bests_[rules - 1].loss))
            bests_[rules - 1] = {loss, how};
    }

    // Of equals, the smallest.
    [[nodiscard]] std::size_t best_size(std::size_t budget) const {
        std::size_t best = std::min(budget, most_rules());
        for (std::size_t rules = best; rules-- > 1;) {
            const double loss = (*this)[rules].loss;
            if (!std::isinf(loss) && !is_fewer((*this)[best].loss, loss)) best = rules;
        }
        return best;
    }

private:
    std::vector<Best> bests_;
};

struct Site;

struct Fork {
    Split split;
    std::array<std::unique_ptr<Site>, 2> branches{};
    BestBySize<std::size_t> best{};  // by how many of the rules are in the first branch

    // After a change below, for trees of up to `budget` rules.
    void recount(std::size_t budget);
    [[nodiscard]] Plan plan(std::size_t rules) const;
};

struct Site {
    Buffer<RowId> rows;
    std::size_t depth = 0;
    double loss_as_leaf = 0;
    std::optional<std::vector<Offer>> offers{};  // the greedy one, once it has been asked for
    std::size_t widened_for = 0;                 // the most rules for which other splits have been tried
    std::list<Fork> forks{};
    BestBySize<const Fork*> best{};  // by its first split; null for a leaf

    // As for a Fork, and for its own forks too.
    void recount(std::size_t budget);
    [[nodiscard]] Plan plan(std::size_t rules) const;
};

}  // namespace id3

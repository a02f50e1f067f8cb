#include "learn/search/site.hpp"

namespace id3 {

void Fork::recount(std::size_t budget) {
    const auto& first = branches[0]->best;
    const auto& second = branches[1]->best;
    best.clear();
    for (std::size_t own = 1; own <= first.most_rules(); ++own) {
        for (std::size_t other = 1; other <= second.most_rules() && own + other <= budget; ++other)
            best.offer(own + other, first[own].loss + second[other].loss, own);
    }
}

Plan Fork::plan(std::size_t rules) const {
    const std::size_t in_first = best[rules].how;
    return {split, {branches[0]->plan(in_first), branches[1]->plan(rules - in_first)}};
}

void Site::recount(std::size_t budget) {
    best.clear();
    best.offer(1, loss_as_leaf, nullptr);
    for (const Fork& fork : forks) {
        for (std::size_t rules = 2; rules <= std::min(fork.best.most_rules(), budget); ++rules)
            best.offer(rules, fork.best[rules].loss, &fork);
    }
}

Plan Site::plan(std::size_t rules) const {
    return rules == 1 ? Plan{} : best[rules].how->plan(rules);
}

}  // namespace id3

#include "learn/prune/size_choice.hpp"

namespace id3 {

TuningPlan tuning_plan(std::size_t rows, const Loss& loss) {
    return {std::min<std::size_t>({rows, loss.most_folds(), rows > 8'000 ? 3U : 10U}),
            rows > 2'000 ? 1U : 3U};
}

bool is_better_size(const SubtreeScore& score, const SubtreeScore& than, double charge) {
    const auto loss = [charge](const SubtreeScore& of) { return of.errors + charge * std::log2(of.rules); };
    return is_fewer(loss(score), loss(than)) ||
           (!is_fewer(loss(than), loss(score)) && score.rules < than.rules);
}

std::size_t best_strength(const SizeCurve& curve, double charge) {
    std::size_t best = 0;
    for (std::size_t strength = 1; strength < curve.size(); ++strength) {
        if (is_better_size(curve[strength], curve[best], charge)) best = strength;
    }
    return best;
}

void SizeTable::add(const SizeTrial& trial) {
    const auto size_of = [](const SizeTrial& each) { return std::pair(each.conditions, each.rules); };
    const auto place = std::ranges::lower_bound(sizes, size_of(trial), {}, size_of);
    if (place == sizes.end() || size_of(*place) != size_of(trial)) {
        sizes.insert(place, trial);
    } else if (trial.chosen) {
        *place = trial;
    }
}

}  // namespace id3

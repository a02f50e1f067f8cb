#include "model/total_bands.hpp"

#include "table/rounding.hpp"

namespace id3 {

std::vector<double> cuts_near_deciles(const std::map<double, double>& weights) {
    constexpr double leeway = 0.025;
    double all = 0;
    std::map<double, double> by_running_weight;
    for (const auto& [total, weight] : weights) by_running_weight.emplace(all += weight, total);
    const auto quantile = [&](double share) { return by_running_weight.lower_bound(share * all)->second; };
    std::vector<double> cuts;
    for (int tenths = 1; tenths < 10; ++tenths) {
        const double low = quantile(tenths / 10.0 - leeway);
        const double high = quantile(tenths / 10.0 + leeway);
        if (!cuts.empty() && low <= cuts.back()) continue;
        if (high < weights.rbegin()->first || low < high)
            cuts.push_back(low < high ? threshold_between(low, high, Rounding::roundest) : low);
    }
    return cuts;
}

std::vector<Band> bands_of(const RuleSet& model) {
    const Scorecard& card = model.shape.card();
    std::map<double, double> weights;
    for (const AnswerId answer : model.shape.leaves()) {
        if (model.answers.rows(answer) > 0) weights[card.top_of(answer)] = model.answers.coverage(answer);
    }
    std::vector<Band> bands{{.first = 1}};
    for (const double cut : model.has_classes() ? cuts_near_deciles(weights) : card.cuts()) {
        bands.back().last = card.band_of(cut);
        bands.back().most = card.amount_of(cut);
        bands.push_back({.first = card.band_of(cut) + 1, .above = card.amount_of(cut)});
    }
    bands.back().last = card.size() - 1;
    return bands;
}

}  // namespace id3

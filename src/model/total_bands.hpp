// About ten bands of a scorecard's total, by which reports sum up its rows.
#pragma once

#include "model/rule_set.hpp"

namespace id3 {

// Round totals near the deciles, from the weight of each total. Every band between them holds some.
std::vector<double> cuts_near_deciles(const std::map<double, double>& weights);

// Neighbouring answers of a scorecard, and the amounts that their totals lie between.
struct Band {
    AnswerId first = 0;
    AnswerId last = 0;
    std::optional<double> above{};
    std::optional<double> most{};
};

// Ascending. Each has about a tenth of the training rows, as far as equal totals allow.
std::vector<Band> bands_of(const RuleSet& model);

}  // namespace id3

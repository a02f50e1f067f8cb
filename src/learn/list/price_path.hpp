// A list for each price of a condition, from high to low, with what cross-validation makes of it.
#pragma once

#include "learn/list/rule_search.hpp"
#include "learn/prune/size_choice.hpp"
#include "learn/search/excerpt.hpp"
#include "learn/search/training_context.hpp"

namespace id3 {

struct PricedList {
    double price = 0;
    RuleList list{};
    double training_errors = 0;
    SubtreeScore validated{};  // of all the folds together, with conditions in place of rules
};

struct PricePath {
    std::vector<PricedList> lists{};
    std::size_t folds = 0;  // none if the rows are too few, and the last list is then the best
    std::size_t best = 0;
};

// `blends` is how many times over each row is searched, as in `blended`. The path ends once it is well past
// its best.
PricePath price_path(const TrainingContext& context, const Excerpt& excerpt, ListLimits limits,
                     std::size_t blends, const Feedback& feedback);

// What a list must save to be worth twice the conditions, if the best loses `least` on so many rows.
double worth_of_doubling_a_list(const Loss& loss, double least, std::size_t rows);

}  // namespace id3

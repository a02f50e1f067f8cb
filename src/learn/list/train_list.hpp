// The whole procedure for a rule list: cross-validation sets the price of a condition, and so the length.
#pragma once

#include "learn/list/list_steps.hpp"
#include "learn/prune/size_choice.hpp"
#include "learn/search/training_context.hpp"
#include "model/answer/class_list.hpp"

namespace id3 {

struct ListTraining {
    ClassList list{};
    double price = 0;               // of a unit of length, in the unit of the Loss
    std::size_t searched_rows = 0;  // fewer than all, if the table was sampled
    SizeTable sizes{};
    std::optional<std::vector<RuleStep>> worked{};  // if steps were asked for
};

ListTraining train_list(const TrainingContext& context, const TrainOptions& options, const Selection& rows,
                        Steps steps = Steps::skip, const Feedback& feedback = {});

}  // namespace id3

// The whole procedure for a rule list. Cross-validation chooses the penalty on its length.
#pragma once

#include "learn/list/list_search.hpp"
#include "learn/search/leaf_loss.hpp"
#include "learn/tune/tuner.hpp"
#include "model/answers.hpp"

namespace id3 {

// Why a condition of a list is as it is, for the worked solution. The figures are in the unit of the Loss.
struct ConditionStep {
    Condition condition;
    std::vector<ClassCount> counts;  // of the rows that reach the rule, and pass this and those before it
    double saving_without = 0;       // of the rule, if this were left out

    // The best condition on any other column, if it were put in this one's place.
    struct Rival {
        Condition condition;
        double saving = 0;
    };
    std::optional<Rival> rival{};
};

struct RuleStep {
    std::vector<ConditionStep> conditions;
    double saving = 0;  // over the answers that its rows would get from the rules below
    double length = 0;
};

struct ListTraining {
    FittedList list{};
    double penalty = 0;             // of a unit of length, in the unit of the Loss
    std::size_t searched_rows = 0;  // fewer than all, if the table was sampled
    SizeTable sizes{};
    bool found_no_pattern = false;                  // no list beat one rule by enough, or by more than chance
    std::optional<std::vector<RuleStep>> worked{};  // if steps were asked for
};

struct Refit {
    const RuleList& list;
    double penalty = 0;               // for all the rows
    std::size_t max_rows = SIZE_MAX;  // of more, a sample refits the conditions
};

// The result has all the rows, and its answers are theirs.
ListSearch refitted(const TrainingContext& context, const Selection& rows, const ListLimits& limits,
                    const Refit& refit);

ListTraining train_list(const TrainingContext& context, const TrainOptions& options, const Selection& rows,
                        Steps steps = Steps::skip, const Feedback& feedback = {});

}  // namespace id3

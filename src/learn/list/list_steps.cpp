#include "learn/list/list_steps.hpp"

#include "model/answer/class_tree.hpp"

namespace id3 {

std::vector<RuleStep> steps_of(DraftList list, const Features& features, const Selection& rows,
                               double price) {
    ConditionSearch search(features);
    std::vector<RuleStep> steps;
    for (std::size_t place = 0; place < list.size(); ++place) {
        DraftRule rule = list.take_out(place);
        const Opening opening(list, place, price);
        RuleStep step{{}, list.saving(rule.fitting(opening.reaching), rule.loss), rule.length()};
        RowSet passed = opening.reaching;
        for (std::size_t index = 0; index < rule.clauses.size(); ++index) {
            const Condition& condition = rule.clauses[index].condition;
            passed &= *rule.clauses[index].passing;
            const RowSet without = rule.fitting(opening.reaching, index);
            ConditionStep& own = step.conditions.emplace_back(ConditionStep{
                condition, count_classes(rows, passed.rows()), list.saving(without, rule.loss)});
            const double to_beat = own.saving_without - price;
            if (const auto rival =
                    search.most_gainful(opening.stakes(without, rule.loss), price, to_beat, condition.column))
                own.rival = {rival->condition, rival->merit + price * length_of(rival->condition)};
        }
        steps.push_back(std::move(step));
        list.insert(place, std::move(rule));
    }
    return steps;
}

}  // namespace id3

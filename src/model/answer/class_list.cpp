#include "model/answer/class_list.hpp"

#include "model/answer/class_tree.hpp"

namespace id3 {

ClassList answered(RuleList list, const Selection& selection, const Aim& aim) {
    std::vector<Buffer<RowId>> by_rule(list.size());
    for (const RowId row : selection.rows()) by_rule[list.route(selection.cells(), row)].push_back(row);
    ClassAnswers answers(aim);
    answers.add_decided(count_classes(selection, selection.rows()), std::nullopt);
    for (AnswerId rule = 1; rule < list.size(); ++rule)
        answers.add_decided(count_classes(selection, by_rule[rule]), overall_answer);
    return {std::move(list), std::move(answers)};
}

std::vector<ClassCount> counts_reaching(const ClassAnswers& answers, AnswerId rule) {
    std::vector<ClassCount> counts;
    for (; rule < answers.size(); ++rule) std::ranges::copy(answers.counts(rule), std::back_inserter(counts));
    return merged(std::move(counts));
}

}  // namespace id3
